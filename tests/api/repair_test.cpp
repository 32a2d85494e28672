#include <gmock/gmock.h>
#include <hbase_client/check.h>
#include <hbase_client/copy.h>
#include <hbase_client/repair.h>
#include <hbase_client/verify.h>
#include "api/access.h"
#include "api/write_requests.h"
#include "table/cluster.h"
#include "tests/support/api_fixture.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::string_literals;
using keycodec::Codec;
using keycodec::RowRange;
using enum ErrorCode;

class MisplacedRows : public ApiTest {
 protected:
  Table CreateWithRows(std::string_view spec) {
    Codec codec = Codec::Parse(spec);
    if (!codec.complete()) codec = codec.WithMap({2, {{"order", 2}, {"", 1}}});
    const Table table = NewTable({.families = {{"d", {.versions = 2}}}, .codec = codec});
    for (const char* key : {"order1", "order2"})
      table.Put(key, {{"d:q", "encoded"}}, {.timestamp = 5});
    return table;
  }

  /// As a client without the codec would.
  void PutRaw(const Table& table, const std::string& key, Timestamp timestamp) const {
    internal::Cluster& cluster = *internal::Access::ClusterOf(client());
    cluster.backend().Put(table.name(),
                          {internal::ToPut(key, {{"d:q", "raw"}}, {.timestamp = timestamp})},
                          cluster.NewDeadline());
  }
};

TEST_F(MisplacedRows, FailEveryWholeReadUntilRepairPutsThemWhereAPlainTableHasThem) {
  const Table plain = CreateWithRows("none");
  const auto write_raw = [&](const Table& table) {
    for (const char* key : {"!first", "1~between", "order2", "\xFFlast"}) {
      for (const Timestamp timestamp : {3, 4, 6}) PutRaw(table, key, timestamp);
    }
  };
  write_raw(plain);
  for (const char* spec : {"hash:4", "hash:4,prefix=dec,sep=:", "salt:4", "directory:2"}) {
    SCOPED_TRACE(spec);
    const Table table = CreateWithRows(spec);
    write_raw(table);
    const auto names_a_row = [](const std::function<void()>& read) {
      return Fails(kMisplacedRow, "`hbsalt repair`", read);
    };
    EXPECT_TRUE(names_a_row([&] { table.Count(); }));
    EXPECT_TRUE(names_a_row([&] { KeysOf(table.Scan(RowRange::All(), {.reverse = true})); }));
    EXPECT_TRUE(names_a_row([&] { KeysOf(table.Scan(RowRange::Above("order1"), {.limit = 5})); }));
    EXPECT_TRUE(names_a_row([&] { VerifyTables(table, plain); }));
    EXPECT_TRUE(names_a_row([&] { CopyTable(table, plain, {.seal = true}); }));
    EXPECT_EQ(KeysOf(table.Scan(RowRange::All(), {.limit = 2})).size(), 2);

    std::vector<std::string> listed;
    EXPECT_EQ(
        RepairTable(table, {.on_row = [&](const MisplacedRow& row) { listed.push_back(row.key); }})
            .moved,
        0);
    EXPECT_THAT(listed, ::testing::ElementsAre("!first", "1~between", "order2", "\xFFlast"));
    EXPECT_EQ(RepairTable(table, {.move = true}).moved, 4);
    EXPECT_TRUE(VerifyTables(table, plain).same());
    EXPECT_EQ(RepairTable(table, {.move = true}).misplaced, 0);
  }
}

TEST_F(MisplacedRows, AreFoundByCheckAndGoWithATruncation) {
  for (const char* spec : {"hash:4", "directory:2"}) {
    SCOPED_TRACE(spec);
    const Table table = CreateWithRows(spec);
    // The last has a shard's number, and a generation that no zone has had.
    for (const std::string& key : {"!"s, "some plain key"s, "\0\1\2\3\4\5\6\7"s})
      PutRaw(table, key, 1);
    const std::uint64_t misplaced = RepairTable(table).misplaced;
    EXPECT_GE(misplaced, 2);
    EXPECT_EQ(CheckTable(client(), table.name(), {.full = true}).misplaced_rows, misplaced);
    client().TruncateTable(table.name());
    EXPECT_EQ(client().OpenTable(table.name()).Count(), 0);
  }
}

TEST_F(MisplacedRows, StayWhereTheCodecCannotTakeTheirKeys) {
  const Table table = Create("hash:4,delim=#,fields=2");
  PutRaw(table, "one field", 1);
  PutRaw(table, "two#fields", 1);
  const RepairResult result = RepairTable(table, {.move = true});
  EXPECT_EQ(std::tuple(result.misplaced, result.moved, result.refused), std::tuple(2, 1, 1));
  EXPECT_TRUE(Fails(kMisplacedRow, "'one field'", [&] { table.Count(); }));
}

}  // namespace

}  // namespace hbase_client::test
