// A directory table is snapshotted, has a zone moved, and is restored, while handles that outlive
// it all read the zone. The rows never change, so every answer must have them all.

#include <string>
#include <vector>

#include <hbase_client/directory.h>
#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::RowRange;

constexpr int kZoneRows = 20;

class Restores final : public Workload {
 public:
  explicit Restores(Admin& admin) : Workload("restores"), admin_(admin) {
    Writer writer = table_.Create(ThreeZones()).NewWriter();
    for (const std::string& key : keys_) writer.Put(key, {{"d:v", key}});
    writer.Close();
  }

  void Run(Clock::time_point end) override {
    const Table busy = table_.Open();
    // This one makes no call while the table is disabled, so no error tells it of the restore.
    const Table idle = table_.Open();
    const std::jthread reader = Repeat(200ms, [&](int round) { Read(busy, "busy", round); });
    for (int round = 0; round == 0 || Clock::now() < end; ++round) {
      const Snapshot snapshot(admin_, table_);
      // After a restore the map's revisions are used again, and this gives them another meaning.
      Directory(table_.Open()).Set("ZA#", 2 + round % 2);
      Count("zones moved");
      ReadInEveryWay(idle, "idle");
      snapshot.Restore();
      Count("snapshots restored");
      ReadInEveryWay(idle, "idle");
      ReadInEveryWay(busy, "busy");
      ReadInEveryWay(table_.Open(), "new");
    }
    ExpectSome({"zones moved", "snapshots restored", "reads by the busy handle acknowledged",
                "reads by the idle handle acknowledged"});
  }

 private:
  static constexpr int kWaysToRead = 3;

  static std::vector<std::string> ZoneKeys() {
    std::vector<std::string> keys(kZoneRows);
    for (int i = 0; i < kZoneRows; ++i) keys[i] = Key("ZA", i);
    return keys;
  }

  /// Returns how many of the zone's rows it finds, by a scan, by gets or by a count.
  std::uint64_t RowsFound(const Table& table, int way) const {
    const RowRange zone = RowRange::Prefix("ZA#");
    if (way == 0) return table.Count(zone);
    std::uint64_t found = 0;
    const auto note = [&](const Row& row) { found += row.find("d:v") == row.key() ? 1 : 0; };
    if (way == 1) {
      for (const Row& row : table.Scan(zone)) note(row);
    } else {
      for (const std::optional<Row>& row : table.MultiGet(keys_)) note(row.value_or(Row()));
    }
    return found;
  }

  Outcome Read(const Table& table, const std::string& handle, int round) {
    const auto read = [&] {
      const std::uint64_t found = RowsFound(table, round % kWaysToRead);
      if (found == kZoneRows) return;
      Violation("the " + handle + " handle missed rows, with no error",
                "it found " + std::to_string(found) + " of " + std::to_string(kZoneRows));
    };
    return Count("reads by the " + handle + " handle", Attempt(read));
  }

  /// A read may fail, but the handle must come to answer again.
  void ReadInEveryWay(const Table& table, const std::string& handle) {
    const Clock::time_point limit = Clock::now() + 1min;
    for (int way = 0; way < kWaysToRead; ++way) {
      while (Read(table, handle, way) != Outcome::kAcknowledged) {
        if (Clock::now() > limit) {
          Violation("a handle does not recover", handle);
          return;
        }
        std::this_thread::sleep_for(100ms);
      }
    }
  }

  Admin& admin_;
  const ScratchTable table_{"restored"};
  const std::vector<std::string> keys_ = ZoneKeys();
};

}  // namespace

std::unique_ptr<Workload> NewRestores(Admin& admin) { return std::make_unique<Restores>(admin); }

}  // namespace hbase_client::test
