#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include <hbase_client/row.h>
#include "base/clock.h"
#include "stamping/cluster_clock.h"

namespace hbase_client::internal {

/// Keeps one client's writes to a key in order, though HBase's timestamps are whole milliseconds
/// and a delete hides any put of its own millisecond. Keys are tracked in a fixed number of slots;
/// keys that share a slot cost each other a wait of a millisecond at most.
class KeyClock {
 public:
  using Slot = std::size_t;

  explicit KeyClock(bool remote) : cluster_(remote) {}

  ClusterClock& cluster() { return cluster_; }

  static Slot SlotOf(std::string_view key);

  /// Whether AwaitDeletes could wait, for any key.
  bool deleted_lately() const { return Clock::now() < last_hiding_until_.load(); }
  /// Waits until a full millisecond has passed since a delete of these keys was answered.
  void AwaitDeletes(std::span<const Slot> slots);
  void NoteDeletes(std::span<const Slot> slots);

  /// Returns a timestamp that is not behind the cluster's clock, and is above any returned for
  /// these keys before. The cluster's clock must have been synchronized.
  Timestamp NextStamp(std::span<const Slot> slots, Deadline deadline);
  /// The last that NextStamp gave for this key, or for one that shares its slot; 0 if none.
  Timestamp LastStamp(std::string_view key);

 private:
  static constexpr std::size_t kSlots = 8192;

  struct State {
    Clock::time_point hiding_until{};
    Timestamp last_stamp = 0;
  };

  ClusterClock cluster_;
  std::mutex mutex_;
  std::vector<State> slots_{kSlots};
  std::atomic<Clock::time_point> last_hiding_until_{};
};

}  // namespace hbase_client::internal
