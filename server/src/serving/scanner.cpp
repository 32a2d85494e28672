#include "serving/scanner.h"

#include <algorithm>

#include "backend/requests.h"

namespace hbase_client::internal::server {
namespace {

using keycodec::RowRange;

/// Caps the space reserved for results, since callers often ask for far more rows than exist.
constexpr std::size_t kMaxReserved = 1024;

/// HBase treats equal start and stop keys as a scan of that one row.
RowRange RangeOf(const wire::Scan& scan) {
  if (!scan.start.empty() && scan.start == scan.stop) {
    return RowRange::Closed(scan.start, scan.start);
  }
  return RowRange::FromScanBounds(scan.start, scan.stop, scan.reversed);
}

/// A copy that does not keep the row's page in memory.
std::shared_ptr<const Row> Detached(const Row& row) {
  PageBuilder page;
  page.CopyRow(row.key(), row.cells(), row.stale());
  return std::make_shared<const Row>(std::move(page.Finish().front()));
}

}  // namespace

CallerScan::CallerScan(std::shared_ptr<LiveTable> table, wire::Scan scan)
    : table_(std::move(table)), cells_per_result_(std::max(scan.cells_per_result, 0)) {
  if (scan.attributes.contains(kRawAttribute)) {
    Fail(ErrorCode::kUnsupported, "a raw scan can't be served, since cells lose their type here");
  }
  scan.__isset.cells_per_result = false;
  request_.range = RangeOf(scan);
  if (scan.limit > 0) request_.limit = scan.limit;
  request_.page_timeout = table_->cluster()->settings().timeout;
  request_.scan = std::move(scan);
  table_->Scan(request_);
}

Results CallerScan::Fetch(std::size_t count, std::size_t memory, ReplyBudget& budget) {
  Results results;
  if (ended_ || count == 0) return results;
  const Position before = position_;
  results.rows.reserve(std::min(count, kMaxReserved));
  try {
    if (!cursor_) cursor_ = Resume(count, memory);
    while (results.rows.size() < count && Advance(results)) budget.Add(results.rows.back());
  } catch (...) {
    position_ = before;
    DropPages();
    throw;
  }
  if (!results.rows.empty()) position_.last_key = results.rows.back().key();
  ended_ = results.rows.size() < count;
  if (ended_) DropPages();
  return results;
}

std::unique_ptr<Cursor> CallerScan::Resume(std::size_t count, std::size_t memory) const {
  ScanRequest rest = request_;
  rest.range = rest.range.Beyond(position_.last_key, rest.scan.reversed);
  rest.rows_given = position_.rows_given;
  rest.memory = memory;
  // Many callers set no limit, so the size of the fetch is the only hint of how many rows they
  // want. For a caller that fetches one row at a time, `caching` is the hint.
  rest.expected_rows =
      count == 1 ? static_cast<std::size_t>(std::max(rest.scan.caching, 1)) : count;
  return table_->Scan(std::move(rest));
}

bool CallerScan::Advance(Results& results) {
  if (position_.cut_row) {
    AddPiece(results);
    return true;
  }
  const Row* row = cursor_->Next();
  if (row == nullptr) return false;
  ++position_.rows_given;
  if (cells_per_result_ != 0 && row->cells().size() > cells_per_result_) {
    position_.cut_row = Detached(*row);
    position_.cells_given = 0;
    AddPiece(results);
  } else {
    results.rows.push_back(*row);
    if (cells_per_result_ != 0) results.partial.push_back(false);
  }
  return true;
}

void CallerScan::AddPiece(Results& results) {
  const Row& row = *position_.cut_row;
  const std::span<const Cell> rest = row.cells().subspan(position_.cells_given);
  const bool partial = rest.size() > cells_per_result_;
  results.rows.emplace_back(position_.cut_row, row.key(),
                            partial ? rest.first(cells_per_result_) : rest, row.stale());
  results.partial.push_back(partial);
  position_.cells_given += cells_per_result_;
  if (!partial) position_.cut_row.reset();
}

}  // namespace hbase_client::internal::server
