#include "api/access.h"

#include "table/live_table.h"

namespace hbase_client::internal {

Client Access::MakeClient(std::shared_ptr<Backend> backend, const Settings& settings,
                          Logger logger) {
  return Client(MakeSharedInProcess<Cluster>(std::move(backend), settings, std::move(logger)));
}

Table Access::MakeTable(std::shared_ptr<LiveTable> table) {
  const std::chrono::milliseconds timeout = table->cluster()->settings().timeout;
  return {std::move(table), timeout};
}

}  // namespace hbase_client::internal
