#include "base/page.h"

#include "base/big_endian.h"
#include "base/errors.h"

namespace hbase_client::internal {

/// Blocks never move, so views into them stay good as the page grows.
struct PageBuilder::Arena {
  using Block = char[];  // NOLINT(modernize-avoid-c-arrays): for bytes that are not zeroed.

  char* NewBlock(std::size_t size) {
    return blocks.emplace_back(std::make_unique_for_overwrite<Block>(size)).get();
  }

  std::vector<std::unique_ptr<Block>> blocks;
  std::vector<Cell> cells;
};

PageBuilder::PageBuilder() : arena_(std::make_shared<Arena>()) {}

PageBuilder::~PageBuilder() = default;

void PageBuilder::Reserve(std::size_t rows) {
  ends_.reserve(rows);
  arena_->cells.reserve(rows);
}

/// Blocks double in size, but stay small enough for malloc to reuse freed memory. Larger blocks
/// would come fresh from the kernel, and cause page faults each time.
char* PageBuilder::Allocate(std::size_t size) {
  constexpr std::size_t kFirstBlock = 512;
  constexpr std::size_t kLargestBlock = 64 << 10;
  if (size > kLargestBlock / 4) return arena_->NewBlock(size);
  block_size_ = std::clamp(2 * std::max(block_size_, size), kFirstBlock, kLargestBlock);
  room_ = {arena_->NewBlock(block_size_), block_size_};
  return TakeRoom(size);
}

void PageBuilder::AddCell(const Cell& kept) {
  arena_->cells.push_back(kept);
  bytes_ += sizeof(Cell);
}

void PageBuilder::EndRow(std::string_view kept_key, bool stale) {
  ends_.push_back({kept_key, arena_->cells.size(), stale});
  bytes_ += sizeof(Row);
}

void PageBuilder::CopyRow(std::string_view key, std::span<const Cell> cells, bool stale) {
  for (const Cell& cell : cells) {
    AddCell({Keep(cell.family), Keep(cell.qualifier), Keep(cell.value), cell.timestamp});
  }
  EndRow(Keep(key), stale);
}

Rows PageBuilder::Finish() {
  const std::span<const Cell> cells = arena_->cells;
  Rows rows;
  rows.reserve(ends_.size());
  std::size_t begin = 0;
  for (const RowEnd& end : ends_) {
    rows.emplace_back(arena_, end.key, cells.subspan(begin, end.cells_end - begin), end.stale);
    begin = end.cells_end;
  }
  return rows;
}

std::int64_t CounterValue(const Row& row, std::string_view column) {
  const std::optional<std::string_view> bytes = row.find(column);
  if (!bytes || bytes->size() != sizeof(std::int64_t)) {
    Fail(ErrorCode::kOutcomeUnknown, "HBase did not answer with the counter's value");
  }
  return FromBigEndian<std::int64_t>(*bytes);
}

}  // namespace hbase_client::internal
