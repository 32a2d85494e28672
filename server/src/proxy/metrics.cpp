#include "proxy/metrics.h"

#include <boost/algorithm/string/replace.hpp>

#include <keycodec/escape.h>

namespace hbase_client::internal::server {
namespace {

constexpr auto kPatience = std::chrono::seconds(5);
constexpr std::size_t kLongestRequest = 16 << 10;

/// Escape leaves only printable UTF-8, in which Prometheus wants two characters escaped.
std::string Label(std::string_view name, std::string_view value) {
  std::string text = keycodec::Escape(value);
  boost::replace_all(text, "\\", "\\\\");
  boost::replace_all(text, "\"", "\\\"");
  return std::string(name) + "=\"" + text + "\"";
}

std::string Seconds(std::chrono::microseconds time) { return std::to_string(time.count()) + "e-6"; }

/// Gathers samples, and prints those of each metric together.
class Exposition {
 public:
  void Counter(const std::string& name, std::string_view help, const std::string& labels,
               std::uint64_t value) {
    Add(name, "counter", help) += Sample(name, labels, std::to_string(value));
  }

  void Gauge(const std::string& name, std::string_view help, const std::string& labels,
             std::uint64_t value) {
    Add(name, "gauge", help) += Sample(name, labels, std::to_string(value));
  }

  void Summary(const std::string& name, std::string_view help, const std::string& labels,
               const Latency& latency) {
    Add(name, "summary", help) +=
        Sample(name, labels + ",quantile=\"0.5\"", Seconds(latency.p50)) +
        Sample(name, labels + ",quantile=\"0.99\"", Seconds(latency.p99)) +
        Sample(name + "_sum", labels, Seconds(latency.total)) +
        Sample(name + "_count", labels, std::to_string(latency.calls));
  }

  std::string Text() const {
    std::string text;
    for (const auto& [name, lines] : metrics_) text += lines;
    return text;
  }

 private:
  static std::string Sample(const std::string& name, const std::string& labels,
                            const std::string& value) {
    return name + (labels.empty() ? "" : "{" + labels + "}") + " " + value + "\n";
  }

  std::string& Add(const std::string& name, std::string_view type, std::string_view help) {
    std::string& lines = metrics_[name];
    if (lines.empty()) {
      lines.append("# HELP " + name + " ").append(help).append("\n");
      lines.append("# TYPE " + name + " ").append(type).append("\n");
    }
    return lines;
  }

  std::map<std::string, std::string> metrics_;
};

void AddClient(Exposition& out, const Stats& stats) {
  for (const BucketStats& bucket : stats.buckets) {
    const std::string labels =
        Label("table", bucket.table) + "," + Label("bucket", std::to_string(bucket.bucket));
    out.Counter("hbsalt_bucket_rows_read_total", "Stored rows read.", labels, bucket.rows_read);
    out.Counter("hbsalt_bucket_rows_written_total", "Stored rows written.", labels,
                bucket.rows_written);
  }
  for (const GatewayStats& gateway : stats.gateways) {
    const std::string labels = Label("gateway", gateway.address);
    out.Gauge("hbsalt_gateway_available", "0 while backing off from the gateway.", labels,
              gateway.available ? 1 : 0);
    out.Gauge("hbsalt_gateway_connections", "Open connections to the gateway.", labels,
              gateway.open_connections);
    out.Counter("hbsalt_gateway_failures_total", "Failures at the gateway.", labels,
                gateway.failures);
    out.Counter("hbsalt_gateway_retries_total", "Calls tried again.", labels, gateway.retries);
    out.Summary("hbsalt_gateway_call_seconds", "Calls to the gateway.", labels, gateway.latency);
  }
}

std::string Response(std::string_view status, const std::string& body) {
  return "HTTP/1.1 " + std::string(status) +
         "\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\nContent-Length: " +
         std::to_string(body.size()) + "\r\nConnection: close\r\n\r\n" + body;
}

}  // namespace

std::string FormatMetrics(const Service& service, const Listener& listener) {
  Exposition out;
  out.Gauge("hbsalt_proxy_connections", "Open connections from clients.", "",
            listener.open_connections());
  out.Counter("hbsalt_proxy_connections_refused_total", "Connections beyond the limit.", "",
              listener.refused_connections());
  out.Gauge("hbsalt_proxy_scanners", "Open scanners.", "", service.scanners.size());
  for (const auto& [name, method] : service.methods) {
    const Latency latency = method.latency.Summary();
    if (latency.calls == 0 && method.failures == 0) continue;
    const std::string labels = Label("method", name);
    out.Summary("hbsalt_proxy_call_seconds", "Calls from clients.", labels, latency);
    out.Counter("hbsalt_proxy_call_failures_total", "Calls that failed.", labels, method.failures);
  }
  AddClient(out, service.cluster->stats());
  return out.Text();
}

void ServeMetrics(Descriptor socket, const StopSignal& stop,
                  const std::function<std::string()>& metrics) {
  Peer peer(std::move(socket), nullptr);
  const Deadline deadline = After(kPatience);
  std::string request;
  while (request.find("\r\n\r\n") == std::string::npos) {
    const std::string_view more = peer.Receive(deadline, &stop).value_or("");
    if (more.empty() || request.size() > kLongestRequest) return;
    request += more;
  }
  const bool found = request.starts_with("GET /metrics ") || request.starts_with("GET /metrics?");
  peer.Send(found ? Response("200 OK", metrics()) : Response("404 Not Found", "GET /metrics\n"),
            kPatience, After(kPatience));
}

}  // namespace hbase_client::internal::server
