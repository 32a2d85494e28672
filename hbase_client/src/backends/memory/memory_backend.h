#pragma once

#include <memory>
#include <string>

#include "backend/backend.h"

namespace hbase_client::internal {

/// Opens the in-memory HBase behind `mem://`. An empty name gives a fresh instance. Any other name
/// gives a shared one that lasts as long as the process. It behaves as HBase does after a flush,
/// quirks included, and throws kUnsupported, naming the feature, for what it does not implement.
std::shared_ptr<Backend> OpenMemoryBackend(const std::string& name);

}  // namespace hbase_client::internal
