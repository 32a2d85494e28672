#include "backends/open.h"

#include "backends/memory/memory_backend.h"
#include "backends/thrift/connection_pool.h"

namespace hbase_client::internal {

std::shared_ptr<Backend> OpenBackend(const Url& url, Logger logger) {
  if (url.memory) return OpenMemoryBackend(*url.memory);
  return WithRetries(std::make_shared<ConnectionPool>(url, std::move(logger)));
}

}  // namespace hbase_client::internal
