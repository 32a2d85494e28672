#include <gmock/gmock.h>

#include "api/read_requests.h"
#include "api/write_requests.h"
#include "backends/thrift/v1/lower.h"
#include "protocol/thrift1_forms.h"
#include "tests/support/errors.h"

namespace hbase_client::internal::thrift1 {
namespace {

using ::testing::ElementsAre;

::testing::AssertionResult Refuses(std::string_view what, const std::function<void()>& call) {
  return test::Fails(ErrorCode::kUnsupported, what, call);
}

std::vector<std::size_t> RowsPerCall(const std::vector<WriteCall>& calls) {
  std::vector<std::size_t> rows(calls.size());
  std::ranges::transform(calls, rows.begin(), [](const auto& call) { return call.rows.size(); });
  return rows;
}

wire::Put PutOf(const WriteOptions& options, std::string_view value = "v") {
  return ToPut("k", {{"d:q", value}}, options);
}

TEST(LowerWrites, SharesACallAmongWritesOfOneTimestampAndAttributes) {
  const wire::Put early = PutOf({.timestamp = 1});
  const wire::Put tagged = PutOf({.timestamp = 1, .attributes = {{"a", "b"}}});
  const auto calls = LowerWrites(std::vector{early, early, PutOf({}), early, tagged});
  EXPECT_THAT(RowsPerCall(calls), ElementsAre(3, 1, 1));
  EXPECT_EQ(calls[0].timestamp, 1);
  EXPECT_EQ(calls[1].attributes.at("a"), "b");
  EXPECT_EQ(calls[2].timestamp, INT64_MAX);
}

TEST(LowerWrites, LetsNoCallComeBetweenAKeysRepeats) {
  const wire::Put tagged = ToPut("other", {{"d:q", "v"}}, {.attributes = {{"a", "b"}}});
  const auto calls = LowerWrites(
      std::vector{PutOf({}, "first"), PutOf({.timestamp = 1}), tagged, PutOf({}, "last")});
  ASSERT_THAT(RowsPerCall(calls), ElementsAre(2, 1, 1));
  EXPECT_EQ(calls[0].rows[1].mutations.at(0).value, "last");
}

TEST(LowerWrites, StaysUnderTheFrameSize) {
  const std::vector puts(5, PutOf({.timestamp = 1}, std::string(600 << 10, 'x')));
  EXPECT_THAT(RowsPerCall(LowerWrites(puts)), ElementsAre(2, 2, 1));
}

TEST(LowerWrites, IgnoresADeletesTimestampWhereThrift2Does) {
  wire::Delete deletion = ToRowDelete("k", {.timestamp = 7});
  EXPECT_EQ(LowerWrites(std::vector{deletion}).front().timestamp, 7);
  deletion.__isset.columns = true;
  EXPECT_EQ(LowerWrites(std::vector{deletion}).front().timestamp, INT64_MAX);
}

TEST(LowerWrite, RefusesWhatWouldNotBeAtomicOrWouldBeDropped) {
  const auto refuses = [](std::string_view what, const Mutation& mutation,
                          const std::optional<Check>& check = {}) {
    EXPECT_TRUE(Refuses(what, [&] { LowerWrite(ToMutations(mutation), check); })) << what;
  };
  refuses("mix of puts and deletes", Mutation("k").Put("d:a", "1").DeleteColumn("d:b"));
  refuses("several timestamps", Mutation("k").Put("d:a", "1", 1).Put("d:b", "2", 2));
  refuses("several timestamps", Mutation("k").DeleteFamily("e", 1).DeleteColumn("d:b", 2));
  refuses("one version", Mutation("k").DeleteVersion("d:a"));
  refuses("one version", Mutation("k").DeleteFamilyVersion("d", 1));
  refuses("FSYNC_WAL", Mutation("k", {.durability = Durability::kFsyncWal}).Put("d:a", "1"));
  refuses("SKIP_WAL", Mutation("k", {.durability = Durability::kSkipWal}).DeleteRow());
  refuses("visibility", Mutation("k", {.visibility = "secret"}).Put("d:a", "1"));

  const Check equal{.family = "d", .qualifier = "a"};
  refuses("conditional delete", Mutation("k").DeleteColumn("d:a"), equal);
  refuses("several cells", Mutation("k").Put("d:a", "1").Put("d:b", "2"), equal);
  refuses("with a timestamp", Mutation("k").Put("d:a", "1", 5), equal);
  refuses("other than equality", Mutation("k").Put("d:a", "1"),
          Check{.op = wire::CompareOp::kLess});
}

TEST(LowerRead, RefusesWhatWouldChangeTheAnswer) {
  EXPECT_TRUE(Refuses("authorizations", [] { LowerRead(ToGet("k", {.authorizations = {"a"}})); }));
  EXPECT_TRUE(Refuses("minimum timestamp", [] {
    LowerRead(ToGet("k", {.filter = "KeyOnlyFilter()", .time_range = TimeRange{.min = 5}}));
  }));
  wire::Get get;
  get.__set_store_limit(1);
  EXPECT_TRUE(Refuses("storeLimit", [&] { LowerRead(get); }));
}

TEST(LowerTable, GivesHBasesDefaultsAndRefusesOtherSettings) {
  wire::TableDescriptor table;
  table.families.emplace_back().name = "d";
  const wire1::FamilyDescriptor family = LowerTable(table, {}).front();
  EXPECT_EQ(family.max_versions, 1);
  EXPECT_EQ(family.bloom_filter, "ROW");
  EXPECT_TRUE(family.block_cache);
  EXPECT_EQ(LowerFamily(LiftFamily(family)), family);

  EXPECT_TRUE(Refuses("split keys", [&] { LowerTable(table, {"m"}); }));
  table.families.front().__set_min_versions(1);
  EXPECT_TRUE(Refuses("minVersions", [&] { LowerTable(table, {}); }));
}

}  // namespace
}  // namespace hbase_client::internal::thrift1
