
#include "base/clock.h"
#include "tests/support/errors.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using internal::WallClockNow;
using enum ErrorCode;

/// A remote cluster whose clock is `skew` milliseconds ahead of this machine's.
class SkewedCluster : public ::testing::TestWithParam<Timestamp> {
 protected:
  SkewedCluster() {
    ON_CALL(*mocked.gateway, capabilities)
        .WillByDefault(::testing::Return(testing::Capabilities{.remote = true}));
    ON_CALL(*mocked.gateway, Append).WillByDefault([this](auto&&... call) {
      const Row row = mocked.gateway->backing().Append(call...);
      Cell cell = row.cells().front();
      cell.timestamp += GetParam();
      internal::PageBuilder page;
      page.CopyRow(row.key(), {&cell, 1});
      return page.Finish().front();
    });
  }

  Table Open(const std::string& name) const {
    return testing::Connect(mocked.gateway, {.client_timestamps = true}).OpenTable(name);
  }

  static Timestamp ClusterNow() { return WallClockNow() + GetParam(); }

  const MockedTable mocked{"none"};
};

INSTANTIATE_TEST_SUITE_P(, SkewedCluster, ::testing::Values(-20'000, -3, 3, 20'000));

TEST_P(SkewedCluster, AStampLiesWithinItsCallByTheClustersClock) {
  mocked.client.CreateTable("salted", {.families = {"d"}, .codec = keycodec::Codec::Salt(4)});
  for (const Table& table : {Open("t"), Open("salted")}) {
    for (int i = 0; i < 20; ++i) {
      const Timestamp before = ClusterNow();
      table.Put("k", {{"d:q", "v"}});
      const Timestamp after = ClusterNow();
      const Row row = table.Get("k").value();
      ASSERT_EQ(row.cells().size(), 1) << "the probe must not show";
      EXPECT_GE(row.cells().front().timestamp, before);
      EXPECT_LE(row.cells().front().timestamp, after);
    }
    EXPECT_EQ(table.Count(), 1);
  }
}

TEST_P(SkewedCluster, ADeleteEndsOnlyOnceTheClusterHasPassedItsStamp) {
  const Table table = Open("t");
  Timestamp stamp = 0;
  ON_CALL(*mocked.gateway, Delete).WillByDefault([&](auto&&, const auto& deletes, auto&&) {
    stamp = deletes.front().timestamp;
  });
  for (int i = 0; i < 20; ++i) {
    table.Delete("k");
    EXPECT_GT(ClusterNow(), stamp);
    EXPECT_GT(stamp, ClusterNow() - 10'000);
  }
}

TEST_P(SkewedCluster, WhereItsClockCannotBeReadNothingIsStampedByAnother) {
  mocked.client.CreateTable("salted", {.families = {"d"}, .codec = keycodec::Codec::Salt(4)});
  ON_CALL(*mocked.gateway, Append).WillByDefault(testing::FailWith(kUnsupported));
  EXPECT_CALL(*mocked.gateway, Put).WillOnce([](auto&&, const auto& puts, auto&&) {
    EXPECT_FALSE(puts.front().__isset.timestamp);
  });
  Open("t").Put("k", {{"d:q", "v"}});
  EXPECT_TRUE(Fails(kUnsupported, "clock", [&] { Open("salted").Put("k", {{"d:q", "v"}}); }));
}

TEST(ClusterClock, ItsHiddenColumnTakesNoWrites) {
  const MockedTable mocked("none");
  const Table& table = mocked.table;
  EXPECT_TRUE(
      Fails(kInvalidArgument, "reserved", [&] { table.Put("k", {{"d:hbsalt.clock", "v"}}); }));
  EXPECT_TRUE(
      Fails(kInvalidArgument, "reserved", [&] { table.Increment("k", "d:hbsalt.clock", 1); }));
}

}  // namespace

}  // namespace hbase_client::test
