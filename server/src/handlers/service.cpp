#include "handlers/service.h"

#include <climits>

#include "api/access.h"
#include "handlers/handler.h"

namespace hbase_client::internal::server {
namespace {

ProxyOptions Checked(ProxyOptions options) {
  const auto require = [](bool holds, const char* rule) {
    if (!holds) Fail(ErrorCode::kInvalidArgument, rule);
  };
  const ProxyLimits& limits = options.limits;
  require(!options.read_only || !options.allow_admin,
          "a read-only proxy can't allow admin calls: choose one");
  require(limits.message_size >= 4 << 10 && limits.message_size <= INT_MAX,
          "the message size must be at least 4 KiB and under 2 GiB");
  require(limits.connections > 0 && limits.scanners > 0 && limits.memory > 0,
          "the limits on connections, scanners and memory must be above zero");
  require(std::min({limits.stall_timeout, limits.idle_timeout, limits.scanner_timeout}).count() > 0,
          "timeouts must be above zero");
  return options;
}

}  // namespace

Service::Service(const Client& client, const ProxyOptions& options)
    : options(Checked(options)),
      cluster(Access::ClusterOf(client)),
      handlers(options.api == ThriftApi::kThrift1 ? Thrift1Handlers() : Thrift2Handlers()),
      catalog(cluster, options.tables),
      scanners(options.limits),
      memory(options.limits.memory / 2, options.limits.stall_timeout) {
  for (const std::vector<Handler>& group : handlers.groups) {
    for (const Handler& handler : group) methods[handler.name].handler = &handler;
  }
}

}  // namespace hbase_client::internal::server
