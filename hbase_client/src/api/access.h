#pragma once

#include <memory>

#include <hbase_client/client.h>
#include "table/live_table.h"

namespace hbase_client::internal {

/// Gives the library's own upper layers access to the internals of the public handles.
struct Access {
  static Client MakeClient(std::shared_ptr<Backend> backend, const Settings& settings = {},
                           Logger logger = {}) {
    return Client(MakeSharedInProcess<Cluster>(std::move(backend), settings, std::move(logger)));
  }
  static Table MakeTable(const std::shared_ptr<LiveTable>& table) {
    return {table, table->cluster()->settings().timeout};
  }

  static const std::shared_ptr<Cluster>& ClusterOf(const Client& client) { return client.cluster_; }
  static const std::shared_ptr<LiveTable>& LiveTableOf(const Table& table) { return table.table_; }
  static std::chrono::milliseconds TimeoutOf(const Table& table) { return table.timeout_; }
};

inline LiveTable& LiveOf(const Table& table) { return *Access::LiveTableOf(table); }
inline Cluster& ClusterOf(const Table& table) { return *LiveOf(table).cluster(); }
/// The deadline for a call that begins now.
inline Deadline DeadlineOf(const Table& table) { return After(Access::TimeoutOf(table)); }

}  // namespace hbase_client::internal
