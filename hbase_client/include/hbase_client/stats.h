#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace hbase_client {

/// Call latencies since the client was created. Percentiles are accurate to within 25%.
struct Latency {
  std::uint64_t calls = 0;
  std::chrono::microseconds total{};
  std::chrono::microseconds p50{};
  std::chrono::microseconds p99{};
  std::chrono::microseconds max{};
};

struct GatewayStats {
  /// Without any credentials.
  std::string address{};
  /// False while the client is backing off from it.
  bool available = true;
  std::uint64_t open_connections = 0;
  std::uint64_t connections_made = 0;
  std::uint64_t failures = 0;
  std::uint64_t retries = 0;
  Latency latency{};
};

struct BucketStats {
  std::string table{};
  std::uint32_t bucket = 0;
  /// Stored rows, as HBase returned or confirmed them.
  std::uint64_t rows_read = 0;
  std::uint64_t rows_written = 0;
  /// Of the calls that touched the bucket.
  Latency latency{};
};

struct Stats {
  std::vector<GatewayStats> gateways{};
  /// The buckets that have been used.
  std::vector<BucketStats> buckets{};
};

}  // namespace hbase_client
