#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>

#include "directory/map_reader.h"
#include "routing/layout_reader.h"
#include "routing/route.h"
#include "stamping/key_clock.h"

namespace hbase_client::internal {

/// Keeps a table's Route under lease. Every call acquires a lease, is sent while that lasts, and is
/// confirmed if its reply comes later. Safe to share between threads.
///
/// It has no thread and no timer, so an idle table costs nothing. A call that finds the lease due
/// for renewal queues that on the executor; a call that finds it overdue renews it itself.
class Router : public std::enable_shared_from_this<Router> {
 public:
  /// Reads the route. A disabled table has one, but no lease. `given` is as for LayoutReader.
  Router(std::shared_ptr<StoredTable> stored, std::shared_ptr<KeyClock> clock,
         std::optional<keycodec::Codec> given, Deadline deadline);

  /// The route as last read. Makes no call.
  std::shared_ptr<const Route> last() const;

  /// The lease to send a call under. Seldom makes a call. Throws if the table is gone or disabled.
  Lease Acquire(Deadline deadline);
  /// A lease on a map that was read no longer than `age` ago.
  Lease AcquireFreshMap(Clock::duration age, Deadline deadline);

  /// Whether a call sent under `used` went to the right place. Call it after the reply.
  RouteCheck Confirm(const Lease& used, const MapTest& test, Deadline deadline);

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Failure {
    ErrorDetails details;
    /// Whether to retry the renewal, as when one map row is offline.
    bool retry = false;
    Clock::time_point began{};
  };

  template <typename Done>
  void RenewUntil(Lock& lock, Deadline deadline, Done done);
  void QueueRenewal();
  void RenewInBackground();
  void Renew(Lock& lock, Deadline deadline);
  void ReadLayout(bool suspected, Deadline deadline);
  std::shared_ptr<const Route> RouteAsRead() const;

  const std::shared_ptr<StoredTable> stored_;
  const std::shared_ptr<KeyClock> clock_;

  // Only the thread that is renewing uses these.
  LayoutReader layouts_;
  LayoutReader::Reading layout_;
  std::optional<MapReader> maps_;
  MapReader::Reading map_;

  // These change only under the lock.
  Lease lease_;
  Clock::time_point map_sent_;
  /// When a background renewal is due, and when calls must start waiting for a renewal.
  Clock::time_point due_;
  Clock::time_point overdue_;
  std::uint64_t schema_epoch_ = 0;
  std::optional<Failure> failure_;

  mutable std::mutex mutex_;
  std::condition_variable renewal_ended_;
  bool queued_ = false;
  bool renewing_ = false;
};

}  // namespace hbase_client::internal
