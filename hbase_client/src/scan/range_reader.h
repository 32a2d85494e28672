#pragma once

#include <memory>

#include <keycodec/codec.h>
#include "base/page.h"
#include "batching/stored_table.h"
#include "filter/filter_plan.h"
#include "scan/page_sizer.h"
#include "scan/range_pager.h"

namespace hbase_client::internal {

[[noreturn]] void FailAsMisplaced(const keycodec::Codec& codec, std::string_view stored);

/// Turns the rows' stored keys into logical ones; misses stay as they are. Throws kMisplacedRow for
/// a row that is not where `codec` puts it.
void DecodeKeys(const keycodec::Codec& codec, Rows& rows);

/// What all the ranges of one scan have in common.
struct ScanContext {
  std::shared_ptr<StoredTable> table;
  keycodec::Codec codec{};
  /// Without bounds or filter.
  wire::Scan scan{};
  FilterPlan filter;
  /// Set where the stored ranges hold more than the logical keys that were asked for.
  std::optional<keycodec::RowRange> wanted{};
  bool keys_only = false;
  Clock::duration page_timeout{};
  PageBudget budget;
};

/// Reads one stored range, page by page, as rows in logical keys. For one thread at a time.
class RangeReader {
 public:
  RangeReader(const ScanContext& context, const keycodec::StoredRange& range);

  bool done() const { return pager_.done() || sizer_.satisfied(); }
  bool has_likely_share() const { return sizer_.has_likely_share(); }
  bool worth_prefetching() const { return !done() && sizer_.worth_prefetching(); }

  /// One page, which may be empty though more follow. Requires !done(). An Error names the bucket.
  Rows Read();

 private:
  Page Fetch();
  void Select(Rows& rows) const;

  const ScanContext& context_;
  std::uint32_t bucket_;
  std::string prefix_;
  RangePager pager_;
  PageSizer sizer_;
};

}  // namespace hbase_client::internal
