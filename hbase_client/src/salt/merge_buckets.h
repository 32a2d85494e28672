#pragma once

#include <span>
#include <vector>

#include "base/page.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {

/// The order of a row's cells: by family, then qualifier, then newest first.
bool InRowOrder(const Cell& a, const Cell& b);

inline bool InOneColumn(const Cell& a, const Cell& b) {
  return a.family == b.family && a.qualifier == b.qualifier;
}

/// Of each column in `cells`, which are in row order, the newest `versions` that its family keeps.
std::vector<Cell> NewestVersions(const std::vector<Cell>& cells, const Layout& layout,
                                 int versions);

/// Merges the parts of a row, which random salt leaves in several buckets, into the row that a
/// plain table would hold: of each column, the newest versions that were asked for, that the family
/// keeps and that no delete's trace hides. Misses among `parts` are skipped, and a row with no cell
/// left is a miss.
///
/// A trace is ignored if the `earlier` reading shows its delete as finished: HBase has applied it.
Row MergeBuckets(std::span<const Row> parts, const Layout& layout, int versions,
                 std::span<const Row> earlier = {});

}  // namespace hbase_client::internal
