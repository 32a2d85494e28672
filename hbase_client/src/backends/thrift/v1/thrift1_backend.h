#pragma once

#include <memory>

#include "backend/backend.h"

namespace hbase_client::internal {

class Channel;

/// The Thrift1 API over one connection, with no retries. `channel` must outlive it.
///
/// Thrift1 does not tell the timestamp of an incremented cell, so that reads as kLatest.
std::unique_ptr<Backend> NewThrift1Backend(Channel& channel);

}  // namespace hbase_client::internal
