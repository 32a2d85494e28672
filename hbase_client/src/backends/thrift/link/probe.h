#pragma once

#include "base/clock.h"
#include "net/endpoint.h"

namespace hbase_client::internal {

/// Finds out how a gateway is spoken to, from the first bytes with which it answers a harmless
/// call. It sends no credentials, and can't tell whether an HTTP gateway wants any. Where the port
/// is not a gateway's, the error says what it seems to be.
Mode ProbeMode(const Address& address, Deadline deadline);

}  // namespace hbase_client::internal
