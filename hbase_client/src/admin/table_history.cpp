#include "admin/table_history.h"

#include "admin/table_admin.h"
#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr const char* kMeta = "hbase:meta";

}  // namespace

Timestamp StateChangedAt(Cluster& cluster, const std::string& table, Deadline deadline) try {
  if (!cluster.remote()) return 0;
  wire::Get get;
  get.row = table;
  const Rows rows = cluster.backend().Get(kMeta, One(std::move(get)), deadline);
  const std::span<const Cell> state = rows.front().versions("table:state");
  return state.empty() ? 0 : state.front().timestamp;
} catch (const Error& error) {
  if (IsTransient(error.code())) throw;
  return 0;
}

bool MayHaveBeenDropped(Cluster& cluster, const std::string& table, Deadline deadline) {
  if (!cluster.remote() || EnabledIfExists(cluster.backend(), table, deadline).has_value())
    return false;
  // A raw scan shows the delete marker on the table's row.
  PageRequest request;
  request.scan.__set_start(table);
  request.scan.__set_stop(table);
  request.SetRows(1);
  MakeRaw(request.scan);
  try {
    return !cluster.backend().ReadPage(kMeta, request, deadline).rows.empty();
  } catch (const Error& error) {
    if (IsTransient(error.code())) throw;
    return true;
  }
}

}  // namespace hbase_client::internal
