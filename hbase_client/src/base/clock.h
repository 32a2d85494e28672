#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include <hbase_client/row.h>

namespace hbase_client::internal {

/// The clock for all deadlines, leases and sleeps. It is steady, and it keeps counting while the
/// machine is suspended, so that a lease expires on time.
struct Clock {
  using duration = std::chrono::nanoseconds;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<Clock>;
  static constexpr bool is_steady = true;

  static time_point now();
};

/// The moment by which a call must have ended, retries included.
using Deadline = Clock::time_point;

inline Deadline After(Clock::duration timeout) { return Clock::now() + timeout; }

/// For a step that must leave time for the next: half of what is left, and no more than `most`.
Deadline HalfwayTo(Deadline deadline, Clock::duration most = Clock::duration::max());

/// The source of the system's time. A test replaces it with one that it advances by hand.
class TimeSource {
 public:
  virtual ~TimeSource() = default;

  virtual Clock::time_point Now();
  /// Since 1970.
  virtual Clock::duration WallTime();
  virtual void SleepUntil(Deadline deadline);
  /// As the condition variable's own wait, which may return early.
  virtual void WaitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                         Deadline deadline);
};

/// The current source. The process reads the time from it, and uses it for every wait but I/O.
TimeSource& Time();
/// Null restores the system's source. No client may be in use during the call.
void SetTimeSource(TimeSource* source);

/// Waits until `done()` or the deadline, and returns `done()`.
template <typename Done>
bool WaitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
               Deadline deadline, const Done& done) {
  while (!done()) {
    if (Clock::now() >= deadline) return false;
    Time().WaitUntil(signal, lock, deadline);
  }
  return true;
}

/// How far apart two region servers' clocks may be, in milliseconds.
inline constexpr Timestamp kClockSlack = 5000;

inline Timestamp WallClockNow() { return Time().WallTime() / std::chrono::milliseconds(1); }

}  // namespace hbase_client::internal
