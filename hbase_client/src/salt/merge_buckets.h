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

/// Makes, from the copies of a key that random salt leaves in several buckets, the row that a plain
/// table would hold: of each column, the newest versions that were asked for, that the family keeps
/// and that no trace of a delete hides. Misses among `copies` are passed over, and a row that has
/// no cell left is a miss.
///
/// A delete that an `earlier` reading of the key shows as finished is left to HBase's own markers.
Row MergeBuckets(std::span<const Row> parts, const Layout& layout, int versions,
                 std::span<const Row> earlier = {});

}  // namespace hbase_client::internal
