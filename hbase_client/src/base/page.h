#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <hbase_client/row.h>

namespace hbase_client::internal {

/// Rows that share one arena. A row that was asked for and not found has no key and no cells.
using Rows = std::vector<Row>;

inline std::span<const Cell> CellsOf(const Row* row) {
  return row == nullptr ? std::span<const Cell>() : row->cells();
}

/// Gathers rows into one arena, with no allocation for each row or cell.
class PageBuilder {
 public:
  PageBuilder();
  ~PageBuilder();
  PageBuilder(const PageBuilder&) = delete;
  PageBuilder& operator=(const PageBuilder&) = delete;

  void Reserve(std::size_t rows);

  /// Copies `bytes` into the arena. The view lives as long as the finished rows.
  std::string_view Keep(std::string_view bytes) {
    char* kept = bytes.size() <= room_.size() ? TakeRoom(bytes.size()) : Allocate(bytes.size());
    std::ranges::copy(bytes, kept);
    bytes_ += bytes.size();
    return {kept, bytes.size()};
  }
  /// Adds a cell to the row that is being built. Its views must come from Keep.
  void AddCell(const Cell& kept);
  /// Ends that row. `key` must come from Keep; a miss has an empty key and no cells.
  void EndRow(std::string_view kept_key, bool stale = false);
  /// Adds a whole row, copying its bytes.
  void CopyRow(std::string_view key, std::span<const Cell> cells, bool stale = false);

  std::size_t rows() const { return ends_.size(); }
  /// The memory that the rows so far take.
  std::size_t bytes() const { return bytes_; }

  /// The builder can't be used afterwards.
  Rows Finish();

 private:
  struct Arena;
  struct RowEnd {
    std::string_view key;
    std::size_t cells_end;
    bool stale;
  };

  char* TakeRoom(std::size_t size) { return std::exchange(room_, room_.subspan(size)).data(); }
  char* Allocate(std::size_t size);

  std::shared_ptr<Arena> arena_;
  /// The free part of the arena's newest block, and that block's size.
  std::span<char> room_;
  std::size_t block_size_ = 0;
  std::vector<RowEnd> ends_;
  std::size_t bytes_ = 0;
};

/// The counter `column` of an increment's result. Throws kOutcomeUnknown if it is not there.
std::int64_t CounterValue(const Row& row, std::string_view column);

}  // namespace hbase_client::internal
