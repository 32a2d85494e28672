
#include "admin/shell_command.h"
#include "backend/requests.h"
#include "routing/layout_reader.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using internal::Deadline;
using keycodec::Codec;
using keycodec::RowRange;
using ::testing::DoAll;
using ::testing::ElementsAre;
using testing::FailWith;
using ::testing::Pair;
using ::testing::Return;
using ::testing::SaveArg;
using enum ErrorCode;

void AddFamilyPastTheClient(const MockedTable& mocked, const std::string& name) {
  wire::TableDescriptor descriptor = mocked.gateway->Describe("t", Deadline::max());
  descriptor.families.emplace_back().name = name;
  mocked.gateway->ModifyTable(descriptor, Deadline::max());
}

TEST(LiveTable, EveryOptionReachesTheWire) {
  const MockedTable mocked("hash:4");
  std::vector<wire::Put> puts;
  EXPECT_CALL(*mocked.gateway, Put).WillOnce(SaveArg<1>(&puts));
  mocked.table.Put("k", {{"d:a:b", "v"}},
                   {.timestamp = 7,
                    .durability = Durability::kFsyncWal,
                    .visibility = "a&b",
                    .attributes = {{"id", "1"}}});
  const wire::Put& put = puts.at(0);
  EXPECT_EQ(put.row, Codec::Hash(4).Encode("k"));
  EXPECT_EQ(put.cells.at(0).qualifier, "a:b");
  EXPECT_EQ(put.timestamp, 7);
  EXPECT_EQ(put.durability, wire::Durability::kFsyncWal);
  EXPECT_EQ(put.visibility.expression, "a&b");
  EXPECT_THAT(put.attributes, ElementsAre(Pair("id", "1")));

  internal::PageRequest page;
  EXPECT_CALL(*mocked.gateway, ReadPage)
      .WillOnce(DoAll(SaveArg<1>(&page), Return(internal::Page())));
  mocked.table.Count(RowRange::Closed("k", "k"),
                     {.authorizations = {"a"}, .attributes = {{"id", "2"}}, .cache_blocks = false});
  EXPECT_THAT(page.scan.authorizations.labels, ElementsAre("a"));
  EXPECT_THAT(page.scan.attributes, ElementsAre(Pair("id", "2")));
  EXPECT_TRUE(page.scan.__isset.cache_blocks && !page.scan.cache_blocks);
}

TEST(LiveTable, ClientTimestampsSpareWhatTheyWouldChange) {
  const MockedTable mocked("hash:4", {.client_timestamps = true});
  std::vector<wire::Delete> deletes;
  ON_CALL(*mocked.gateway, Delete).WillByDefault(SaveArg<1>(&deletes));
  mocked.table.Delete("k");
  EXPECT_TRUE(deletes.at(0).__isset.timestamp);
  mocked.table.Apply(Mutation("k").DeleteColumn("d:q"));
  EXPECT_TRUE(deletes.at(0).columns.at(0).__isset.timestamp);
  mocked.table.Apply(Mutation("k").DeleteVersion("d:q"));
  EXPECT_FALSE(deletes.at(0).columns.at(0).__isset.timestamp);

  wire::RowMutations checked;
  EXPECT_CALL(*mocked.gateway, Mutate).WillOnce(DoAll(SaveArg<1>(&checked), Return(true)));
  mocked.table.CheckAndPut("k", Condition::Absent("d:q"), {{"d:q", "v"}});
  EXPECT_FALSE(checked.mutations.at(0).put.__isset.timestamp);
}

TEST(LiveTable, RandomSaltSpreadsOneHotKeyAndKeepsAVersionInOneBucket) {
  const MockedTable mocked("salt:4");
  for (Timestamp timestamp = 1; timestamp <= 40; ++timestamp) {
    mocked.table.Put("hot", {{"d:q", "first"}}, {.timestamp = timestamp});
    mocked.table.Put("hot", {{"d:q", "second"}}, {.timestamp = timestamp});
  }
  const Stats stats = mocked.client.stats();
  ASSERT_EQ(stats.buckets.size(), 4);
  for (const BucketStats& bucket : stats.buckets) {
    EXPECT_EQ(bucket.rows_written % 2, 0);
    EXPECT_EQ(bucket.latency.calls, bucket.rows_written);
  }
  const Row row = *mocked.table.Get("hot", {.versions = kAllVersions});
  EXPECT_THAT(std::vector(row.cells().begin(), row.cells().end()),
              ElementsAre(Cell{"d", "q", "second", 40}));
}

