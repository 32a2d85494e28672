#pragma once

#include <hbase_client/heat_map.h>
#include "advise/write_log.h"
#include "sample/survey.h"

namespace hbase_client::internal::tools {

struct TableLog {
  WriteLog log{};
  /// The survey's row for each of the log's keys.
  std::vector<const SampledRow*> rows{};
  /// Nothing told their order between pauses, so there it is random.
  bool shuffled = false;
};

/// A table's logical keys in the order of their timestamps. Those of a bulk load are too few to
/// give one, so there it follows the keys' own time or counter, if they have such a field.
TableLog LogOfTable(const Survey& survey);

/// The writes as they fell on the table's real regions, in the log's order: by timestamps, a bulk
/// load's batches would each look like a hot spot. Requires a row.
HeatMap DrawAsStored(const Survey& survey, const TableLog& table);
/// The same in the order of the timestamps, however few they are.
HeatMap DrawAsStored(const Survey& survey);

}  // namespace hbase_client::internal::tools
