#include "transfer/row_changes.h"

#include <algorithm>
#include <iterator>

#include <hbase_client/read_options.h>
#include <keycodec/escape.h>
#include "backend/requests.h"
#include "salt/merge_buckets.h"

namespace hbase_client::internal {
namespace {

using keycodec::Quote;

/// The cell of `row` in the column and at the timestamp of `cell`, or null.
const Cell* SameVersion(std::span<const Cell> row, const Cell& cell) {
  const auto found = std::ranges::lower_bound(row, cell, InRowOrder);
  return found == row.end() || InRowOrder(cell, *found) ? nullptr : &*found;
}

bool HasOlderVersion(std::span<const Cell> row, const Cell& cell) {
  const auto next = std::ranges::upper_bound(row, cell, InRowOrder);
  return next != row.end() && InOneColumn(*next, cell);
}

wire::Delete NewDelete(std::string_view key, wire::DeleteType::type type) {
  wire::Delete deletion;
  deletion.row = key;
  deletion.__set_type(type);
  return deletion;
}

/// A delete without columns would delete the whole row.
std::vector<wire::Delete> WithColumns(std::vector<wire::Delete> deletes) {
  std::erase_if(deletes, [](const wire::Delete& deletion) { return deletion.columns.empty(); });
  return deletes;
}

}  // namespace

std::vector<Cell> CellsNotIn(std::span<const Cell> row, std::span<const Cell> other) {
  std::vector<Cell> cells;
  std::ranges::copy_if(row, std::back_inserter(cells), [&](const Cell& cell) {
    const Cell* same = SameVersion(other, cell);
    return same == nullptr || same->value != cell.value;
  });
  return cells;
}

std::vector<Cell> Overlaid(std::span<const Cell> written, std::span<const Cell> held,
                           const Layout& layout) {
  std::vector<Cell> cells;
  std::ranges::set_union(written, held, std::back_inserter(cells), InRowOrder);
  return NewestVersions(cells, layout, kAllVersions);
}

std::string Describe(const Cell& cell) {
  return Quote(std::string(cell.family) + ":" + std::string(cell.qualifier)) + " at " +
         std::to_string(cell.timestamp);
}

std::string DescribeDifference(const Row& source, const Row& target) {
  const auto [a, b] = std::ranges::mismatch(source.cells(), target.cells());
  const bool has_a = a != source.cells().end();
  const bool has_b = b != target.cells().end();
  if (!has_b || (has_a && InRowOrder(*a, *b))) return Describe(*a) + " is only in the source";
  if (!has_a || InRowOrder(*b, *a)) return Describe(*b) + " is only in the target";
  return Describe(*a) + " is " + Quote(a->value) + " in the source and " + Quote(b->value) +
         " in the target";
}

std::vector<wire::Delete> DeletesOfStaleCells(std::span<const Cell> source, const Row& target) {
  // Deleting all up to a timestamp is preferred: random salt allows nothing else, and it also
  // removes the versions that HBase has not yet trimmed.
  wire::Delete up_to = NewDelete(target.key(), wire::DeleteType::kColumn);
  wire::Delete exact = NewDelete(target.key(), wire::DeleteType::kVersion);
  for (const Cell& cell : target.cells()) {
    if (SameVersion(source, cell) != nullptr) continue;
    AddColumn(HasOlderVersion(source, cell) ? exact : up_to, cell);
  }
  return WithColumns({std::move(up_to), std::move(exact)});
}

std::vector<wire::Delete> DeletesOfVersions(const Row& row, const Layout& layout) {
  wire::Delete older = NewDelete(row.key(), wire::DeleteType::kColumn);
  wire::Delete exact = NewDelete(row.key(), wire::DeleteType::kVersion);
  int versions = 0;
  for (const Cell& cell : row.cells()) {
    AddColumn(exact, cell);
    versions = versions > 0 && InOneColumn(cell, *(&cell - 1)) ? versions + 1 : 1;
    if (versions == VersionsKept(RequireFamily(layout.families, cell.family)) && cell.timestamp > 0)
      --AddColumn(older, cell).timestamp;
  }
  return WithColumns({std::move(older), std::move(exact)});
}

}  // namespace hbase_client::internal
