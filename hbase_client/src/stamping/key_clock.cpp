#include "stamping/key_clock.h"

#include <algorithm>

#include "base/errors.h"

namespace hbase_client::internal {

using std::chrono::milliseconds;

KeyClock::Slot KeyClock::SlotOf(std::string_view key) {
  return std::hash<std::string_view>{}(key) % kSlots;
}

void KeyClock::AwaitDeletes(std::span<const Slot> slots) {
  Clock::time_point until{};
  {
    const std::scoped_lock lock(mutex_);
    for (const Slot slot : slots) until = std::max(until, slots_[slot].hiding_until);
  }
  Time().SleepUntil(until);
}

void KeyClock::NoteDeletes(std::span<const Slot> slots) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point until = After(milliseconds(1));
  for (const Slot slot : slots) slots_[slot].hiding_until = until;
  last_hiding_until_ = until;
}

Timestamp KeyClock::NextStamp(std::span<const Slot> slots, Deadline deadline) {
  std::unique_lock lock(mutex_);
  const Timestamp now = cluster_.Latest();
  Timestamp stamp = now;
  for (const Slot slot : slots) stamp = std::max(stamp, slots_[slot].last_stamp + 1);
  if (const milliseconds wait(stamp - now); wait > milliseconds(1) && After(wait) > deadline) {
    Fail(ErrorCode::kTimeout, "the cluster's clock is " + std::to_string(wait.count()) +
                                  " ms behind the last timestamp that the client gave out");
  }
  for (const Slot slot : slots) slots_[slot].last_stamp = stamp;
  lock.unlock();
  if (stamp > now) cluster_.AwaitLatest(stamp);
  return stamp;
}

Timestamp KeyClock::LastStamp(std::string_view key) {
  const std::scoped_lock lock(mutex_);
  return slots_[SlotOf(key)].last_stamp;
}

}  // namespace hbase_client::internal
