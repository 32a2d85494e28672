#include "directory/map_cache.h"

#include <algorithm>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;

/// However long the lease, a table that was dropped and created again is noticed this soon.
constexpr LeaseClock::duration kLongestPeriod = 750ms;
/// The time that a copy gets to answer. It doubles when all three have failed.
constexpr Clock::duration kLeastPatience = 250ms;
constexpr Clock::duration kMostPatience = 1min;
/// A client that is closing waits for a renewal in the background, so that gets no more than this.
constexpr auto kBackgroundPatience = 1s;
constexpr auto kPauseAfterFailure = 10ms;

/// Whether another copy, or another try, would fail in the same way.
bool IsFinal(const ErrorDetails& failure) {
  using enum ErrorCode;
  const ErrorCode code = failure.code;
  return code != kTimeout && code != kUnavailable && code != kConnection && code != kServer;
}

}  // namespace

template <typename Done>
void MapCache::RenewUntil(Lock& lock, Deadline deadline, Done done) {
  while (!done()) {
    if (Clock::now() >= deadline) {
      ErrorDetails failure = failure_.value_or(
          ErrorDetails{.code = ErrorCode::kTimeout, .reason = "the deadline has passed"});
      failure.reason.insert(0, "no copy of the table's map could be read: ");
      Fail(std::move(failure));
    }
    if (renewing_) {
      renewal_ended_.wait_until(lock, deadline);
    } else if (failure_ && LeaseClock::now() < due_) {
      renewal_ended_.wait_for(lock, kPauseAfterFailure);
    } else {
      Renew(lock, deadline);
      if (failure_ && IsFinal(*failure_)) Fail(*failure_);
    }
  }
}

MapCache::MapCache(MapStore store, Deadline deadline)
    : store_(std::move(store)), patience_(kLeastPatience) {
  try {
    first_ = Renewed({}, deadline).routes;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTableDisabled) throw;
  }
}

std::shared_ptr<const Routes> MapCache::last() const {
  const std::scoped_lock lock(mutex_);
  return leases_.newest().routes;
}

void MapCache::VerifyKey(std::string_view key) const {
  if (first_ && first_->map().Find(key) != nullptr) {
    first_->codec().CheckKey(key);
  } else if (const std::shared_ptr<const Routes> routes = last()) {
    routes->codec().CheckKey(key);
  }
}

Lease MapCache::Current(Deadline deadline) {
  const Moment asked = LeaseClock::now();
  const std::uint64_t epoch = store_.table()->schema_epoch();
  Lock lock(mutex_);
  RenewUntil(lock, deadline, [&] {
    return leases_.newest().Covers(asked) && asked < overdue_ && schema_epoch_ >= epoch;
  });
  if (asked >= due_ && !renewing_ && !std::exchange(queued_, true)) {
    store_.table()->executor().Post([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->RenewInBackground();
    });
  }
  return leases_.newest();
}

Lease MapCache::Renewed(LeaseClock::duration age, Deadline deadline) {
  const Moment since = LeaseClock::now() - age;
  Lock lock(mutex_);
  RenewUntil(lock, deadline, [&] {
    const Lease& newest = leases_.newest();
    return newest.routes && newest.until >= since + newest.routes->lease();
  });
  return leases_.newest();
}

bool MapCache::Confirms(Moment replied, const RouteTest& test, Deadline deadline) {
  Leases::Verdict verdict{};
  Lock lock(mutex_);
  RenewUntil(lock, deadline, [&] {
    verdict = leases_.Judge(replied, test);
    return verdict != Leases::Verdict::kRenew;
  });
  return verdict == Leases::Verdict::kGood;
}

void MapCache::RenewInBackground() {
  Lock lock(mutex_);
  queued_ = false;
  if (!renewing_ && LeaseClock::now() >= due_) Renew(lock, After(kBackgroundPatience));
}

/// Asks one copy, with `lock` released meanwhile.
void MapCache::Renew(Lock& lock, Deadline deadline) {
  renewing_ = true;
  lock.unlock();
  const std::uint64_t epoch = store_.table()->schema_epoch();
  const Moment sent = LeaseClock::now();
  std::shared_ptr<const Routes> routes;
  std::optional<ErrorDetails> failure;
  try {
    routes = ReadRoutes(std::min(deadline, After(patience_)));
  } catch (const Error& error) {
    failure = error.details();
  } catch (const std::exception& error) {
    failure = {.reason = error.what()};
  }
  const Moment ended = LeaseClock::now();
  lock.lock();

  if (routes) {
    leases_.Renewed(sent, std::move(routes));
    failures_ = 0;
    patience_ = std::max<Clock::duration>(kLeastPatience, 4 * (ended - sent));
  } else {
    copy_ = (copy_ + 1) % MapStore::kCopies;
    if (++failures_ % MapStore::kCopies == 0) patience_ = std::min(2 * patience_, kMostPatience);
    if (IsFinal(*failure)) leases_.Revoke();
  }
  // A call leaves with half a lease in hand, so only a slower one can be overtaken by a move.
  const Lease& newest = leases_.newest();
  const auto period = newest.routes
                          ? std::min<LeaseClock::duration>(
                                LeaseClock::duration(newest.routes->lease()) / 4, kLongestPeriod)
                          : kLongestPeriod;
  due_ = failure ? ended + kPauseAfterFailure : sent + period;
  overdue_ = (failure ? ended : sent) + 2 * period;
  failure_ = std::move(failure);
  schema_epoch_ = epoch;
  renewing_ = false;
  renewal_ended_.notify_all();
}

/// A copy that is missing or damaged is no worse than one that is offline, unless all three are.
std::shared_ptr<const Routes> MapCache::ReadRoutes(Deadline deadline) {
  const std::uint32_t unusable_before = std::exchange(unusable_, 0);
  std::optional<std::string> bytes = store_.ReadCopy(copy_, deadline);
  try {
    if (!bytes) store_.FailWithoutMap();
    if (!last_read_ || *bytes != last_bytes_) {
      last_read_ = std::make_shared<const Routes>(store_.Parse(*bytes));
      last_bytes_ = *std::move(bytes);
    }
    return last_read_;
  } catch (const CodecMismatchError& error) {
    unusable_ = unusable_before + 1;
    if (unusable_ >= MapStore::kCopies) throw;
    Fail(ErrorCode::kUnavailable, error.details().reason);
  }
}

}  // namespace hbase_client::internal
