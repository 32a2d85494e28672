#include "routing/router.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "encoding/encoded_table.h"
#include "routing/route.h"
#include "salt/salted_table.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;
using namespace std::chrono_literals;

/// How often a table in use has its descriptor read. A map is read at least as often.
constexpr Clock::duration kLayoutPeriod = 1s;
/// Short, because a client that is closing waits for any background renewal.
constexpr auto kBackgroundTimeout = 1s;
constexpr auto kPauseAfterFailure = 10ms;

}  // namespace

template <typename Done>
void Router::RenewUntil(Lock& lock, Deadline deadline, Done done) {
  if (done()) return;
  const Clock::time_point asked = Clock::now();
  do {
    // The callers who waited for one renewal share its final failure.
    const bool is_final = failure_ && !failure_->retry && failure_->began >= asked;
    if (is_final && (!IsTransient(failure_->details.code) || Clock::now() >= deadline))
      Fail(failure_->details);
    if (Clock::now() >= deadline) {
      if (failure_ && failure_->retry) Fail(failure_->details);
      Fail(ErrorCode::kTimeout, "the table's codec could not be checked within the deadline");
    }
    if (renewing_) {
      Time().WaitUntil(renewal_ended_, lock, deadline);
    } else if (failure_ && failure_->retry && Clock::now() < due_) {
      Time().WaitUntil(renewal_ended_, lock, due_);
    } else {
      Renew(lock, deadline);
      if (failure_ && !failure_->retry) Fail(failure_->details);
    }
  } while (!done());
}

Router::Router(std::shared_ptr<StoredTable> stored, std::shared_ptr<KeyClock> clock,
               std::optional<Codec> given, Deadline deadline)
    : stored_(std::move(stored)), clock_(std::move(clock)), layouts_(stored_, std::move(given)) {
  try {
    AcquireFreshMap({}, deadline);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTableDisabled || !lease_.route) throw;
  }
}

std::shared_ptr<const Route> Router::last() const {
  stored_->fork_guard().Check();
  const std::scoped_lock lock(mutex_);
  return lease_.route;
}

Lease Router::Acquire(Deadline deadline) {
  stored_->fork_guard().Check();
  const Clock::time_point asked = Clock::now();
  const std::uint64_t epoch = stored_->schema_epoch();
  Lock lock(mutex_);
  RenewUntil(lock, deadline,
             [&] { return lease_.Covers(asked) && asked < overdue_ && schema_epoch_ >= epoch; });
  if (asked >= due_ && !renewing_ && !queued_) QueueRenewal();
  return lease_;
}

Lease Router::AcquireFreshMap(Clock::duration age, Deadline deadline) {
  stored_->fork_guard().Check();
  const Clock::time_point since = Clock::now() - age;
  Lock lock(mutex_);
  RenewUntil(lock, deadline,
             [&] { return lease_.Covers(since) && (!lease_.route->map || map_sent_ >= since); });
  return lease_;
}

RouteCheck Router::Confirm(const Lease& used, const MapTest& test, Deadline deadline) {
  const Clock::time_point replied = Clock::now();
  if (used.Covers(replied)) return RouteCheck::kGood;
  Lock lock(mutex_);
  RenewUntil(lock, deadline, [&] { return lease_.Covers(replied); });
  const Lease newest = lease_;
  lock.unlock();
  return CheckRoute(used, newest, replied, test);
}

void Router::QueueRenewal() {
  try {
    stored_->executor().Post([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->RenewInBackground();
    });
    queued_ = true;
  } catch (const std::system_error&) {
    due_ = lease_.until();  // No thread could start, so a caller renews the lease at expiry.
  }
}

void Router::RenewInBackground() {
  Lock lock(mutex_);
  queued_ = false;
  if (!renewing_ && Clock::now() >= due_) Renew(lock, After(kBackgroundTimeout));
}

