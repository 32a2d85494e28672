#include "serving/memory_pool.h"

#include <utility>

#include "base/errors.h"

namespace hbase_client::internal::server {

void CallMemory::Borrow() {
  const std::size_t more = used_ - borrowed_;
  std::unique_lock lock(pool_.mutex_);
  const auto fits = [&] { return pool_.lent_ + more <= pool_.size_; };
  const auto may_go_on = [&] {
    return fits() || pool_.overdrawn_by_ == nullptr || pool_.overdrawn_by_ == this;
  };
  if (!WaitUntil(pool_.returned_, lock, After(pool_.timeout_), may_go_on)) {
    Fail(ErrorCode::kUnavailable, "other large calls hold all of the proxy's memory; try again");
  }
  if (!fits()) pool_.overdrawn_by_ = this;
  pool_.lent_ += more;
  borrowed_ += more;
}

void CallMemory::Reset() {
  used_ = 0;
  if (borrowed_ == 0) return;
  const std::scoped_lock lock(pool_.mutex_);
  pool_.lent_ -= std::exchange(borrowed_, 0);
  if (pool_.overdrawn_by_ == this) pool_.overdrawn_by_ = nullptr;
  pool_.returned_.notify_all();
}

}  // namespace hbase_client::internal::server
