#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

#include "base/clock.h"

namespace hbase_client::internal::server {

class CallMemory;

/// The memory that the calls in flight share. When it is used up, one call at a time may exceed the
/// limit, so that calls which each hold a part can't deadlock.
class MemoryPool {
 public:
  MemoryPool(std::size_t size, Clock::duration timeout) : size_(size), timeout_(timeout) {}

 private:
  friend class CallMemory;

  const std::size_t size_;
  const Clock::duration timeout_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::size_t lent_ = 0;
  const CallMemory* overdrawn_by_ = nullptr;
};

/// What one connection's current call holds. A small call never touches the pool, and so never
/// waits for a large one.
class CallMemory {
 public:
  explicit CallMemory(MemoryPool& pool) : pool_(pool) {}
  ~CallMemory() { Reset(); }
  CallMemory(const CallMemory&) = delete;
  CallMemory& operator=(const CallMemory&) = delete;

  /// Waits for room. Throws kUnavailable if none comes.
  void Take(std::size_t bytes) {
    used_ += bytes;
    if (used_ > kStep + borrowed_) Borrow();
  }
  void Reset();

  std::size_t used() const { return used_; }

 private:
  static constexpr std::size_t kStep = 512 << 10;

  void Borrow();

  MemoryPool& pool_;
  std::size_t used_ = 0;
  std::size_t borrowed_ = 0;
};

}  // namespace hbase_client::internal::server
