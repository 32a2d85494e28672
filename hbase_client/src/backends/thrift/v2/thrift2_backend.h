#pragma once

#include <memory>

#include "backend/backend.h"

namespace hbase_client::internal {

class Channel;

/// The Thrift2 API over one connection, with no retries. `channel` must outlive it.
std::unique_ptr<Backend> NewThrift2Backend(Channel& channel);

}  // namespace hbase_client::internal
