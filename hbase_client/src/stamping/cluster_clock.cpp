#include "stamping/cluster_clock.h"

#include <algorithm>

#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/clock.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;
using std::chrono::nanoseconds;

/// Two clocks are taken to drift apart by at most one part in this many.
constexpr int kDriftDivisor = 10'000;

/// Synchronize measures every kPeriod, or more often while the error is large, since writes must
/// wait out the error. If that fails, the last measurement serves until it is kMaxAgeForWrites old.
constexpr auto kPeriod = 10s;
constexpr auto kPeriodWhileCoarse = 1s;
constexpr auto kCoarseError = 4ms;
constexpr auto kMaxAgeForWrites = 1min;
/// TrySynchronize accepts an older measurement. An optional measurement gets a short timeout.
constexpr auto kMaxAgeForReads = 10min;
constexpr auto kOptionalTimeout = 1s;

/// Stamps are whole milliseconds and the first calls are slow, so a few samples say more than one.
constexpr int kFirstSamples = 8;
constexpr int kLaterSamples = 2;
constexpr auto kEnoughSampling = 100ms;

Timestamp ToTimestamp(nanoseconds since_epoch) {
  return std::chrono::floor<milliseconds>(since_epoch).count();
}

bool IsPermanent(ErrorCode refusal) {
  return refusal == ErrorCode::kUnsupported || refusal == ErrorCode::kInvalidArgument ||
         refusal == ErrorCode::kPermissionDenied;
}

/// Reports a failed probe. It is never kOutcomeUnknown, since the caller's own write was not sent.
ErrorDetails AsFailureToRead(const Error& error) {
  ErrorDetails details = error.details();
  if (error.may_have_applied()) details.code = details.cause.value_or(ErrorCode::kUnavailable);
  details.reason.insert(0, "the cluster's clock could not be read: ");
  return details;
}

}  // namespace

ClusterClock::Offset ClusterClock::Offset::At(Clock::time_point moment) const {
  const nanoseconds drift = std::chrono::abs(moment - measured) / kDriftDivisor;
  return {least - drift, most + drift, moment};
}

void ClusterClock::Synchronize(const Probe& probe, Deadline deadline) {
  if (!IsDue()) return;
  const auto is_usable = [this] { return Age().value_or(kMaxAgeForWrites) < kMaxAgeForWrites; };
  std::unique_lock measuring(measuring_, std::try_to_lock);
  if (is_usable()) {
    if (measuring && IsDue() && !RecentFailure(probe))
      Measure(probe, HalfwayTo(deadline, kOptionalTimeout));
    return;
  }
  const auto limit =
      std::chrono::system_clock::now() + std::min<Clock::duration>(deadline - Clock::now(), 24h);
  if (!measuring && !measuring.try_lock_until(limit))
    Fail(ErrorCode::kTimeout, "the cluster's clock could not be read within the deadline");
  if (is_usable()) return;
  const std::optional<ErrorDetails> earlier = RecentFailure(probe);
  if (earlier && IsPermanent(earlier->code)) Fail(*earlier);
  Measure(probe, deadline);
  if (!is_usable()) Fail(*RecentFailure(probe));
}

bool ClusterClock::TrySynchronize(const Probe& probe, Deadline deadline) {
  if (!remote_ || Age().value_or(kMaxAgeForReads) < kMaxAgeForReads) return true;
  const std::unique_lock measuring(measuring_, std::try_to_lock);
  if (measuring && !RecentFailure(probe)) Measure(probe, HalfwayTo(deadline, kOptionalTimeout));
  return Age().has_value();
}

Timestamp ClusterClock::Estimate(StoredTable& table, const std::string& family, Deadline deadline) {
  const auto row = [] { return std::string(kQualifier); };
  return TrySynchronize({table, family, row}, deadline) ? Earliest() : WallClockNow();
}

Timestamp ClusterClock::Earliest(Clock::time_point moment) const {
  return ToTimestamp(moment.time_since_epoch() + OffsetAt(moment).least);
}

Timestamp ClusterClock::Latest() const {
  const nanoseconds most = OffsetAt(Clock::now()).most;
  return ToTimestamp(Clock::now().time_since_epoch() + most);
}

