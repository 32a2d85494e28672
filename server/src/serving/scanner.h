#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "serving/results.h"
#include "table/live_table.h"

namespace hbase_client::internal::server {

/// A scan that a caller fetches in parts, as from HBase's gateway. It can resume from the last key
/// that it returned, so its pages are only a cache. For one thread at a time.
class CallerScan {
 public:
  /// `scan` is as the caller sent it. Throws if the scan can't be run. Reads no rows.
  CallerScan(std::shared_ptr<LiveTable> table, wire::Scan scan);

  /// Returns `count` rows, or pieces of rows if the scan has a batchSize; fewer only at the end. If
  /// it throws, the position is unchanged. `memory` limits its pages if it must reopen the scan.
  Results Fetch(std::size_t count, std::size_t memory, ReplyBudget& budget);

  bool holds_pages() const { return cursor_ != nullptr; }
  void DropPages() { cursor_.reset(); }

 private:
  struct Position {
    std::string last_key{};
    std::size_t rows_given = 0;
    /// The last row, if only its first `cells_given` cells have been returned.
    std::shared_ptr<const Row> cut_row{};
    std::size_t cells_given = 0;
  };

  std::unique_ptr<Cursor> Resume(std::size_t count, std::size_t memory) const;
  /// Adds a row or a piece to `results`; false at the end.
  bool Advance(Results& results);
  void AddPiece(Results& results);

  const std::shared_ptr<LiveTable> table_;
  ScanRequest request_;
  /// 0 for whole rows.
  std::size_t cells_per_result_ = 0;
  Position position_;
  std::unique_ptr<Cursor> cursor_;
  bool ended_ = false;
};

}  // namespace hbase_client::internal::server
