#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include <hbase_client/client.h>
#include <hbase_client/serving.h>

namespace hbase_client::inline server {

struct ProxyLimits {
  /// The largest request, and the most bytes of rows in one reply. Under 2 GiB.
  std::size_t message_size = 128 << 20;
  /// Further connections are closed as they arrive.
  std::size_t connections = 512;
  /// Beyond this, the connection with the most scanners loses its least recently used one.
  std::size_t scanners = 10'000;
  /// Half is for calls in flight, which wait when it runs out, and half is for scanners' pages.
  std::size_t memory = std::size_t{1} << 30;
  /// How long a client may leave a request half sent, or a reply unread.
  std::chrono::milliseconds stall_timeout = std::chrono::seconds(30);
  /// How long a connection, and a scanner, may go unused.
  std::chrono::milliseconds idle_timeout = std::chrono::hours(1);
  std::chrono::milliseconds scanner_timeout = std::chrono::minutes(10);
};

struct ProxyOptions {
  /// "HOST:PORT", with brackets around an IPv6 address. Port 0 takes any that is free.
  std::string listen = "127.0.0.1:0";
  ThriftApi api = ThriftApi::kThrift2;
  TableRules tables{};

  /// Allow listening on an address other than loopback. Anyone who can connect acts with the
  /// Client's credentials.
  bool allow_remote = false;
  /// Serve the calls that create, change, compact or delete tables and namespaces.
  bool allow_admin = false;
  /// Refuse every call that changes anything.
  bool read_only = false;

  /// PEM files. Given both, the listener speaks TLS 1.2 or later, and nothing else.
  std::string tls_certificate{};
  std::string tls_key{};
  /// The "HOST:PORT" at which to serve Metrics() over HTTP; empty to disable that.
  std::string metrics{};

  ProxyLimits limits{};
};

/// Serves HBase's Thrift1 or Thrift2 API in logical keys, to programs in any language. It follows
/// each caller's framing and protocol, has a thread for each connection, and reports to the
/// Client's logger. Safe to share between threads.
class Proxy {
 public:
  /// Starts listening and serving. Throws Error if it can't listen, or the options are not valid.
  Proxy(const Client& client, const ProxyOptions& options);
  /// Stops listening, lets the calls in flight finish, and closes every connection.
  ~Proxy();
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;

  /// "HOST:PORT", as bound.
  const std::string& address() const;
  /// The metrics listener's "HOST:PORT", as bound; empty if metrics are not served.
  const std::string& metrics_address() const;
  /// In Prometheus's text format.
  std::string Metrics() const;

 private:
  class Server;

  std::unique_ptr<Server> server_;
};

}  // namespace hbase_client::inline server
