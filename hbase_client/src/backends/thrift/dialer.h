#pragma once

#include <memory>
#include <optional>

#include "backend/backend.h"
#include "backends/thrift/channel.h"
#include "base/clock.h"
#include "net/url.h"

namespace hbase_client::internal {

/// The Thrift1 API over one connection, with no retries. `channel` must outlive it.
///
/// Thrift1 does not tell the timestamp of an incremented cell, so that reads as kLatest.
std::unique_ptr<Backend> NewThrift1Backend(Channel& channel);

/// The Thrift2 API over one connection, with no retries. `channel` must outlive it.
std::unique_ptr<Backend> NewThrift2Backend(Channel& channel);

/// A connection that a gateway is known to serve.
struct Connection {
  /// Connects in exactly this mode, and asks the gateway for its API.
  Connection(const Address& address, const ConnectOptions& options, const Mode& mode,
             Deadline deadline);

  Channel channel;
  const Api api;
  const std::unique_ptr<Backend> backend;
};

/// Connects, and waits for the gateway to answer a harmless call: one whose threads are all taken
/// accepts connections and leaves them unread. Without a `known` mode, from an earlier connection,
/// it detects the mode, and fails if that contradicts `options`.
std::unique_ptr<Connection> Dial(const Address& address, const ConnectOptions& options,
                                 const std::optional<Mode>& known, Deadline deadline);

}  // namespace hbase_client::internal
