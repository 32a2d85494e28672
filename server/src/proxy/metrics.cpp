#include "proxy/metrics.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/http.hpp>
#include <boost/lexical_cast.hpp>

#include <keycodec/escape.h>
#include "base/clock.h"

namespace hbase_client::internal::server {
namespace {

namespace http = boost::beast::http;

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

void ServeMetrics(Stream& stream, const std::function<std::string()>& metrics) {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(64 << 10);
  const Deadline deadline = After(std::chrono::seconds(10));
  boost::beast::error_code error = http::error::need_more;
  for (std::string unread; error == http::error::need_more && Clock::now() < deadline;) {
    // Each part is awaited as a new call is, so that half a request does not delay the stop.
    const std::string_view more = stream.AwaitCall();
    if (more.empty()) return;
    unread += more;
    unread.erase(0, parser.put(boost::asio::buffer(unread), error));
  }
  const std::string_view target = parser.get().target();
  const bool found = !error && parser.get().method() == http::verb::get &&
                     target.substr(0, target.find('?')) == "/metrics";
  http::response<http::string_body> response(found ? http::status::ok : http::status::not_found, 11,
                                             found ? metrics() : "GET /metrics\n");
  if (error) response.result(http::status::bad_request);
  response.set(http::field::content_type, "text/plain; version=0.0.4; charset=utf-8");
  response.keep_alive(false);
  response.prepare_payload();
  stream.Send(boost::lexical_cast<std::string>(response));
}

}  // namespace hbase_client::internal::server