/// Reads the descriptor if that is due, and one map row, with `lock` released meanwhile.
void Router::Renew(Lock& lock, Deadline deadline) {
  renewing_ = true;
  lock.unlock();
  const std::uint64_t epoch = stored_->schema_epoch();
  const Clock::time_point began = Clock::now();
  std::optional<Failure> failure;
  bool layout_is_good = false;
  try {
    if (epoch != schema_epoch_ || began >= layout_.sent + kLayoutPeriod || !layout_.layout)
      ReadLayout(epoch != schema_epoch_, deadline);
    layout_is_good = true;
    if (maps_) map_ = maps_->Read(deadline);
  } catch (const Error& error) {
    failure = {.details = error.details(), .began = began};
  } catch (const std::exception& error) {
    failure = {.details = {.reason = error.what()}, .began = began};
  }
  if (failure && !IsTransient(failure->details.code) &&
      failure->details.code != ErrorCode::kServer) {
    // The table is gone, disabled or without a map, so nothing that was read before still holds.
    layout_.sent = map_.sent = {};
  } else if (failure && layout_is_good) {
    failure->retry = true;
    failure->details.reason.insert(0, "no copy of the table's map could be read: ");
  }
  Lease lease{.route = RouteAsRead(), .layout_until = layout_.sent + kLayoutLease};
  Clock::time_point due = layout_.sent + kLayoutPeriod;
  Clock::time_point overdue = Clock::time_point::max();
  if (maps_) {
    const Clock::duration length = map_.map ? map_.map->lease() : 0ms;
    lease.map_until = map_.sent == Clock::time_point() ? Clock::time_point() : map_.sent + length;
    due = std::min(due, map_.sent + length / 4);
    // A call starts with at least half a lease left, so only a slower call can race with a move.
    overdue = (failure ? Clock::now() : map_.sent) + length / 2;
  }

  lock.lock();
  lease_ = std::move(lease);
  map_sent_ = map_.sent;
  due_ = failure ? Clock::now() + kPauseAfterFailure : due;
  overdue_ = overdue;
  if (layout_is_good) schema_epoch_ = epoch;
  failure_ = std::move(failure);
  renewing_ = false;
  renewal_ended_.notify_all();
}

void Router::ReadLayout(bool suspected, Deadline deadline) {
  const LayoutReader::Reading before = std::exchange(layout_, layouts_.Read(suspected, deadline));
  const Codec& codec = layout_.layout->codec;
  // Once the layout's lease lapses, the table may have been restored or replaced: distrust the map.
  if (layout_.sent >= before.sent + kLayoutLease) map_.sent = {};
  if (!before.layout || before.layout->codec != codec) {
    map_ = {};
    maps_.reset();
    if (codec.kind() == Codec::Kind::kDirectory) maps_.emplace(MapStore(stored_, codec));
  }
  if (!layout_.enabled) Fail(ErrorCode::kTableDisabled, "the table is disabled");
}

std::shared_ptr<const Route> Router::RouteAsRead() const {
  const std::shared_ptr<const Layout>& layout = layout_.layout;
  const std::shared_ptr<const Route>& last = lease_.route;
  if (!layout || (last && &last->layout() == layout.get() && last->map == map_.map)) return last;
  const Codec& codec = map_.map ? map_.map->codec() : layout->codec;
  Route route{.rules = RequestRules(layout, codec, stored_->settings().max_cell_size),
              .map = map_.map};
  if (codec.kind() == Codec::Kind::kSalt) {
    route.table = std::make_unique<SaltedTable>(stored_, layout, clock_);
  } else {
    route.table = std::make_unique<EncodedTable>(stored_, codec);
  }
  return std::make_shared<const Route>(std::move(route));
}

bool Route::SameTable(const Route& other) const {
  return layout().marker == other.layout().marker &&
         (!map || (other.map && map->table_id() == other.map->table_id()));
}

RouteCheck CheckRoute(const Lease& used, const Lease& newest, Clock::time_point moment,
                      const MapTest& test) {
  const Route& now = *newest.route;
  if (!used.route->SameTable(now)) return RouteCheck::kTableChanged;
  if (!now.map || now.map == used.route->map || test(*now.map)) return RouteCheck::kGood;
  // A mover waits out the lease that the call was sent under. A snapshot restore does not.
  const bool honoured =
      moment < used.map_until && now.map->revision() > used.route->map->revision();
  return honoured ? RouteCheck::kGood : RouteCheck::kZoneMoved;
}

}  // namespace hbase_client::internal
