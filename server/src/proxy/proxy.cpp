#include <hbase_client/proxy.h>

#include "handlers/session.h"
#include "proxy/listener.h"
#include "proxy/metrics.h"

namespace hbase_client::inline server {
namespace {

using internal::server::Listener;
using internal::server::Stream;

constexpr ProxyLimits kMetricsLimits{.connections = 16,
                                     .stall_timeout = std::chrono::seconds(1),
                                     .idle_timeout = std::chrono::seconds(5)};

}  // namespace

class Proxy::Server {
 public:
  Server(const Client& client, const ProxyOptions& options)
      : service_(client, options),
        listener_(Listener::Start({.address = options.listen,
                                   .allow_remote = options.allow_remote,
                                   .tls_certificate = options.tls_certificate,
                                   .tls_key = options.tls_key,
                                   .limits = options.limits,
                                   .serve = std::bind_front(&Server::ServeCalls, this),
                                   .warn = std::bind_front(&Server::Warn, this),
                                   .tick = std::bind_front(&Server::Tick, this)})) {
    if (options.metrics.empty()) return;
    metrics_ = Listener::Start({.address = options.metrics,
                                .allow_remote = options.allow_remote,
                                .limits = kMetricsLimits,
                                .serve = std::bind_front(&Server::ServeMetrics, this),
                                .warn = std::bind_front(&Server::Warn, this)});
    metrics_address_ = metrics_->address();
  }

  const std::string& address() const { return listener_->address(); }
  const std::string& metrics_address() const { return metrics_address_; }
  std::string Metrics() const { return FormatMetrics(service_, *listener_); }

 private:
  void ServeCalls(Stream& stream) {
    internal::server::Session session(service_, stream);
    while (session.ServeOne()) session.ReleaseMemory();
  }

  void ServeMetrics(Stream& stream) const {
    internal::server::ServeMetrics(stream, [this] { return Metrics(); });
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
  const std::unique_ptr<Listener> listener_;
  std::unique_ptr<Listener> metrics_;
  std::string metrics_address_;
};

Proxy::Proxy(const Client& client, const ProxyOptions& options)
    : server_(std::make_unique<Server>(client, options)) {}

Proxy::~Proxy() = default;

const std::string& Proxy::address() const { return server_->address(); }

const std::string& Proxy::metrics_address() const { return server_->metrics_address(); }

std::string Proxy::Metrics() const { return server_->Metrics(); }

}  // namespace hbase_client::inline server