void ClusterClock::AwaitEarliest(Timestamp timestamp) const {
  Time().SleepUntil(Deadline(milliseconds(timestamp) - OffsetAt(Clock::now()).least));
}

void ClusterClock::AwaitLatest(Timestamp timestamp) const {
  Time().SleepUntil(Deadline(milliseconds(timestamp) - OffsetAt(Clock::now()).most));
}

ClusterClock::Offset ClusterClock::OffsetAt(Clock::time_point moment) const {
  if (remote_) {
    const std::scoped_lock lock(mutex_);
    return offset_->At(moment);
  }
  const Clock::time_point before = Clock::now();
  const nanoseconds wall = Time().WallTime();
  return {wall - Clock::now().time_since_epoch(), wall - before.time_since_epoch(), moment};
}

std::optional<Clock::duration> ClusterClock::Age() const {
  const std::scoped_lock lock(mutex_);
  return offset_ ? std::optional(Clock::now() - offset_->measured) : std::nullopt;
}

bool ClusterClock::IsDue() const {
  if (!remote_) return false;
  const std::scoped_lock lock(mutex_);
  if (!offset_) return true;
  const bool coarse = offset_->most - offset_->least > kCoarseError;
  return Clock::now() - offset_->measured >= (coarse ? kPeriodWhileCoarse : kPeriod);
}

std::optional<ErrorDetails> ClusterClock::RecentFailure(const Probe& probe) const {
  if (probe.family.empty()) {
    return ErrorDetails{.code = ErrorCode::kUnsupported,
                        .reason = "the table has no family in which to read the cluster's clock"};
  }
  const std::scoped_lock lock(mutex_);
  if (!failure_ || failure_->table != probe.table.name() || Clock::now() >= failure_->until)
    return std::nullopt;
  return failure_->details;
}

/// Does not throw an Error, but stores it for RecentFailure.
void ClusterClock::Measure(const Probe& probe, Deadline deadline) {
  std::optional<Failure> failure;
  try {
    Sample(probe, deadline);
  } catch (const Error& error) {
    failure = {probe.table.name(), AsFailureToRead(error), Clock::now() + kPeriod};
  }
  const std::scoped_lock lock(mutex_);
  failure_ = std::move(failure);
}

void ClusterClock::Sample(const Probe& probe, Deadline deadline) {
  Backend& backend = probe.table.backend();
  wire::Append append;
  append.row = probe.row();
  AddCell(append.cells, probe.family, kQualifier);
  wire::Delete marker;
  marker.row = append.row;
  AddColumn(marker, {probe.family, kQualifier, "", kLatest - 1});

  WriteContext context(deadline);
  context.idempotent = true;
  const Clock::time_point began = Clock::now();
  backend.Delete(probe.table.name(), {marker}, deadline);
  const int samples = Age() ? kLaterSamples : kFirstSamples;
  for (int taken = 1; taken <= samples; ++taken) {
    const Clock::time_point sent = Clock::now();
    const Row stamped = backend.Append(probe.table.name(), append, context);
    const Clock::time_point replied = Clock::now();
    if (stamped.cells().size() != 1) Fail(ErrorCode::kUnsupported, "an append gave no timestamp");
    const milliseconds stamp(stamped.cells().front().timestamp);
    Narrow({stamp - replied.time_since_epoch(), stamp + 1ms - sent.time_since_epoch(), replied});
    if (taken >= kLaterSamples && replied - began > kEnoughSampling) break;
  }
  // After a long pause, a compaction may have removed the marker before the appends came.
  if (Clock::now() - began > 1s) backend.Delete(probe.table.name(), {marker}, deadline);
}

void ClusterClock::Narrow(const Offset& sample) {
  const std::scoped_lock lock(mutex_);
  const Offset known = offset_ ? offset_->At(sample.measured) : sample;
  const Offset both{std::max(known.least, sample.least), std::min(known.most, sample.most),
                    sample.measured};
  // If the two don't overlap, the cluster's clock has jumped, so only the new sample is valid.
  offset_ = both.least <= both.most ? both : sample;
}

}  // namespace hbase_client::internal
