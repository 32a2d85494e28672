#include "transfer/row_changes.h"

#include <algorithm>
#include <iterator>

#include <hbase_client/read_options.h>
#include <keycodec/escape.h>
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
  return next != row.end() && next->family == cell.family && next->qualifier == cell.qualifier;
}

wire::Delete NewDelete(std::string_view key, wire::DeleteType::type type) {
  wire::Delete deletion;
  deletion.row = key;
  deletion.__set_type(type);
  deletion.__isset.columns = true;
  return deletion;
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
    wire::Column& column = (HasOlderVersion(source, cell) ? exact : up_to).columns.emplace_back();
    column.family = cell.family;
    column.__set_qualifier(std::string(cell.qualifier));
    column.__set_timestamp(cell.timestamp);
  }
  std::vector<wire::Delete> deletes;
  if (!up_to.columns.empty()) deletes.push_back(std::move(up_to));
  if (!exact.columns.empty()) deletes.push_back(std::move(exact));
  return deletes;
}

}  // namespace hbase_client::internal
