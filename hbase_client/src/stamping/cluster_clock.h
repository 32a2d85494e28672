#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include <hbase_client/error.h>
#include "batching/stored_table.h"

namespace hbase_client::internal {

/// The region servers' clock, to within a known error. This machine's own clock plays no part,
/// since a write that it stamped could be hidden by an earlier one, or hide a later one. Safe to
/// share between threads.
///
/// HBase tells its time only by stamping a write. So the client appends to a cell that a delete
/// marker, dated far ahead, hides from every read. The stamp was taken at some moment of that call.
class ClusterClock {
 public:
  /// The hidden cell's qualifier. Anything else that is written to that column is hidden too.
  static constexpr std::string_view kQualifier = "hbsalt.clock";

  /// An HBase that is not `remote` is in this process, and has this machine's clock.
  explicit ClusterClock(bool remote) : remote_(remote) {}

  /// Where the hidden cell goes.
  struct Probe {
    StoredTable& table;
    /// Empty if the table has no suitable family.
    const std::string& family;
    /// Returns the stored key of the hidden cell's row.
    std::function<std::string()> row;
  };

  /// Measures the cluster's clock if a measurement is due. Throws if there is then none recent
  /// enough to stamp writes with. The error is never kOutcomeUnknown.
  void Synchronize(const Probe& probe, Deadline deadline);
  /// Like Synchronize, but accepts an older measurement and returns false if there is none.
  bool TrySynchronize(const Probe& probe, Deadline deadline);

  /// The cluster's time if it can be read, and else this machine's.
  Timestamp Estimate(StoredTable& table, const std::string& family, Deadline deadline);

  /// Lower and upper bounds on the cluster's time, at `moment` and now. Synchronize first.
  Timestamp Earliest(Clock::time_point moment = Clock::now()) const;
  Timestamp Latest() const;

  /// Returns once Earliest, or Latest, has reached `timestamp`.
  void AwaitEarliest(Timestamp timestamp) const;
  void AwaitLatest(Timestamp timestamp) const;

 private:
  /// Lower and upper bounds on how far the cluster's clock is ahead of Clock::now().
  struct Offset {
    std::chrono::nanoseconds least{};
    std::chrono::nanoseconds most{};
    Clock::time_point measured{};

    /// These bounds, widened by the most that the clocks may drift between `measured` and `moment`.
    Offset At(Clock::time_point moment) const;
  };

  /// The last attempt, if it failed. It is not repeated at once for the same table.
  struct Failure {
    std::string table;
    ErrorDetails details;
    Clock::time_point until;
  };

  Offset OffsetAt(Clock::time_point moment) const;
  std::optional<Clock::duration> Age() const;
  bool IsDue() const;
  std::optional<ErrorDetails> RecentFailure(const Probe& probe) const;
  void Measure(const Probe& probe, Deadline deadline);
  void Sample(const Probe& probe, Deadline deadline);
  void Narrow(const Offset& sample);

  const bool remote_;
  /// Held by the one thread that is measuring.
  std::timed_mutex measuring_;
  mutable std::mutex mutex_;
  std::optional<Offset> offset_;
  std::optional<Failure> failure_;
};

}  // namespace hbase_client::internal
