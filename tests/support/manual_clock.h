#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <mutex>

#include "base/clock.h"

namespace hbase_client::test {

/// While it exists, the library's time stands still until the test moves it. A sleep moves it at
/// once. Make it before any client, so that it outlives them.
class ManualClock final : public internal::TimeSource {
 public:
  using Clock = internal::Clock;

  ManualClock() { internal::SetTimeSource(this); }
  ~ManualClock() override { internal::SetTimeSource(nullptr); }

  /// Returns once every thread whose wait has thereby ended has woken.
  void Advance(Clock::duration time) { AdvanceTo(Now() + time); }
  /// Returns once `count` threads are in a timed wait.
  void AwaitWaiters(std::size_t count);
  /// Whether a timed wait moves the clock as a sleep does. That suits a test with one thread.
  void set_skips_waits(bool skips) { skips_waits_ = skips; }

  Clock::time_point Now() override { return now_; }
  Clock::duration WallTime() override { return Now().time_since_epoch() + wall_offset_; }
  void SleepUntil(internal::Deadline deadline) override;
  void WaitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                 internal::Deadline deadline) override;

 private:
  struct Waiter {
    std::condition_variable* signal;
    internal::Deadline deadline;
  };

  void AdvanceTo(Clock::time_point time);

  std::atomic<Clock::time_point> now_ = TimeSource::Now();
  const Clock::duration wall_offset_ = TimeSource::WallTime() - now_.load().time_since_epoch();
  std::atomic<bool> skips_waits_ = false;
  std::mutex mutex_;
  std::condition_variable waiter_came_;
  std::list<Waiter> waiters_;
};

struct ManualClockHolder {
  ManualClock clock;
};

/// A fixture for tests with one thread, under a clock that outlives the fixture's clients.
template <typename Fixture>
// NOLINTNEXTLINE(misc-multiple-inheritance): only a base is constructed before another base.
class WithManualClock : protected ManualClockHolder, public Fixture {
 protected:
  WithManualClock() { clock.set_skips_waits(true); }
};

}  // namespace hbase_client::test
