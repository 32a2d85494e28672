#include <hbase_client/proxy.h>

#include <optional>

#include "handlers/session.h"
#include "proxy/listener.h"
#include "proxy/metrics.h"

namespace hbase_client::inline server {
namespace {

using internal::After;
using internal::Deadline;
using internal::Fail;
using internal::server::Descriptor;
using internal::server::Listener;
using internal::server::Peer;
using internal::server::StopSignal;
using internal::server::TlsContext;

constexpr std::size_t kMetricsConnections = 16;
/// A client that trickles gets this many stall timeouts for a whole request or reply.
constexpr int kStallsPerMessage = 10;

/// A client's connection, under the proxy's timeouts.
class ClientStream final : public internal::server::Stream {
 public:
  ClientStream(Peer& peer, const ProxyLimits& limits, const StopSignal& stop)
      : peer_(peer), limits_(limits), stop_(stop) {}

  // A call that had arrived when the proxy was stopped is the last to be served.
  std::string_view AwaitCall() override {
    if (peer_.stopped()) return {};
    const auto bytes = peer_.Receive(After(limits_.idle_timeout), &stop_);
    request_deadline_ = MessageDeadline();
    return bytes.value_or("");
  }

  std::string_view ReceiveMore() override {
    const auto bytes = peer_.Receive(std::min(After(limits_.stall_timeout), request_deadline_));
    if (!bytes) Fail(ErrorCode::kTimeout, "the request stalled");
    return *bytes;
  }

  void Send(std::string_view reply) override {
    peer_.Send(reply, limits_.stall_timeout, MessageDeadline());
    request_deadline_ = MessageDeadline();  // The next request may have begun already.
  }

 private:
  Deadline MessageDeadline() const { return After(kStallsPerMessage * limits_.stall_timeout); }

  Peer& peer_;
  const ProxyLimits& limits_;
  const StopSignal& stop_;
  Deadline request_deadline_;
};

TlsContext TlsOf(const ProxyOptions& options) {
  if (options.tls_certificate.empty() != options.tls_key.empty()) {
    Fail(ErrorCode::kInvalidArgument, "TLS needs both a certificate and its key");
  }
  if (options.tls_key.empty()) return nullptr;
  return internal::server::LoadTls(options.tls_certificate, options.tls_key);
}

}  // namespace

class Proxy::Server {
 public:
  Server(const Client& client, const ProxyOptions& options)
      : service_(client, options),
        tls_(TlsOf(options)),
        listener_({.address = options.listen,
                   .allow_remote = options.allow_remote,
                   .max_connections = options.limits.connections,
                   .serve = std::bind_front(&Server::ServeCalls, this),
                   .tick = std::bind_front(&Server::Tick, this)}) {
    if (options.metrics.empty()) return;
    metrics_.emplace(Listener::Options{.address = options.metrics,
                                       .allow_remote = options.allow_remote,
                                       .max_connections = kMetricsConnections,
                                       .serve = std::bind_front(&Server::ServeMetrics, this)});
    metrics_address_ = metrics_->address();
  }

  const std::string& address() const { return listener_.address(); }
  const std::string& metrics_address() const { return metrics_address_; }
  std::string Metrics() const { return FormatMetrics(service_, listener_); }

 private:
  void ServeCalls(Descriptor socket, const std::string& from, const StopSignal& stop) {
    std::optional<Peer> peer;
    try {
      ClientStream stream(peer.emplace(std::move(socket), tls_), service_.options.limits, stop);
      internal::server::Session session(service_, stream);
      while (session.ServeOne()) session.ReleaseMemory();
    } catch (const std::exception& error) {
      ReportEnd(from, error);
      if (peer) peer->Linger();
    }
  }

  void ServeMetrics(Descriptor socket, const std::string& from, const StopSignal& stop) const {
    try {
      internal::server::ServeMetrics(std::move(socket), stop, [this] { return Metrics(); });
    } catch (const std::exception& error) {
      ReportEnd(from, error);
    }
  }

  void ReportEnd(const std::string& from, const std::exception& error) const {
    Warn("closed the connection from " + from + ": " + error.what());
  }

  void Tick(std::uint64_t refused) {
    service_.scanners.CloseExpired();
    const ProxyLimits& limits = service_.options.limits;
    ReportExcess("connections refused", refused, "--max-connections", limits.connections);
    ReportExcess("scanners closed to make room", service_.scanners.TakeEvictions(),
                 "--max-scanners", limits.scanners);
  }

  void ReportExcess(const std::string& what, std::uint64_t count, const char* flag,
                    std::size_t limit) const {
    if (count == 0) return;
    Warn(what + ": " + std::to_string(count) + "; the limit is " + std::to_string(limit) +
         " at once (" + flag + ")");
  }

  void Warn(const std::string& message) const {
    service_.cluster->Log(LogLevel::kWarning, message);
  }

  internal::server::Service service_;
  const TlsContext tls_;
  Listener listener_;
  std::optional<Listener> metrics_;
  std::string metrics_address_;
};

Proxy::Proxy(const Client& client, const ProxyOptions& options)
    : server_(std::make_unique<Server>(client, options)) {}

Proxy::~Proxy() = default;

const std::string& Proxy::address() const { return server_->address(); }

const std::string& Proxy::metrics_address() const { return server_->metrics_address(); }

std::string Proxy::Metrics() const { return server_->Metrics(); }

}  // namespace hbase_client::inline server
