#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include <hbase_client/stats.h>
#include "base/clock.h"

namespace hbase_client::internal {

/// A histogram of call times that any thread may add to, without a lock.
class LatencyRecorder {
 public:
  void Record(Clock::duration elapsed);
  Latency Summary() const;

 private:
  /// Four slots for each power of two, from 1 microsecond to over an hour.
  std::array<std::atomic<std::uint64_t>, 128> slots_{};
  std::atomic<std::int64_t> total_micros_ = 0;
  std::atomic<std::int64_t> max_micros_ = 0;
};

}  // namespace hbase_client::internal