TEST(LiveTable, CountsAMixedCallOnceInEachOfManyBuckets) {
  const MockedTable mocked("hash:200");
  mocked.Fill(3000);
  std::map<std::uint32_t, std::uint64_t> calls_before;
  for (const BucketStats& bucket : mocked.client.stats().buckets) {
    calls_before[bucket.bucket] = bucket.latency.calls;
  }
  std::vector<std::string> keys;
  std::map<std::uint32_t, std::uint64_t> rows;
  for (int i = 0; i < 3000; ++i) {
    ++rows[mocked.table.codec().Bucket(keys.emplace_back(MockedTable::Key(i)))];
  }
  mocked.table.MultiGet(keys);
  const Stats stats = mocked.client.stats();
  ASSERT_EQ(stats.buckets.size(), 200);
  for (const BucketStats& bucket : stats.buckets) {
    EXPECT_EQ(bucket.rows_read, rows[bucket.bucket]);
    EXPECT_EQ(bucket.latency.calls, calls_before[bucket.bucket] + 1);
  }
}

/// An action that checks a call's size, and then makes it.
template <typename Request, typename Result, typename Limit>
auto WithinOneBatch(const MockedTable& mocked,
                    Result (internal::RowBackend::*call)(const std::string&,
                                                         const std::vector<Request>&, Limit)) {
  return [&mocked, call](const std::string& table, const auto& requests, Deadline deadline) {
    std::size_t bytes = 0;
    for (const Request& request : requests) bytes += internal::WireSize(request);
    EXPECT_LE(bytes, internal::kMaxBatchBytes);
    return (mocked.gateway->backing().*call)(table, requests, deadline);
  };
}

