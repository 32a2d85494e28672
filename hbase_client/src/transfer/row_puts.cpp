#include "transfer/row_puts.h"

#include <algorithm>

#include "backend/requests.h"

namespace hbase_client::internal {
namespace {

/// How many of the first cells fit one batch; at least one.
std::size_t CellsThatFit(std::string_view key, std::span<const Cell> cells) {
  std::size_t size = key.size();
  std::size_t count = 0;
  for (const Cell& cell : cells) {
    size += WireSize(cell);
    if (size > kMaxBatchBytes && count > 0) break;
    ++count;
  }
  return count;
}

}  // namespace

void AppendPuts(std::string_view key, std::span<const Cell> cells, std::vector<wire::Put>& puts) {
  while (!cells.empty()) {
    const std::size_t count = CellsThatFit(key, cells);
    wire::Put& put = puts.emplace_back();
    put.row = key;
    put.__set_timestamp(cells.front().timestamp);
    put.cells.reserve(count);
    for (const Cell& cell : cells.first(count)) {
      wire::Cell& copy = put.cells.emplace_back();
      copy.family = cell.family;
      copy.qualifier = cell.qualifier;
      copy.value = cell.value;
      if (cell.timestamp != put.timestamp) copy.__set_timestamp(cell.timestamp);
    }
    cells = cells.subspan(count);
  }
}

void AppendPutsByTimestamp(std::string_view key, std::span<const Cell> cells,
                           std::vector<wire::Put>& puts) {
  std::vector<Cell> by_time(cells.begin(), cells.end());
  std::ranges::sort(by_time, {}, &Cell::timestamp);
  for (auto first = by_time.begin(); first != by_time.end();) {
    const auto last = std::ranges::upper_bound(by_time, first->timestamp, {}, &Cell::timestamp);
    AppendPuts(key, {first, last}, puts);
    first = last;
  }
}

}  // namespace hbase_client::internal
