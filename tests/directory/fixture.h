#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include <hbase_client/directory.h>
#include <hbase_client/testing/mock_gateway.h>
#include "tests/support/errors.h"
#include "transfer/row_writer.h"

namespace hbase_client::test {

/// The directory "t", with ZA#, ZB# and ZC# on shards 1 to 3 of 4, and two clients of it: a user's
/// and a mover's. Each has a mock of its own before the same HBase.
class DirectoryTest : public ::testing::Test {
 protected:
  using Lines = std::vector<std::string>;

  static TableOptions Options() {
    const keycodec::DirectoryMap map(4, {{"ZA#", 1}, {"ZB#", 2}, {"ZC#", 3}});
    return {.families = {{"d", {.versions = 3}}, {"brief", {.ttl = std::chrono::minutes(4)}}},
            .codec = keycodec::Codec::Directory(4).WithMap(map),
            .lease = std::chrono::milliseconds(20)};
  }

  /// Every version of every cell that the scan gives.
  static Lines Cells(Scanner rows) {
    Lines lines;
    for (const Row& row : rows) {
      for (const Cell& cell : row.cells()) {
        lines.push_back(std::string(row.key()) + " " + std::string(cell.qualifier) + "=" +
                        std::string(cell.value) + " @" + std::to_string(cell.timestamp));
      }
    }
    return lines;
  }
  Lines Contents() const { return Cells(table.Scan(keycodec::RowRange::All(), {.versions = 3})); }

  /// The stored keys in the table, without the map's rows.
  Lines StoredKeys() const {
    Lines keys;
    for (const Row& row : hbase().ReadPage("t", {.rows = 100'000}, testing::Deadline::max()).rows) {
      if (row.key().size() > 6) keys.emplace_back(row.key());
    }
    return keys;
  }
  static std::string Stored(std::uint32_t shard, std::uint32_t generation, const std::string& key) {
    return keycodec::DirectoryMap::StoredPrefix(shard, generation) + key;
  }

  /// Ten rows in each of ZA#X#, ZA#Y#, ZB#X# and ZC#X#.
  void Fill() const {
    for (const std::string subzone : {"ZA#X#", "ZA#Y#", "ZB#X#", "ZC#X#"}) {
      for (int i = 0; i < 10; ++i) table.Put(subzone + std::to_string(i), {{"d:q", "v"}});
    }
  }

  /// Runs `action` each time that a move's `stage` begins.
  static MoveOptions At(MoveStage stage, const std::function<void()>& action) {
    return {.on_progress = [=](const MoveProgress& at) {
      if (at.stage == stage && at.rows == 0) action();
    }};
  }

  using Snapshot = std::vector<wire::Put>;

  Snapshot TakeSnapshot() const {
    Snapshot puts;
    for (const Row& row : hbase().ReadPage("t", {.rows = 100'000}, testing::Deadline::max()).rows) {
      internal::AppendPuts(row.key(), row.cells(), puts);
    }
    return puts;
  }

  /// As another tool would, and for longer than the table's lease.
  void Restore(const Snapshot& snapshot) const {
    hbase().DisableTable("t", testing::Deadline::max());
    internal::Time().SleepUntil(internal::After(Options().lease));
    hbase().TruncateTable("t", testing::Deadline::max());
    hbase().Put("t", snapshot, testing::Deadline::max());
  }

  testing::Backend& hbase() const { return *hbase_; }

 private:
  std::shared_ptr<testing::Backend> hbase_ = testing::MockGateway::Create();

 protected:
  std::shared_ptr<testing::MockGateway> gateway = testing::MockGateway::Create(hbase_);
  std::shared_ptr<testing::MockGateway> movers_gateway = testing::MockGateway::Create(hbase_);
  Client client = testing::Connect(gateway);
  Table table = client.CreateTable("t", Options());
  Directory directory{testing::Connect(movers_gateway).OpenTable("t")};
};

}  // namespace hbase_client::test
