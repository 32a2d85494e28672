#pragma once

#include <functional>
#include <string>

#include "handlers/service.h"
#include "proxy/listener.h"

namespace hbase_client::internal::server {

/// The counters of a proxy and its Client, in Prometheus's text format.
std::string FormatMetrics(const Service& service, const Listener& listener);

/// Answers one HTTP request, with `metrics()` if it is for /metrics.
void ServeMetrics(Stream& stream, const std::function<std::string()>& metrics);

}  // namespace hbase_client::internal::server
