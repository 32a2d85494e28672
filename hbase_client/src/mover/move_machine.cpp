#include "mover/move_machine.h"

#include <utility>

namespace hbase_client::internal {
namespace {

constexpr int kMaxDifferences = 3;

}  // namespace

void MoveMachine::Succeeded() {
  switch (step_) {
    case Step::kSwap:
      map_ = std::move(proposal_);
      step_ = Step::kPublish;
      break;
    case Step::kPublish:
      ActOnPublished();
      break;
    case Step::kWait:
      // The lease has expired. If frozen at old, no write to the old place can still be
      // acknowledged. If frozen at new, no client can still read the old place.
      if (map_.phase == MovePhase::kFrozenAtOld) {
        step_ = Step::kCopy;
      } else {
        Propose(Thaw(map_));
      }
      break;
    case Step::kCopy:
      Propose(Switch(map_));
      break;
    case Step::kSweep:
      if (ending_ == Ending::kSuperseded) {
        step_ = Step::kEnd;
      } else {
        Propose(Settle(map_));
      }
      break;
    case Step::kEnd:
      break;
  }
}

void MoveMachine::ActOnPublished() {
  switch (map_.phase) {
    case MovePhase::kSettled:
      step_ = Step::kEnd;
      if (begun_) Propose(*std::exchange(begun_, std::nullopt));
      break;
    case MovePhase::kFrozenAtOld:
      if (owns_attempt()) {
        step_ = Step::kWait;
      } else {
        // The mover that began this attempt may still be copying, so use a new generation.
        Propose(Retry(map_));
      }
      break;
    case MovePhase::kFrozenAtNew:
      step_ = Step::kWait;
      break;
    case MovePhase::kSweeping:
      Sweep(LeftoversOf(map_));
      break;
  }
}

void MoveMachine::Failed() {
  if (owns_attempt() && step_ != Step::kSwap && ending_ != Ending::kSuperseded) {
    ending_ = Ending::kCancelled;
    Propose(Cancel(map_));
    return;
  }
  const bool called_off = ending_ == Ending::kCancelled && !map_.frozen();
  if (!called_off && ending_ != Ending::kSuperseded) ending_ = Ending::kInterrupted;
  step_ = Step::kEnd;
}

void MoveMachine::Differed() {
  if (++differences_ == kMaxDifferences) {
    Failed();
  } else {
    Propose(Retry(map_));
  }
}

void MoveMachine::Superseded(const StoredMap& current) {
  step_ = Step::kEnd;
  // Only marking the sweep as done remained, and another mover has done that.
  if (map_.phase == MovePhase::kSweeping) return;
  ending_ = Ending::kSuperseded;
  if (owns_attempt()) Sweep(AbandonedBy(map_, current));
}

void MoveMachine::Propose(StoredMap next) {
  proposal_ = std::move(next);
  proposal_.revision = map_.revision + 1;
  proposal_.author = author_;
  step_ = Step::kSwap;
}

void MoveMachine::Sweep(std::vector<keycodec::RowRange> garbage) {
  garbage_ = std::move(garbage);
  step_ = Step::kSweep;
}

}  // namespace hbase_client::internal
