#pragma once

#include <memory>

#include <hbase_client/client.h>
#include "base/settings.h"

namespace hbase_client::internal {

class Backend;

/// The way between the public handles and what is behind them, for the library's own upper layers.
struct Access {
  /// A client over any back end.
  static Client MakeClient(std::shared_ptr<Backend> backend, const Settings& settings = {},
                           Logger logger = {});
  static Table MakeTable(std::shared_ptr<LiveTable> table);

  static const std::shared_ptr<Cluster>& ClusterOf(const Client& client) { return client.cluster_; }
  static const std::shared_ptr<LiveTable>& LiveTableOf(const Table& table) { return table.table_; }
  static std::chrono::milliseconds TimeoutOf(const Table& table) { return table.timeout_; }
};

}  // namespace hbase_client::internal
