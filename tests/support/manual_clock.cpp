#include "tests/support/manual_clock.h"

#include <algorithm>
#include <thread>

namespace hbase_client::test {

void ManualClock::AdvanceTo(Clock::time_point time) {
  std::unique_lock lock(mutex_);
  now_ = std::max(now_.load(), time);
  // A waiter may be listed and not yet waiting, so it is signalled until it has gone.
  const auto is_due = [this](const Waiter& waiter) { return waiter.deadline <= now_.load(); };
  for (auto due = waiters_.end();
       (due = std::ranges::find_if(waiters_, is_due)) != waiters_.end();) {
    due->signal->notify_all();
    lock.unlock();
    std::this_thread::yield();
    lock.lock();
  }
}

void ManualClock::AwaitWaiters(std::size_t count) {
  std::unique_lock lock(mutex_);
  waiter_came_.wait(lock, [&] { return waiters_.size() >= count; });
}

// A real sleep ends a little late too.
void ManualClock::SleepUntil(internal::Deadline deadline) {
  if (deadline > Now()) AdvanceTo(deadline + std::chrono::microseconds(10));
}

void ManualClock::WaitUntil(std::condition_variable& signal, std::unique_lock<std::mutex>& lock,
                            internal::Deadline deadline) {
  if (skips_waits_) {
    lock.unlock();
    AdvanceTo(deadline);
    lock.lock();
    return;
  }
  std::unique_lock own(mutex_);
  if (deadline <= Now()) return;
  const auto waiter = waiters_.insert(waiters_.end(), {&signal, deadline});
  waiter_came_.notify_all();
  own.unlock();
  signal.wait(lock);  // NOLINT(bugprone-spuriously-wake-up-functions): the caller loops.
  own.lock();
  waiters_.erase(waiter);
}

}  // namespace hbase_client::test
