#pragma once

#include <chrono>
#include <ctime>

namespace hbase_client::internal {

/// Like steady_clock, but it counts the time that the machine spends suspended.
struct LeaseClock {
  using duration = std::chrono::nanoseconds;
  using time_point = std::chrono::time_point<LeaseClock, duration>;

  static time_point now() {
    timespec time{};
    clock_gettime(CLOCK_BOOTTIME, &time);
    return time_point(std::chrono::seconds(time.tv_sec) + duration(time.tv_nsec));
  }
};

using Moment = LeaseClock::time_point;

}  // namespace hbase_client::internal
