#include "scan/page_sizer.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace hbase_client::internal {
namespace {

/// Beyond these a larger page saves next to nothing.
constexpr std::size_t kMaxRows = 4000;
constexpr std::size_t kTargetBytes = 2 << 20;

constexpr std::size_t kFirstRows = 1024;
/// Rows of unknown size may be megabytes each, and the gateway holds a whole page in its heap.
constexpr std::size_t kFirstRowsInAll = 128;
constexpr std::size_t kFirstRowsPerRange = 16;
constexpr std::size_t kGrowth = 4;
/// A call costs HBase about as much as this many small rows in it.
constexpr std::size_t kMinRowsPerCall = 128;

/// A range's share of `rows` is near Poisson: take its mean and three standard deviations.
std::size_t LikelyShare(std::optional<std::size_t> rows, std::size_t merged_ranges) {
  if (!rows) return SIZE_MAX;
  const std::size_t mean = *rows / merged_ranges;
  const auto margin = static_cast<std::size_t>(3 * std::sqrt(mean + 1)) + 2;
  return mean + std::min(margin, *rows - mean);
}

}  // namespace

// Each range holds two pages: the one being read, and the next.
PageSizer::PageSizer(const PageBudget& budget)
    : max_bytes_(budget.memory / (2 * budget.width)),
      limit_(budget.limit),
      drops_rows_(budget.drops_rows),
      likely_rows_(LikelyShare(budget.expected ? budget.expected : limit_, budget.merged_ranges)),
      likely_under_limit_(LikelyShare(limit_, budget.merged_ranges)),
      row_bytes_(budget.row_bytes),
      max_rows_(budget.page_rows == 0 ? kMaxRows : std::min(budget.page_rows, kMaxRows)),
      next_rows_(row_bytes_ == 0 ? std::max(kFirstRowsPerRange, kFirstRowsInAll / budget.width)
                                 : kFirstRows) {}

std::size_t PageSizer::rows() const {
  std::size_t rows = std::min(next_rows_, max_rows_);
  if (row_bytes_ != 0) {
    // Aims below max_bytes_, so that a page of slightly larger rows is not cut.
    rows = std::min(rows, std::min(kTargetBytes, max_bytes_ / 4 * 3) / row_bytes_);
  }
  return std::max<std::size_t>(std::min(rows, drops_rows_ ? RowsToReadFor(Wanted()) : Wanted()), 1);
}

/// How many more rows the reader is likely to take of this range.
std::size_t PageSizer::Wanted() const {
  const std::size_t rows =
      kept_ < likely_rows_ ? likely_rows_ - kept_ : std::max(kGrowth * kept_, kMinRowsPerCall);
  if (!limit_) return rows;
  return std::min(rows, (kept_ < likely_under_limit_ ? likely_under_limit_ : *limit_) - kept_);
}

/// How many rows to read in order to keep `wanted`, judging by the fraction kept so far.
std::size_t PageSizer::RowsToReadFor(std::size_t wanted) const {
  return std::max(std::min(wanted, kMaxRows) * (received_ + 1) / (kept_ + 1), kMinRowsPerCall);
}

bool PageSizer::worth_prefetching() const {
  return kept_ < likely_under_limit_ && row_bytes_ <= max_bytes_;
}

bool PageSizer::has_likely_share() const {
  // The share has a wide margin, and a page that the client filters seldom reaches it exactly.
  return kept_ <= likely_rows_ && kept_ >= (drops_rows_ ? likely_rows_ / 2 : likely_rows_);
}

void PageSizer::RecordPage(std::size_t received, std::size_t bytes, std::size_t kept) {
  if (received != 0) row_bytes_ = bytes / received;
  received_ += received;
  kept_ += kept;
  next_rows_ = std::min(std::max(kGrowth * next_rows_, kFirstRows), kMaxRows);
}

bool PageSizer::Halve() {
  const std::size_t last_rows = rows();
  if (last_rows == 1) return false;
  max_rows_ = last_rows / 2;
  return true;
}

}  // namespace hbase_client::internal
