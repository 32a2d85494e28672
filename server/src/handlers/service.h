#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>

#include <hbase_client/proxy.h>
#include "base/latency.h"
#include "serving/catalog.h"
#include "serving/memory_pool.h"
#include "serving/open_scanners.h"

namespace hbase_client::internal::server {

struct Handlers;
struct Handler;

/// What the connections of one proxy share; a SaltedTransport has one to itself. It has no thread.
struct Service {
  struct Method {
    const Handler* handler = nullptr;
    LatencyRecorder latency;
    std::atomic<std::uint64_t> failures = 0;
  };

  /// Ignores the options that concern listening. Throws kInvalidArgument if the rest are not valid.
  Service(const Client& client, const ProxyOptions& options);

  const ProxyOptions options;
  const std::shared_ptr<Cluster> cluster;
  const Handlers& handlers;
  /// No entry is added or removed after construction.
  std::map<std::string_view, Method> methods;
  Catalog catalog;
  OpenScanners scanners;
  MemoryPool memory;
};

}  // namespace hbase_client::internal::server
