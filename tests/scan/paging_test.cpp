#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "scan/page_sizer.h"
#include "scan/range_pager.h"
#include "tests/support/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::RowRange;
using Keys = std::vector<std::string>;

rc::Gen<std::string> ShortKey() {
  const auto byte = rc::gen::element('\0', '\x01', 'a', '\x80', '\xFF');
  return rc::gen::resize(3, rc::gen::container<std::string>(byte));
}

/// A page as HBase cuts it, which answers equal bounds with that row.
Page Answer(const std::set<std::string>& table, const PageRequest& request, bool cut_early) {
  const wire::Scan& scan = request.scan;
  Keys keys(table.begin(), table.end());
  if (scan.reversed) std::ranges::reverse(keys);
  PageBuilder page;
  for (const std::string& key : keys) {
    const bool started =
        scan.start.empty() || (scan.reversed ? key <= scan.start : key >= scan.start);
    const bool stopped =
        !scan.stop.empty() && (scan.reversed ? key <= scan.stop : key >= scan.stop);
    const bool only_row = key == scan.start && key == scan.stop;
    if (!only_row && (!started || stopped)) continue;
    if (std::cmp_equal(page.rows(), request.rows)) break;
    if (cut_early && page.rows() == 2) return FinishPage(page, /*cut=*/true);
    page.CopyRow(key, {});
  }
  return {.rows = page.Finish()};
}

RC_GTEST_PROP(RangePager, ReadsEachKeyInRangeOnceInOrder, (bool reversed, bool open, bool cut)) {
  auto table = *rc::gen::container<std::set<std::string>>(ShortKey());
  table.erase("");
  const std::string start = *ShortKey();
  const RowRange range = open ? RowRange::AtLeast(start) : RowRange::HalfOpen(start, *ShortKey());

  Keys read;
  for (RangePager pager(range, reversed); !pager.done();) {
    PageRequest request;
    request.scan.reversed = reversed;
    pager.Prepare(request, *rc::gen::inRange<std::size_t>(1, 5));
    Page page = Answer(table, request, cut);
    pager.Advance(request, page);
    for (const Row& row : page.rows) read.emplace_back(row.key());
  }

  Keys wanted;
  std::ranges::copy_if(table, std::back_inserter(wanted),
                       [&](const std::string& key) { return range.Contains(key); });
  if (reversed) std::ranges::reverse(wanted);
  RC_ASSERT(read == wanted);
}

TEST(RangePager, GoesOnAfterAnEmptyPageThatSaysWhereToResume) {
  for (const bool reversed : {false, true}) {
    RangePager pager(RowRange::HalfOpen("c", "m"), reversed);
    PageRequest request;
    pager.Prepare(request, 10);
    Page empty{.resume_after = "g"};
    pager.Advance(request, empty);
    pager.Prepare(request, 10);
    EXPECT_EQ(request.scan.start, reversed ? "g" : std::string("g\0", 2));
    EXPECT_TRUE(
        test::Fails(ErrorCode::kServer, "has passed", [&] { pager.Advance(request, empty); }));
  }
}

/// What a pager of the keys from "c" up to "m" keeps of a first page with these rows.
Keys Kept(bool reversed, const Keys& reply) {
  RangePager pager(RowRange::HalfOpen("c", "m"), reversed);
  PageRequest request;
  pager.Prepare(request, 10);
  PageBuilder builder;
  for (const std::string& key : reply) builder.CopyRow(key, {});
  Page page{.rows = builder.Finish()};
  pager.Advance(request, page);
  Keys kept;
  for (const Row& row : page.rows) kept.emplace_back(row.key());
  return kept;
}

TEST(RangePager, FailsOnARowThatWasNotAskedFor) {
  const auto fails = [](bool reversed, const Keys& reply) {
    return test::Fails(ErrorCode::kServer, "load balancer", [&] { Kept(reversed, reply); });
  };
  for (const Keys& reply : {Keys{"b"}, {"m"}, {"b", "d"}, {"d", "m"}, {"x", "y"}, {"e", "d"}}) {
    EXPECT_TRUE(fails(/*reversed=*/false, reply)) << ::testing::PrintToString(reply);
  }
  for (const Keys& reply : {Keys{"b"}, {"n"}, {"n", "d"}, {"d", "b"}, {"y", "x"}, {"d", "e"}}) {
    EXPECT_TRUE(fails(/*reversed=*/true, reply)) << ::testing::PrintToString(reply);
  }
}

TEST(RangePager, DropsTheRowsThatAReversedPageAsksForBeyondItsRange) {
  const std::string just_below = "b" + std::string(9, '\xFF');
  EXPECT_EQ(Kept(/*reversed=*/true, {"m", "d", "c", just_below}), (Keys{"d", "c"}));
}

constexpr std::size_t kMemory = 64 << 20;

TEST(PageSizer, AsksEachBucketForLittleMoreThanItsShareOfALimit) {
  PageSizer sizer(
      {.memory = kMemory, .width = 16, .limit = 100, .merged_ranges = 16, .row_bytes = 200});
  EXPECT_EQ(sizer.rows(), 15);
  sizer.RecordPage(15, 3000, 15);
  EXPECT_FALSE(sizer.worth_prefetching());
  EXPECT_EQ(sizer.rows(), 85);
  sizer.RecordPage(85, 17000, 85);
  EXPECT_TRUE(sizer.satisfied());
}

TEST(PageSizer, MakesACallWorthItsCostOnceTheReaderHasOutrunTheGuess) {
  PageSizer sizer(
      {.memory = kMemory, .width = 256, .expected = 100, .merged_ranges = 256, .row_bytes = 200});
  EXPECT_EQ(sizer.rows(), 5);
  sizer.RecordPage(5, 1000, 5);
  EXPECT_EQ(sizer.rows(), 128);
}

TEST(PageSizer, FollowsHowManyRowsAKeyFilterKeeps) {
  PageSizer common({.memory = kMemory,
                    .width = 16,
                    .limit = 100,
                    .merged_ranges = 16,
                    .drops_rows = true,
                    .row_bytes = 200});
  PageSizer rare = common;
  EXPECT_EQ(common.rows(), 128);
  common.RecordPage(128, 128 * 200, 12);
  EXPECT_TRUE(common.has_likely_share());
  EXPECT_EQ(common.rows(), 128);

  rare.RecordPage(128, 128 * 200, 0);
  EXPECT_FALSE(rare.has_likely_share());
  EXPECT_EQ(rare.rows(), 15 * 129);
}

TEST(PageSizer, StartsSmallOnRowsOfUnknownSizeAndThenFollowsTheirSize) {
  PageSizer small({.memory = kMemory, .width = 16});
  PageSizer large = small;
  EXPECT_EQ(small.rows(), 16);
  small.RecordPage(16, 16 * 200, 16);
  EXPECT_EQ(small.rows(), 1024);
  EXPECT_TRUE(small.worth_prefetching());

  large.RecordPage(2, 6 << 20, 2);
  EXPECT_EQ(large.rows(), 1);
  EXPECT_FALSE(large.worth_prefetching());
  EXPECT_FALSE(large.Halve());
}

}  // namespace
}  // namespace hbase_client::internal
