#include "mover/zone_mover.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "table/misplaced_rows.h"

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using std::chrono::duration_cast;
using std::chrono::milliseconds;
using Ending = MoveMachine::Ending;
using Step = MoveMachine::Step;

/// How often a mover checks, while it copies, that no other mover has changed the map.
constexpr std::chrono::seconds kOwnershipPeriod{1};
/// Reading, writing and comparing the rows takes about this many times as long as reading them.
constexpr int kCopyCostInReads = 5;

bool Includes(const DirectoryMap& wanted, const ZoneMove& move) {
  const DirectoryMap::Entry* entry = wanted.Find(move.prefix);
  return entry != nullptr && entry->prefix == move.prefix && entry->shard == move.to;
}

/// The zones that `begun` moves, or adds to `settled`.
std::vector<ZoneMove> ChangesOf(const StoredMap& settled, const StoredMap& begun) {
  std::vector<ZoneMove> changes = MovesOf(begun);
  for (const Zone& zone : begun.zones) {
    if (zone.moving() ||
        std::ranges::binary_search(settled.zones, zone.prefix, {}, &Zone::prefix)) {
      continue;
    }
    changes.push_back({.prefix = zone.prefix, .from = zone.place.shard, .to = zone.place.shard});
  }
  std::ranges::sort(changes, {}, &ZoneMove::prefix);
  return changes;
}

}  // namespace

std::vector<ZoneMove> MovesOf(const StoredMap& map) {
  std::vector<ZoneMove> moves;
  for (const Zone& zone : map.zones) {
    // A move that was called off has only its sweep left.
    if (zone.moving() && (map.frozen() || zone.place != zone.origin)) {
      moves.push_back({.prefix = zone.prefix, .from = zone.origin.shard, .to = zone.target});
    }
  }
  return moves;
}

ZoneMover::ZoneMover(MapStore store, std::vector<wire::FamilyDescriptor> families,
                     ClusterClock& clock, Clock::duration timeout, MoveOptions options)
    : store_(std::move(store)),
      rows_(store_, std::move(families), clock, timeout),
      timeout_(timeout),
      options_(std::move(options)) {}

MoveReport ZoneMover::Apply(const DirectoryMap& wanted) {
  StoredMap current = FinishEarlierMove(&wanted);
  if (current.frozen()) return Estimate(current);
  StoredMap begun = BeginMove(current, wanted);
  std::ranges::move(ChangesOf(current, begun), std::back_inserter(report_.moves));
  if (options_.dry_run) return Estimate(begun);
  const bool changes = begun != current;
  Run(std::move(current), changes ? std::optional(std::move(begun)) : std::nullopt);
  return report_;
}

MoveReport ZoneMover::Resume() {
  StoredMap current = store_.Read(After(timeout_));
  report_.moves = MovesOf(current);
  if (options_.dry_run) return Estimate(current);
  Run(std::move(current), std::nullopt);
  return report_;
}

void ZoneMover::Truncate() {
  const StoredMap current = FinishEarlierMove(nullptr);
  Run(current, BeginTruncation(current));
  rows_.Sweep(current.table_id, GapsOf(current), Begin(MoveStage::kSweeping));
}

/// A frozen move may still have a running mover, so only a call that asks for the same move takes
/// it over: a call for `wanted`, or for a truncation if that is null. Returns a settled map, except
/// that a dry run leaves a frozen map as it is.
StoredMap ZoneMover::FinishEarlierMove(const DirectoryMap* wanted) {
  const auto asked_for = [&](const ZoneMove& move) {
    return wanted ? Includes(*wanted, move) : move.from == move.to;
  };
  StoredMap current = store_.Read(After(timeout_));
  while (current.phase != MovePhase::kSettled) {
    const std::vector<ZoneMove> moves = MovesOf(current);
    const auto other = std::ranges::find_if_not(moves, asked_for);
    if (current.frozen() && other != moves.end()) {
      Fail(ErrorCode::kUnavailable, DirectoryMap::FormatPrefix(other->prefix) +
                                        " is being moved to shard " + std::to_string(other->to) +
                                        ". Wait for that move; if it was interrupted, " +
                                        Command("resume") + " finishes it");
    }
    std::ranges::copy_if(moves, std::back_inserter(report_.moves), asked_for);
    if (options_.dry_run) return current.frozen() ? current : Settle(current);
    Run(std::move(current), std::nullopt);
    current = store_.Read(After(timeout_));
  }
  return current;
}

MoveReport ZoneMover::Estimate(const StoredMap& begun) {
  Clock::duration wait = begun.frozen() ? MoveMachine::WaitFor(begun) : Clock::duration();
  if (begun.phase == MovePhase::kFrozenAtOld) {
    const Clock::time_point start = Clock::now();
    const auto [rows, bytes] = rows_.Measure(TransfersOf(begun), Begin(MoveStage::kMeasuring));
    const Clock::duration copy_time = kCopyCostInReads * (Clock::now() - start);
    report_.rows = rows;
    report_.bytes = bytes;
    report_.copy_time = duration_cast<milliseconds>(copy_time);
    wait = 2 * wait + copy_time;
  }
  report_.writers_wait = duration_cast<milliseconds>(wait);
  return report_;
}

