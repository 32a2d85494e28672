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
  /// What a scan of its rows starts from.
  wire::Scan scan;
  /// nullopt if the marker can't be read; `marker_error` then says why.
  std::optional<keycodec::Codec> codec{};
  std::string marker_error{};
  /// They cover every key, once.
  std::vector<Region> regions{};
  /// The servers that they are on, sorted.
  std::vector<std::string> servers{};
  TableSample sample{};

  /// The index in `servers` of the server of a region.
  std::size_t ServerOf(std::size_t region) const;
};

/// `given` is as CheckOptions::codec.
Survey SurveyTable(Cluster& cluster, std::string_view name,
                   const std::optional<keycodec::Codec>& given, const SampleBudget& budget = {});

}  // namespace hbase_client::internal::tools
