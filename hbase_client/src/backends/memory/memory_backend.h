#pragma once

#include <memory>
#include <string>

#include "backend/backend.h"

namespace hbase_client::internal {

/// The in-memory HBase behind `mem://`. An empty name gives a fresh one; any other gives the one of
/// that name, which lasts as long as the process. It answers as HBase does once its memstores are
/// flushed, traps included, and refuses by name what it does not implement.
std::shared_ptr<Backend> OpenMemoryBackend(const std::string& name);

}  // namespace hbase_client::internal
