#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sample/table_sample.h"
#include "table/cluster.h"

namespace hbase_client::internal::tools {

/// What can be learned of any enabled table without opening it.
struct Survey {
  std::shared_ptr<StoredTable> table;
  /// The base request for scans of the table's rows.
  wire::Scan scan;
  /// nullopt if the marker can't be read; `marker_error` then says why.
  std::optional<keycodec::Codec> codec{};
  std::string marker_error{};
  /// The regions cover every key exactly once.
  std::vector<Region> regions{};
  /// The servers that hold the regions, sorted.
  std::vector<std::string> servers{};
  TableSample sample{};

  /// The index in `servers` of the server of a region.
  std::size_t ServerOf(std::size_t region) const;
};

/// `given` is as CheckOptions::codec.
Survey SurveyTable(Cluster& cluster, std::string_view name,
                   const std::optional<keycodec::Codec>& given, const SampleBudget& budget = {});

}  // namespace hbase_client::internal::tools
