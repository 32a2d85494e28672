#pragma once

#include <memory>
#include <optional>

#include "backend/backend.h"
#include "base/clock.h"
#include "net/endpoint.h"

namespace hbase_client::internal {

class Channel;

/// A connection that a gateway is known to serve.
class Connection {
 public:
  Connection(std::unique_ptr<Channel> channel, Api api);
  ~Connection();

  Backend& backend() { return *backend_; }
  Api api() const { return api_; }
  const Mode& mode() const;
  /// A round trip that ends at the gateway.
  void Ping(Deadline deadline);
  /// These three are as Channel's.
  std::optional<Protection> protection() const;
  bool broken() const;
  bool IsAlive() const;

 private:
  std::unique_ptr<Channel> channel_;
  Api api_;
  std::unique_ptr<Backend> backend_;
};

/// Connects, and waits for the gateway to answer a harmless call: one whose threads are all taken
/// accepts connections and leaves them unread. Without a `known` mode, from an earlier connection,
/// it detects the mode, and fails if that contradicts `options`.
std::unique_ptr<Connection> Dial(const Address& address, const ConnectOptions& options,
                                 const std::optional<Mode>& known, Deadline deadline);

}  // namespace hbase_client::internal