TEST(LiveTable, RandomSaltMakesACallsCopiesABatchAtATime) {
  using internal::Backend;
  const MockedTable mocked("salt:7");
  ON_CALL(*mocked.gateway, Get).WillByDefault(WithinOneBatch(mocked, &Backend::Get));
  ON_CALL(*mocked.gateway, Exists).WillByDefault(WithinOneBatch(mocked, &Backend::Exists));
  ON_CALL(*mocked.gateway, Delete).WillByDefault(WithinOneBatch(mocked, &Backend::Delete));
  // Five copies fit a batch, so batches end in the middle of a key's.
  const std::map<std::string, std::string> ballast{{"ballast", std::string(300'000, 'x')}};
  const std::vector<std::string> keys{"a", "none", "b", "c"};
  for (Timestamp timestamp = 1; timestamp <= 20; ++timestamp) {
    for (const char* key : {"a", "b", "c"}) {
      mocked.table.Put(key, {{"d:" + std::to_string(timestamp), key}}, {.timestamp = timestamp});
    }
  }

  const auto rows = mocked.table.MultiGet(keys, {.attributes = ballast});
  for (std::size_t i = 0; i < keys.size(); ++i) {
    EXPECT_EQ(rows.at(i), mocked.table.Get(keys[i]));
    EXPECT_EQ(mocked.table.Exists(keys[i], {.attributes = ballast}), keys[i] != "none");
  }
  EXPECT_EQ(rows.at(3).value().cells().size(), 20);
  mocked.table.Delete("a", {.attributes = ballast});
  EXPECT_EQ(mocked.table.Count(), 2);

  EXPECT_CALL(*mocked.gateway, Delete).WillOnce(Return()).WillOnce(FailWith(kTableDisabled));
  EXPECT_TRUE(Fails(kOutcomeUnknown, "injected",
                    [&] { mocked.table.Delete("b", {.attributes = ballast}); }));
}

TEST(LiveTable, RandomSaltRefusesWhatItCantAnswerRightly) {
  const MockedTable mocked("salt:4");
  const Table& table = mocked.table;
  const auto refused = [](std::string_view what, const std::function<void()>& call) {
    return Fails(kUnsupported, what, call);
  };
  EXPECT_TRUE(refused("increment", [&] { table.Increment("k", "d:n"); }));
  EXPECT_TRUE(refused("append", [&] { table.Append("k", {{"d:q", "v"}}); }));
  EXPECT_TRUE(refused("conditional", [&] { table.CheckAndDelete("k", Condition::Absent("d:q")); }));
  EXPECT_TRUE(refused("time range", [&] { table.Get("k", {.time_range = TimeRange{1, 2}}); }));
  EXPECT_TRUE(refused(
      "cell TTL", [&] { table.Put("k", {{"d:q", "v"}}, {.attributes = {{"_ttl", "12345678"}}}); }));
  EXPECT_TRUE(refused("several timestamps",
                      [&] { table.Apply(Mutation("k").Put("d:a", "v", 1).Put("d:b", "v")); }));
  EXPECT_TRUE(refused("both puts and deletes",
                      [&] { table.Apply(Mutation("k").Put("d:a", "v").DeleteColumn("d:b")); }));
  EXPECT_EQ(table.Count(), 0);
}

TEST(LiveTable, RefusesTwoMarkersOrOneFromTheFuture) {
  const MockedTable two("hash:4");
  AddFamilyPastTheClient(two, "hbsalt1.hash.8");
  EXPECT_TRUE(Fails(kCodecMismatch, "two codec markers", [&] { two.client.OpenTable("t"); }));
  const MockedTable future("none");
  AddFamilyPastTheClient(future, "hbsalt2.hash.4");
  EXPECT_TRUE(Fails(kCodecMismatch, "hbsalt2", [&] { future.client.OpenTable("t"); }));
}

TEST(LiveTable, NeedsNoRightToReadDescriptorsIfGivenTheCodec) {
  const MockedTable mocked("hash:4");
  ON_CALL(*mocked.gateway, Describe).WillByDefault(FailWith(kPermissionDenied));
  const Client& client = mocked.client;
  EXPECT_TRUE(Fails(kPermissionDenied, "give its codec", [&] { client.OpenTable("t"); }));
  EXPECT_TRUE(Fails(kCodecMismatch, "hash:5", [&] { client.OpenTable("t", Codec::Hash(5)); }));
  client.OpenTable("t", Codec::Hash(4)).Put("k", {{"d:q", "v"}});
  EXPECT_TRUE(mocked.table.Exists("k"));
}

TEST(LiveTable, ChecksTheMarkerAtARegionServerWhileTheMasterIsDown) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  EXPECT_CALL(*mocked.gateway, Describe).WillOnce(FailWith(kUnavailable));
  EXPECT_CALL(*mocked.gateway, Exists).Times(::testing::AtLeast(1));
  clock.Advance(internal::kLayoutLease);
  mocked.table.Put("k", {{"d:q", "v"}});
  EXPECT_TRUE(mocked.table.Get("k"));
}

TEST(LiveTable, OutlivesTheMasterUnderAShortDeadlineToo) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  EXPECT_CALL(*mocked.gateway, Describe).WillOnce(FailWith(kTimeout));
  clock.Advance(internal::kLayoutLease);
  EXPECT_FALSE(mocked.table.WithTimeout(std::chrono::seconds(2)).Get("k"));
}

TEST(LiveTable, WaitsForAGatewayThatIsAwayWhenTheMarkerIsDue) {
  ManualClock clock;
  const MockedTable mocked("hash:4");
  clock.Advance(internal::kLayoutLease);
  EXPECT_CALL(*mocked.gateway, Describe)
      .WillOnce(FailWith(kConnection))
      .WillOnce([&](const std::string& table, internal::Deadline deadline) {
        EXPECT_GT(deadline, internal::After(std::chrono::seconds(10)));
        return mocked.gateway->backing().Describe(table, deadline);
      });
  EXPECT_FALSE(mocked.table.Get("k"));
}

TEST(LiveTable, PhoenixAndCustomCodecsNeedTheirCallersWord) {
  const MockedTable mocked("phoenix:4");
  EXPECT_TRUE(Fails(kReadOnly, "write=raw", [&] { mocked.table.Put("k", {{"d:q", "v"}}); }));
  mocked.client.OpenTable("t", Codec::Phoenix(4, {.write_raw = true})).Put("k", {{"d:q", "v"}});
  EXPECT_TRUE(mocked.table.Exists("k"));

  const Codec own = Codec::Custom("first", 2, [](std::string_view key) { return key[0] & 1U; });
  mocked.client.CreateTable("own", {.families = {"d"}, .codec = own});
  EXPECT_TRUE(Fails(kCodecMismatch, "Codec::Custom", [&] { mocked.client.OpenTable("own"); }));
}

TEST(CreateTable, GivesTheShellCommandWhereTheGatewayCantSplit) {
  const MockedTable mocked("none");
  const TableOptions options{.families = {{"d", {.versions = 2}}}, .codec = Codec::Hash(3)};
  const std::string command =
      R"(create 'u', {NAME => 'd', VERSIONS => 2}, {NAME => 'hbsalt1.hash.3'}, )"
      R"(SPLITS => ["\x01", "\x02"])";
  EXPECT_CALL(*mocked.gateway, CreateTable)
      .WillOnce(FailWith(kUnsupported))
      .WillOnce([&](const wire::TableDescriptor& descriptor, const auto&, Deadline deadline) {
        mocked.gateway->backing().CreateTable(descriptor, {"garbage"}, deadline);
      });
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_TRUE(Fails(kUnsupported, command, [&] { mocked.client.CreateTable("u", options); }));
    EXPECT_FALSE(mocked.client.TableExists("u"));
  }
  EXPECT_EQ(internal::ShellLiteral("#{x}'\""), R"("\x23\x7Bx\x7D\x27\x22")");
}

TEST(TruncateTable, LeavesTheTableInServiceWhereThrift1Refuses) {
  const MockedTable mocked("hash:4");
  ON_CALL(*mocked.gateway, capabilities)
      .WillByDefault(::testing::Return(testing::Capabilities{.alters_tables = false}));
  EXPECT_CALL(*mocked.gateway, TruncateTable).WillOnce(FailWith(kUnsupported));
  EXPECT_CALL(*mocked.gateway, DisableTable).Times(0);
  EXPECT_TRUE(Fails(kUnsupported, "truncate", [&] { mocked.client.TruncateTable("t"); }));
}

}  // namespace
}  // namespace hbase_client::test
