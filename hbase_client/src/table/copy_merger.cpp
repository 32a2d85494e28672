#include "table/copy_merger.h"

#include <algorithm>
#include <tuple>

#include "table/salt_traces.h"
#include "table/schema.h"

namespace hbase_client::internal {
namespace {

bool IsHit(const Row& row) { return !row.key().empty(); }

}  // namespace

std::vector<Cell> NewestVersions(const std::vector<Cell>& cells, const Layout& layout,
                                 int versions) {
  std::vector<Cell> kept;
  int room = 0;
  for (const Cell& cell : cells) {
    if (kept.empty() || !InOneColumn(cell, kept.back())) {
      const auto family =
          std::ranges::find(layout.families, cell.family, &wire::FamilyDescriptor::name);
      room = family == layout.families.end() ? versions : std::min(versions, VersionsKept(*family));
    } else if (room == 0 || cell.timestamp == kept.back().timestamp) {
      continue;
    }
    kept.push_back(cell);
    --room;
  }
  return kept;
}

bool InRowOrder(const Cell& a, const Cell& b) {
  return std::tie(a.family, a.qualifier, b.timestamp) <
         std::tie(b.family, b.qualifier, a.timestamp);
}

Row MergeCopies(std::span<const Row> copies, const Layout& layout, int versions,
                std::span<const Row> earlier) {
  const auto first = std::ranges::find_if(copies, IsHit);
  if (first == copies.end()) return {};
  const auto is_trace = [&](const Cell& cell) { return cell.family == layout.marker; };
  if (std::ranges::count_if(copies, IsHit) == 1 && std::ranges::none_of(first->cells(), is_trace))
    return *first;

  std::vector<Cell> cells;
  std::vector<Cell> traces;
  for (const Row& copy : copies) {
    for (const Cell& cell : copy.cells()) (is_trace(cell) ? traces : cells).push_back(cell);
  }
  for (const Row& copy : earlier) {
    for (const Cell& mark : copy.cells())
      std::erase_if(traces, [&](const Cell& trace) {
        return IsTraceOfDelete(trace) && Finishes(mark, trace);
      });
  }
  std::erase_if(cells, [&](const Cell& cell) {
    return std::ranges::any_of(traces, [&](const Cell& trace) { return Hides(trace, cell); });
  });
  if (cells.empty()) return {};
  std::ranges::sort(cells, InRowOrder);
  PageBuilder page;
  page.CopyRow(first->key(), NewestVersions(cells, layout, versions),
               std::ranges::any_of(copies, &Row::stale));
  return page.Finish().front();
}

}  // namespace hbase_client::internal
