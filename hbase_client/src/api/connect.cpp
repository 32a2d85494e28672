#include <hbase_client/client.h>

#include "api/access.h"
#include "memory/memory_gateway.h"
#include "resilience/gateway_pool.h"
#include "resilience/url.h"
#include "table/cluster.h"

namespace hbase_client {

Client Client::Connect(std::string_view url, ClientOptions options) {
  const internal::Url parsed = internal::ParseUrl(url);
  if (parsed.memory) {
    return internal::Access::MakeClient(internal::OpenMemoryGateway(*parsed.memory),
                                        parsed.settings, std::move(options.logger));
  }
  const auto pool = std::make_shared<internal::GatewayPool>(parsed, options.logger);
  return Client(internal::MakeSharedInProcess<internal::Cluster>(
      pool, parsed.settings, std::move(options.logger), [pool] { return pool->stats(); }));
}

}  // namespace hbase_client
