#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "mover/transitions.h"

namespace hbase_client::internal {

/// The state machine of a zone move: it decides which step comes next. It does no I/O and reads no
/// clock. Its driver performs step(), and reports the result with one of the four calls below.
///
/// All durable state is in the stored map, so a new machine can resume a move at any point.
class MoveMachine {
 public:
  enum class Step {
    /// Write map() to the other map rows.
    kPublish,
    /// Replace map() with proposal() in the first map row, by compare-and-set.
    kSwap,
    /// Sleep for WaitFor(map()).
    kWait,
    /// Copy TransfersOf(map()) with all versions, and compare the copy with its source.
    kCopy,
    /// Delete the rows in garbage().
    kSweep,
    kEnd,
  };

  enum class Ending {
    kFinished,
    /// The copy failed. The zones are where they were, and take writes.
    kCancelled,
    /// Another mover changed the map first.
    kSuperseded,
    /// A step failed, and a move may be left for another machine to finish.
    kInterrupted,
  };

  /// Finishes the move that `current` is in, if any. Once the map is settled, starts the move in
  /// `begun`, if that is given. `author` must be unique to this machine.
  MoveMachine(StoredMap current, std::optional<StoredMap> begun, std::uint64_t author)
      : map_(std::move(current)), begun_(std::move(begun)), author_(author) {}

  /// A lease, and a margin for clocks that run at different rates.
  static std::chrono::microseconds WaitFor(const StoredMap& map) {
    return std::chrono::microseconds(map.lease) * 102 / 100;
  }

  Step step() const { return step_; }
  /// Requires Step::kEnd.
  Ending ending() const { return ending_; }
  /// The last revision that this machine read or wrote.
  const StoredMap& map() const { return map_; }
  const StoredMap& proposal() const { return proposal_; }
  const std::vector<keycodec::RowRange>& garbage() const { return garbage_; }

  void Succeeded();
  /// The step may have been done in part, or may yet take effect.
  void Failed();
  /// For kCopy: the copy differs from its source, as when a timed-out write was applied late.
  void Differed();
  /// For kSwap: the compare-and-set failed, because the first map row held `current`.
  void Superseded(const StoredMap& current);

 private:
  bool owns_attempt() const {
    return map_.phase == MovePhase::kFrozenAtOld && map_.author == author_;
  }
  void ActOnPublished();
  void Propose(StoredMap next);
  void Sweep(std::vector<keycodec::RowRange> garbage);

  StoredMap map_;
  std::optional<StoredMap> begun_;
  std::uint64_t author_;
  Step step_ = Step::kPublish;
  Ending ending_ = Ending::kFinished;
  StoredMap proposal_;
  std::vector<keycodec::RowRange> garbage_;
  int differences_ = 0;
};

}  // namespace hbase_client::internal