void ZoneMover::Run(StoredMap current, std::optional<StoredMap> begun) {
  if ((begun ? *begun : current).phase == MovePhase::kFrozenAtOld) rows_.VerifyReadable();
  frozen_since_ = Clock::now();
  MoveMachine machine(std::move(current), std::move(begun), RandomId());
  std::exception_ptr first_failure;
  while (machine.step() != Step::kEnd) {
    try {
      Perform(machine);
    } catch (...) {
      if (!first_failure) first_failure = std::current_exception();
      machine.Failed();
    }
  }
  // Make this client's handles see the new map now, rather than at their next lease renewal.
  store_.table()->ExpireSchema();
  if (machine.ending() != Ending::kFinished) FailToFinish(machine, first_failure);
}

void ZoneMover::Perform(MoveMachine& machine) {
  const bool at_old = machine.map().phase == MovePhase::kFrozenAtOld;
  switch (machine.step()) {
    case Step::kSwap:
      Swap(machine);
      return;
    case Step::kCopy:
      Copy(machine);
      return;
    case Step::kPublish:
      store_.Publish(machine.map(), timeout_);
      break;
    case Step::kWait:
      Begin(at_old ? MoveStage::kFreezing : MoveStage::kSwitching);
      Time().SleepUntil(After(MoveMachine::WaitFor(machine.map())));
      break;
    case Step::kSweep:
      rows_.Sweep(machine.map().table_id, machine.garbage(), Begin(MoveStage::kSweeping));
      break;
    case Step::kEnd:
      break;
  }
  machine.Succeeded();
}

void ZoneMover::Swap(MoveMachine& machine) {
  swapped_ = true;
  const StoredMap held = store_.Swap(machine.map(), machine.proposal(), After(timeout_));
  if (held != machine.proposal()) {
    machine.Superseded(held);
    return;
  }
  if (machine.map().frozen() && !held.frozen()) {
    report_.writers_wait += duration_cast<milliseconds>(Clock::now() - frozen_since_);
  }
  machine.Succeeded();
}

void ZoneMover::Copy(MoveMachine& machine) {
  Deadline next_check = After(kOwnershipPeriod);
  const auto while_owned = [&](MoveStage stage) {
    return [&, tell = Begin(stage)](std::uint64_t done) {
      tell(done);
      if (Clock::now() < next_check) return;
      if (store_.Read(After(timeout_)) != machine.map()) {
        Fail(ErrorCode::kUnavailable, "the map has changed");
      }
      next_check = After(kOwnershipPeriod);
    };
  };
  const Clock::time_point start = Clock::now();
  const std::vector<Transfer> transfers = TransfersOf(machine.map());
  const auto [rows, bytes] = rows_.Copy(machine.map(), while_owned(MoveStage::kCopying));
  if (auto key = rows_.Compare(transfers, while_owned(MoveStage::kComparing))) {
    difference_ = *std::move(key);
    machine.Differed();
    return;
  }
  report_.rows += rows;
  report_.bytes += bytes;
  report_.copy_time += duration_cast<milliseconds>(Clock::now() - start);
  machine.Succeeded();
}

ZoneRows::OnProgress ZoneMover::Begin(MoveStage stage) const {
  const auto tell = [this, stage](std::uint64_t rows) {
    if (options_.on_progress) options_.on_progress({.stage = stage, .rows = rows});
  };
  tell(0);
  return tell;
}

void ZoneMover::FailToFinish(const MoveMachine& machine, const std::exception_ptr& cause) const {
  ErrorDetails details{.code = ErrorCode::kUnavailable};
  if (machine.ending() == Ending::kSuperseded) {
    details.reason = "another mover has changed the map, so this one has stopped; " +
                     Command("show") + " says where the zones are";
    Fail(std::move(details));
  }
  try {
    if (cause) std::rethrow_exception(cause);
    details.reason = "the copy kept differing from its source, last at " +
                     keycodec::Quote(difference_) + ": something writes there without the map";
  } catch (const Error& error) {
    details = error.details();
    // The uncertain write was the mover's own, so don't report an unknown outcome to the caller.
    if (error.may_have_applied()) details.code = ErrorCode::kUnavailable;
  }
  const bool settled = machine.map().phase == MovePhase::kSettled;
  if (machine.ending() == Ending::kCancelled) {
    details.reason += ". The move was called off, and the zones are where they were";
    if (!settled) details.reason += "; " + Command("resume") + " tidies up";
  } else if ((swapped_ || !settled) && details.code != ErrorCode::kCodecMismatch) {
    details.reason += ". The move is unfinished, and its zones may take no writes until " +
                      Command("resume") + " finishes it";
  }
  Fail(std::move(details));
}

std::string ZoneMover::Command(std::string_view name) const {
  return "`hbsalt directory " + std::string(name) + " " + store_.table()->name() + "`";
}

}  // namespace hbase_client::internal
