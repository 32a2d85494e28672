#pragma once

#include <span>
#include <string>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>
#include "schema/descriptors.h"

namespace hbase_client::internal {

/// The cells of `row` that `other` lacks at that timestamp or with that value, in row order.
std::vector<Cell> CellsNotIn(std::span<const Cell> row, std::span<const Cell> other);

/// What a table with this layout holds once `written` has been put over `held`.
std::vector<Cell> Overlaid(std::span<const Cell> written, std::span<const Cell> held,
                           const Layout& layout);

/// Names a cell for a message, as in "'d:name' at 1700000000000".
std::string Describe(const Cell& cell);
/// Describes the first cell in which two unequal rows differ.
std::string DescribeDifference(const Row& source, const Row& target);

/// The deletes that rid `target` of the versions that `source` lacks. They carry timestamps, and
/// hide no cell of `source`, whether it is written before them or after.
std::vector<wire::Delete> DeletesOfStaleCells(std::span<const Cell> source, const Row& target);

/// Deletes for the versions in `row` but no newer ones, since a client may still be writing to it.
/// Versions beyond a family's limit are deleted too, or they would become visible.
std::vector<wire::Delete> DeletesOfVersions(const Row& row, const Layout& layout);

}  // namespace hbase_client::internal
