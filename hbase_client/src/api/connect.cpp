#include <hbase_client/client.h>
#include "api/access.h"
#include "backends/memory/memory_backend.h"
#include "backends/thrift/gateway_pool.h"
#include "net/url.h"
#include "table/cluster.h"

namespace hbase_client {

Client Client::Connect(std::string_view url, ClientOptions options) {
  const internal::Url parsed = internal::ParseUrl(url);
  if (parsed.memory) {
    return internal::Access::MakeClient(internal::OpenMemoryBackend(*parsed.memory),
                                        parsed.settings, std::move(options.logger));
  }
  const auto pool = std::make_shared<internal::GatewayPool>(parsed, options.logger);
  return Client(internal::MakeSharedInProcess<internal::Cluster>(
      pool, parsed.settings, std::move(options.logger), [pool] { return pool->stats(); }));
}

}  // namespace hbase_client
