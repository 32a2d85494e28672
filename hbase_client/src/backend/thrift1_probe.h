#pragma once

#include <string>

#include "backend/backend.h"

namespace hbase_client::internal {

/// For work that must not learn halfway of something that Thrift1 can't carry. It asks for one key
/// of `table`, which must be enabled, in a way that only Thrift2 has.
bool IsThrift1(Backend& backend, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
