#include "salt/merge_buckets.h"

#include <algorithm>
#include <tuple>

#include "salt/salt_traces.h"
#include "schema/descriptors.h"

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
      const auto* family = FindFamily(layout.families, cell.family);
      room = family == nullptr ? versions : std::min(versions, VersionsKept(*family));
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

Row MergeBuckets(std::span<const Row> parts, const Layout& layout, int versions,
                 std::span<const Row> earlier) {
  const auto first = std::ranges::find_if(parts, IsHit);
  if (first == parts.end()) return {};
  const auto is_trace = [&](const Cell& cell) { return cell.family == layout.marker; };
  if (std::ranges::count_if(parts, IsHit) == 1 && std::ranges::none_of(first->cells(), is_trace))
    return *first;

  std::vector<Cell> cells;
  std::vector<Cell> traces;
  for (const Row& part : parts) {
    for (const Cell& cell : part.cells()) (is_trace(cell) ? traces : cells).push_back(cell);
  }
  for (const Row& part : earlier) {
    for (const Cell& mark : part.cells())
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
               std::ranges::any_of(parts, &Row::stale));
  return page.Finish().front();
}

}  // namespace hbase_client::internal
