#include "base/clock.h"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <thread>

namespace hbase_client::internal {
namespace {

std::atomic<TimeSource*> replacement = nullptr;

}  // namespace

Clock::time_point Clock::now() { return Time().Now(); }

Deadline HalfwayTo(Deadline deadline, Clock::duration most) {
  return After(std::min(most, (deadline - Clock::now()) / 2));
}

Clock::time_point TimeSource::Now() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return Clock::time_point(std::chrono::seconds(time.tv_sec) + Clock::duration(time.tv_nsec));
}

Clock::duration TimeSource::WallTime() {
  return std::chrono::system_clock::now().time_since_epoch();
}

void TimeSource::SleepUntil(Deadline deadline) { std::this_thread::sleep_for(deadline - Now()); }

void TimeSource::WaitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                           Deadline deadline) {
  // The cap keeps a deadline that is far away from overflowing.
  signal.wait_for(lock, std::min<Clock::duration>(deadline - Now(), std::chrono::hours(24)));
}

TimeSource& Time() {
  // It is never destroyed, so a client in a static variable can use it to the end.
  static auto* const system = new TimeSource();
  TimeSource* source = replacement;
  return source != nullptr ? *source : *system;
}

void SetTimeSource(TimeSource* source) { replacement = source; }

}  // namespace hbase_client::internal
