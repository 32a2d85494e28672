#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <hbase_client/row.h>

namespace hbase_client::inline tools {

/// Where in a table's key space writes fell, as time went on.
struct HeatMap {
  /// A period of time. All windows hold about the same number of writes.
  struct Window {
    /// The number of writes in each band.
    std::vector<std::uint32_t> writes{};
    /// The share that the busiest server took.
    double busiest = 0;
    /// The time of its first write, if `timed`.
    Timestamp start = 0;
  };

  /// The spec of the codec under which the keys are stored.
  std::string codec{};
  /// The stored key at which each band begins, rising. Bands are the codec's buckets or, if it has
  /// none, hold equal numbers of rows.
  std::vector<std::string> bands{};
  /// Oldest first.
  std::vector<Window> windows{};
  /// False if only the order of the writes is known.
  bool timed = false;
};

}  // namespace hbase_client::inline tools
