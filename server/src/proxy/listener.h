#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <hbase_client/proxy.h>
#include "handlers/stream.h"

namespace hbase_client::internal::server {

/// Accepts connections, and gives each a thread. Its destructor stops listening, lets each
/// connection finish the call that has arrived, and waits for them to end.
class Listener {
 public:
  struct Options {
    /// "HOST:PORT".
    std::string address{};
    bool allow_remote = false;
    /// As in ProxyOptions.
    std::string tls_certificate{};
    std::string tls_key{};
    /// Only `connections`, `stall_timeout` and `idle_timeout` are used.
    ProxyLimits limits{};
    /// Serves a connection. What it throws ends the connection, and goes to `warn`.
    std::function<void(Stream&)> serve{};
    std::function<void(const std::string&)> warn{};
    /// Runs about once a second, with how many connections were turned away since it last ran.
    std::function<void(std::uint64_t refused)> tick{};
  };

  /// Throws kInvalidArgument for an address or PEM files that are malformed or not allowed, and
  /// kConnection if the address can't be bound.
  static std::unique_ptr<Listener> Start(Options options);
  virtual ~Listener() = default;

  /// As bound.
  virtual const std::string& address() const = 0;
  virtual std::size_t open_connections() const = 0;
  virtual std::uint64_t refused_connections() const = 0;
};

}  // namespace hbase_client::internal::server
