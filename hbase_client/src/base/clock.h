#pragma once

#include <chrono>
#include <ctime>

#include <hbase_client/row.h>

namespace hbase_client::internal {

using Clock = std::chrono::steady_clock;

/// The moment by which a call must have ended, retries included.
using Deadline = Clock::time_point;

inline Deadline After(Clock::duration timeout) { return Clock::now() + timeout; }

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

/// How far apart two region servers' clocks may be, in milliseconds.
inline constexpr Timestamp kClockSlack = 5000;

inline Timestamp WallClockNow() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace hbase_client::internal
