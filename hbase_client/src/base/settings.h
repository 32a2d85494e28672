#pragma once

#include <chrono>
#include <cstddef>

namespace hbase_client::internal {

/// The settings of a URL that apply to the layers above the Backend.
struct Settings {
  /// `timeout`: the deadline of a call, or of a scan's page.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  /// `connections`: the most that are open at once, over all gateways.
  std::size_t connections = 16;
  /// `timestamps=client`.
  bool client_timestamps = false;
  /// `scan_memory`: what one scan may hold in pages.
  std::size_t scan_memory = 64 << 20;
  /// `max_cell_size`: the cluster's hbase.client.keyvalue.maxsize.
  std::size_t max_cell_size = 10 << 20;
};

}  // namespace hbase_client::internal
