#pragma once

#include <hbase_client/heat_map.h>
#include "advise/write_log.h"
#include "sample/survey.h"

namespace hbase_client::internal::tools {

struct TableLog {
  WriteLog log{};
  /// The survey's row for each of the log's keys.
  std::vector<const SampledRow*> rows{};
  /// The write order within each load is unknown, so those keys are in random order.
  bool shuffled = false;
};

/// Returns a table's logical keys in timestamp order. A bulk load has too few distinct timestamps
/// to give an order, so its keys are sorted by their own time or counter field, if they have one.
TableLog LogOfTable(const Survey& survey);

/// Draws the writes on the table's real regions, in the log's order. In timestamp order, each batch
/// of a bulk load would look like a hot spot. Requires at least one row.
HeatMap DrawAsStored(const Survey& survey, const TableLog& table);
/// The same in timestamp order, however few distinct timestamps there are.
HeatMap DrawAsStored(const Survey& survey);

}  // namespace hbase_client::internal::tools
