#pragma once

#include <cstddef>
#include <optional>

namespace hbase_client::internal {

/// What a scan knows, before it begins, of how large its pages should be.
struct PageBudget {
  /// The memory for all the scan's pages.
  std::size_t memory = 0;
  /// How many ranges are read at once.
  std::size_t width = 1;
  std::optional<std::size_t> limit{};
  /// How many rows the reader is likely to stop at, if it may stop short of `limit`.
  std::optional<std::size_t> expected{};
  /// How many ranges can be expected to share those rows evenly.
  std::size_t merged_ranges = 1;
  /// Whether the client drops some of the rows that HBase sends.
  bool drops_rows = false;
  /// The caller's cap on a page; 0 for none.
  std::size_t page_rows = 0;
  /// The memory that a row is likely to take; 0 if unknown.
  std::size_t row_bytes = 0;
};

/// Chooses the size of each page of one range. Pages start small, since the rows may be huge or the
/// reader may want few, and grow until they fill their share of the memory.
class PageSizer {
 public:
  explicit PageSizer(const PageBudget& budget);

  /// How many rows to ask for next.
  std::size_t rows() const;
  /// The memory that a page may take.
  std::size_t max_bytes() const { return max_bytes_; }
  /// Whether the range has given all the rows that the scan could return.
  bool satisfied() const { return limit_ && kept_ >= *limit_; }
  /// Whether to fetch the next page before it is asked for: a limit leaves room, and it fits.
  bool worth_prefetching() const;
  /// Whether the range has given just what the reader is expected to take of it.
  bool has_likely_share() const;

  /// Records that a page of `received` rows took `bytes`, and that the client kept `kept` of them.
  void RecordPage(std::size_t received, std::size_t bytes, std::size_t kept);
  /// Halves the page size after a page was too large or too slow. False if it is already one row.
  bool Halve();

 private:
  std::size_t Wanted() const;
  std::size_t RowsToReadFor(std::size_t wanted) const;

  std::size_t max_bytes_;
  std::optional<std::size_t> limit_;
  bool drops_rows_;
  /// How many rows the range is likely to contribute at most.
  std::size_t likely_rows_;
  /// The same, going by the limit alone.
  std::size_t likely_under_limit_;
  std::size_t row_bytes_;
  std::size_t max_rows_;
  std::size_t next_rows_;
  std::size_t received_ = 0;
  std::size_t kept_ = 0;
};

}  // namespace hbase_client::internal
