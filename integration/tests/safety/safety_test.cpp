#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include <hbase_client/copy.h>
#include <hbase_client/testing/table_fixture.h>
#include <hbase_client/verify.h>
#include "api/access.h"
#include "backend/family_settings.h"
#include "base/names.h"
#include "integration/support/relay.h"
#include "integration/support/shell.h"
#include "table/cluster.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::Codec;
using enum ErrorCode;

/// What only a real HBase does: its procedures, its settings, and calls that really overlap.
class Safety : public testing::TableFixture {
 protected:
  internal::Backend& hbase() const { return internal::Access::ClusterOf(client())->backend(); }
  static internal::Deadline Later() { return internal::After(1min); }

  /// With the family d, which `edit` has changed.
  Table CreateWith(const std::function<void(wire::FamilyDescriptor&)>& edit) {
    wire::TableDescriptor descriptor;
    const std::string name = NewTableName();
    descriptor.name = internal::ToWireName(name);
    descriptor.__isset.families = true;
    descriptor.families.emplace_back().name = "d";
    edit(descriptor.families.front());
    hbase().CreateTable(descriptor, {}, Later());
    return client().OpenTable(name);
  }
};

TEST_F(Safety, FamiliesThatAreAddedAtOnceAllStay) {
  const Table table = NewTable({.families = {"d"}, .codec = Codec::Hash(2)});
  {
    std::vector<std::jthread> alterers;
    for (const char* family : {"a", "b", "c", "e", "f", "g"}) {
      alterers.emplace_back(
          [&, family] { EXPECT_NO_THROW(client().AlterTable(table.name(), {.add = {family}})); });
    }
  }
  EXPECT_EQ(client().DescribeTable(table.name()).families.size(), 7);
}

TEST_F(Safety, BrotliOutlivesASealAndALikeAndOpensOverThrift1) {
  const Table table = CreateWith(
      [](wire::FamilyDescriptor& family) { family.__set_attributes({{"COMPRESSION", "BROTLI"}}); });
  SealTable(table);
  const Table like = NewTable({.like = table.name()});
  for (const Table& kept : {table, like}) {
    EXPECT_EQ(internal::CompressionOf(hbase().Describe(kept.name(), Later()).families.at(0)),
              "BROTLI");
  }
  EXPECT_FALSE(Client::Connect(Thrift1Url()).OpenTable(table.name()).Get("k"));
}

TEST_F(Safety, AHandleFollowsATableThatAnotherToolDroppedJustNow) {
  const std::string name = NewTable({.families = {"d"}, .codec = Codec::Hash(2)}).name();
  const Table handle = Client::Connect(Thrift2Url()).OpenTable(name);
  hbase().DisableTable(name, Later());
  hbase().DeleteTable(name, Later());
  const Table recreated =
      client().CreateTable(name, {.families = {"d"}, .codec = Codec::Reverse()});
  handle.Put("abc", {{"d:q", "v"}});
  EXPECT_TRUE(recreated.Exists("abc"));
}

TEST_F(Safety, ADropSparesATableThatReplacesItsOwnMeanwhile) {
  const std::string name = NewTable({.families = {"d"}}).name();
  const wire::TableDescriptor descriptor = hbase().Describe(name, Later());
  const std::int64_t created = client().DescribeTable(name).state_changed;
  // The drop's own calls stand still while the table is replaced.
  std::atomic<bool> disabled = false;
  int reads = 0;
  const Relay relay(
      GatewayPort(), [](std::string_view) { return Relay::Fate::kDeliver; },
      [&](std::string_view request) {
        if (request.find("hbase:meta") == std::string_view::npos || ++reads != 2) return;
        disabled = !hbase().IsEnabled(name, Later());
        hbase().DeleteTable(name, Later());
        hbase().CreateTable(descriptor, {}, Later());
        hbase().DisableTable(name, Later());
      });
  EXPECT_TRUE(Fails(kUnavailable, "not dropped",
                    [&] { Client::Connect(relay.address()).DropTable(name); }));
  EXPECT_TRUE(disabled);
  EXPECT_GT(client().DescribeTable(name).state_changed, created);
}

TEST_F(Safety, AWriteToASealedTableIsRefusedUnsentOverBothApis) {
  const Table table = NewTable({.families = {"d"}});
  SealTable(table);
  const Table thrift1 = Client::Connect(Thrift1Url()).OpenTable(table.name());
  for (const Table& sealed : {table, thrift1}) {
    EXPECT_TRUE(Fails(kReadOnly, "read-only", [&] { sealed.Append("k", {{"d:q", "v"}}); }));
  }
  UnsealTable(table);
  EXPECT_EQ(thrift1.Append("k", {{"d:q", "v"}}).at("d:q"), "v");
}

