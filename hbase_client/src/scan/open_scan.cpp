#include "scan/open_scan.h"

#include <algorithm>

#include "base/errors.h"
#include "scan/page_fetcher.h"

namespace hbase_client::internal {
namespace {

using Order = keycodec::ScanPlan::Order;

/// The memory that a row without values is likely to take.
constexpr std::size_t kKeyOnlyRowBytes = 192;
/// A chained scan with a limit starts with one more open range for every this many rows.
constexpr std::size_t kRowsPerOpenRange = 4000;

class LimitCursor final : public Cursor {
 public:
  LimitCursor(std::unique_ptr<Cursor> rows, std::size_t limit)
      : rows_(std::move(rows)), remaining_(limit) {}

  const Row* Next() override {
    if (remaining_ == 0) return nullptr;
    --remaining_;
    return rows_->Next();
  }

 private:
  const std::unique_ptr<Cursor> rows_;
  std::size_t remaining_;
};

FilterPlan PlanFilter(const keycodec::Codec& codec, const ScanRequest& request) {
  using enum FilterPlan::Use;
  return {request.scan.__isset.filter ? std::string_view(request.scan.filter) : "", codec,
          request.scan.reversed ? kReversedScan : kScan, request.range};
}

void CheckPlan(const keycodec::ScanPlan& plan, const ScanRequest& request) {
  if (plan.order == Order::kNone && !request.unordered) {
    Fail(ErrorCode::kUnsupported, plan.reason + "; an unordered scan can read these rows",
         {.advice = "give", .option = "unordered"});
  }
  // A caller who gave no bounds has asked for the whole table, whatever a filter leaves of it.
  if (plan.full_scan && !request.allow_full_scan && request.range != keycodec::RowRange::All()) {
    Fail(ErrorCode::kUnsupported,
         plan.reason + "; set allow_full_scan to read the whole table and keep the rows in range");
  }
}

std::optional<std::size_t> Tighter(std::optional<std::size_t> a, std::optional<std::size_t> b) {
  if (a && b) return std::min(a, b);
  return a ? a : b;
}

std::unique_ptr<PageFetcher> NewFetcher(ScanContext context, ScanRequest& request,
                                        const std::vector<keycodec::StoredRange>& ranges) {
  context.scan = std::move(request.scan);
  context.scan.__isset.filter = false;
  context.keys_only = request.keys_only;
  context.page_timeout = request.page_timeout;
  return std::make_unique<PageFetcher>(std::move(context), ranges, std::move(request.after_page));
}

}  // namespace

std::unique_ptr<Cursor> OpenScan(std::shared_ptr<StoredTable> table, const keycodec::Codec& codec,
                                 ScanRequest request) {
  const FilterPlan filter = PlanFilter(codec, request);
  const keycodec::RowRange range = request.range.Intersect(filter.range());
  std::optional<std::size_t> limit = Tighter(request.limit, filter.limit());
  if (limit) *limit -= std::min(*limit, request.rows_given);
  const std::optional<std::size_t> expected = Tighter(limit, request.expected_rows);
  const bool salted = codec.kind() == keycodec::Codec::Kind::kSalt;
  if (salted) limit.reset();
  keycodec::ScanPlan plan = codec.Plan(range);
  CheckPlan(plan, request);

  const bool reversed = request.scan.reversed;
  if (reversed) std::ranges::reverse(plan.ranges);
  const std::size_t ranges = std::max<std::size_t>(plan.ranges.size(), 1);
  const bool merge = ranges > 1 && plan.order == Order::kMerged && (!request.unordered || salted);
  const std::size_t width = merge ? ranges : std::min(ranges, table->settings().connections);
  const PageBudget budget{
      .memory = std::min(table->settings().scan_memory, request.memory),
      .width = width,
      .limit = limit,
      .expected = expected,
      .merged_ranges = merge ? ranges : 1,
      .drops_rows = plan.full_scan || filter.checks_keys(),
      .page_rows = request.page_rows,
      .row_bytes = request.keys_only ? kKeyOnlyRowBytes : table->typical_row_bytes()};

  auto fetcher = NewFetcher({.table = std::move(table),
                             .codec = codec,
                             .filter = filter,
                             .wanted = plan.full_scan ? std::optional(range) : std::nullopt,
                             .budget = budget},
                            request, plan.ranges);
  const ChainOptions chain{
      .interleave = request.unordered,
      .first_width = std::min(width, expected.value_or(SIZE_MAX) / kRowsPerOpenRange + 1),
      .max_width = width};
  std::unique_ptr<Cursor> rows =
      merge ? MergeRanges(std::move(fetcher), reversed) : ChainRanges(std::move(fetcher), chain);
  if (limit) rows = std::make_unique<LimitCursor>(std::move(rows), *limit);
  return rows;
}

std::unique_ptr<Cursor> OpenStoredScan(std::shared_ptr<StoredTable> table,
                                       const std::vector<keycodec::RowRange>& ranges,
                                       ScanRequest request) {
  const std::size_t width =
      std::clamp<std::size_t>(ranges.size(), 1, table->settings().connections);
  std::vector<keycodec::StoredRange> stored;
  stored.reserve(ranges.size());
  for (const keycodec::RowRange& range : ranges) stored.push_back({.keys = range});
  const PageBudget budget{.memory = table->settings().scan_memory,
                          .width = width,
                          .row_bytes = request.keys_only ? kKeyOnlyRowBytes : 0};
  request.scan.__set_cache_blocks(false);
  ScanContext context{
      .table = std::move(table), .filter = PlanFilter({}, request), .budget = budget};
  return ChainRanges(NewFetcher(std::move(context), request, stored),
                     {.interleave = request.unordered, .first_width = width, .max_width = width});
}

keycodec::RowRange RangeOf(const keycodec::Codec& codec, const ScanRequest& request) {
  return request.range.Intersect(PlanFilter(codec, request).range());
}

std::string ServerFilterOf(const keycodec::Codec& codec, const ScanRequest& request) {
  return PlanFilter(codec, request).ForServer("", request.keys_only);
}

std::optional<std::size_t> LimitOf(const keycodec::Codec& codec, const ScanRequest& request) {
  return Tighter(request.limit, PlanFilter(codec, request).limit());
}

}  // namespace hbase_client::internal