TEST_F(Safety, Thrift1SeesWhatMinVersionsKeeps) {
  const Table source = CreateWith([](wire::FamilyDescriptor& family) {
    family.__set_max_versions(1);
    family.__set_min_versions(1);
    family.__set_ttl_seconds(60);
  });
  source.Put("old", {{"d:q", "v"}}, {.timestamp = 1});
  const Client thrift1 = Client::Connect(Thrift1Url());
  const Table from = thrift1.OpenTable(source.name());
  const Table to = thrift1.OpenTable(NewTable({.families = {{"d", {.ttl = 60s}}}}).name());
  EXPECT_TRUE(Fails(kUnsupported, "MIN_VERSIONS", [&] { CopyTable(from, to); }));
  EXPECT_EQ(VerifyTables(from, to).missing, 1);
  EXPECT_TRUE(Fails(kUnsupported, "MIN_VERSIONS => 1",
                    [&] { thrift1.CreateTable(NewTableName(), {.like = source.name()}); }));
}

TEST_F(Safety, KeptDeletedCellsAreRefusedOverBothApis) {
  const Table source = CreateWith([](wire::FamilyDescriptor& family) {
    family.__set_keep_deleted_cells(wire::KeepDeletedCells::kYes);
  });
  const Table target = NewTable({.like = source.name()});
  for (const Table& from : {source, Client::Connect(Thrift1Url()).OpenTable(source.name())}) {
    EXPECT_TRUE(Fails(kUnsupported, "KEEP_DELETED_CELLS", [&] { CopyTable(from, target); }));
    EXPECT_TRUE(Fails(kUnsupported, "KEEP_DELETED_CELLS", [&] { VerifyTables(from, target); }));
  }
}

TEST_F(Safety, TheCutOverCommandCanBeRepeated) {
  const std::string source = NewTableName();
  const std::string target = NewTableName();
  const std::string cut_over = "hbsalt copy " + source + " " + target + " --seal --catch-up";
  const Shell shell;
  ASSERT_EQ(shell
                .Run("hbsalt create " + source + " --codec none --family d && hbsalt put " +
                     source + " a d:q=1 && hbsalt create " + target + " --codec hash:2 --like " +
                     source + " && " + cut_over + " && " + cut_over)
                .status,
            0);
  client().OpenTable(target).Put("b", {{"d:q", "2"}}, {.timestamp = 1});
  const Shell::Result repeated = shell.Run(cut_over);
  EXPECT_EQ(repeated.status, 1);
  EXPECT_THAT(repeated.err, ::testing::HasSubstr("the cut-over is done"));
  EXPECT_EQ(client().OpenTable(target).Count(), 2);
}

TEST_F(Safety, ASealedCopyIsNotExactIfABulkLoadGetsPastTheSeal) {
  const Table from = NewTable({.families = {"d"}});
  const Table to = NewTable({.families = {"d"}, .codec = keycodec::Codec::Hash(2)});
  from.Put("row", {{"d:q", "v"}});
  // Like a bulk load, this adds an old cell behind the copy's scan, and leaves the table sealed.
  const auto load = [&](CopyStage stage, std::uint64_t rows) {
    if (stage != CopyStage::kCopying || rows != 1) return;
    UnsealTable(from);
    from.Put("loaded", {{"d:q", "v"}}, {.timestamp = 1});
    SealTable(from);
  };
  // At so low a rate, each row is reported.
  EXPECT_EQ(CopyTable(from, to, {.seal = true, .rate = 8, .on_progress = load}).difference,
            "loaded");
}

TEST_F(Safety, AConditionalPutShowsAfterAStampedDelete) {
  const Table table = Client::Connect(Thrift2Url() + "?timestamps=client")
                          .OpenTable(NewTable({.families = {"d"}}).name());
  const Table other = client().OpenTable(table.name());
  for (int i = 0; i < 50; ++i) {
    table.Delete("k");
    ASSERT_TRUE(other.CheckAndPut("k", Condition::Absent("d:q"), {{"d:q", "v"}}));
    ASSERT_EQ(other.Get("k").value_or(Row()).cells().size(), 1);
  }
}

TEST_F(Safety, AHotSaltedKeyStaysReadableAndWhole) {
  constexpr int kWriters = 3;
  const Table table = NewTable({.families = {"d"}, .codec = Codec::Salt(4)});
  const Table reader = Client::Connect(Thrift2Url()).OpenTable(table.name());
  std::vector<std::jthread> writers;
  writers.reserve(kWriters);
  for (int w = 0; w < kWriters; ++w) {
    writers.emplace_back([&, w](const std::stop_token& stop) {
      const Table own = Client::Connect(Thrift2Url()).OpenTable(table.name());
      for (int i = 1; !stop.stop_requested(); ++i) {
        for (const char* column : {"d:first", "d:second"})
          own.Put("hot", {{column + std::to_string(w), std::to_string(i)}});
      }
    });
  }
  while (reader.Get("hot").value_or(Row()).cells().size() < 2 * kWriters)
    std::this_thread::sleep_for(10ms);
  for (int i = 0; i < 200; ++i) {
    const Row row = i % 2 == 0 ? reader.Get("hot").value() : *reader.Scan().Next();
    for (int w = 0; w < kWriters; ++w) {
      const auto number = [&](const char* column) {
        return std::stoi(std::string(row.at(column + std::to_string(w))));
      };
      ASSERT_THAT(number("d:first") - number("d:second"), ::testing::AnyOf(0, 1));
    }
  }
}

}  // namespace

}  // namespace hbase_client::test
