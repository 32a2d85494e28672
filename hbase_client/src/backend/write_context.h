#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <utility>

#include <hbase_client/row.h>
#include "base/clock.h"

namespace hbase_client::internal {

/// Permission to send a write for a limited time. A write's stored keys are right only for the
/// table that they were encoded for, and that table may be replaced while the write waits for a
/// connection or for another try. Safe to share between threads.
class SendPermit {
 public:
  /// Checks that the table is still the one that the write was encoded for, and returns the
  /// permit's new expiry time. Otherwise it throws an Error. It may call HBase.
  using Renew = std::function<Clock::time_point(Deadline)>;

  SendPermit(Clock::time_point until, Renew renew) : until_(until), renew_(std::move(renew)) {}

  bool expired() const { return Clock::now() >= until_.load(); }

  /// The caller must hold no connection, since the renewal may need one.
  void RenewIfExpired(Deadline deadline) {
    if (!expired()) return;
    const Clock::time_point until = renew_(deadline);
    until_ = std::max(until, Clock::now() + kTimeToSend);
  }

 private:
  /// However slow a renewal was, the write then has at least this long to be sent.
  static constexpr std::chrono::milliseconds kTimeToSend{250};

  std::atomic<Clock::time_point> until_;
  const Renew renew_;
};

/// Thrown to WithRetries by a write that has stopped to have its permit renewed.
class PermitExpired : public std::exception {};

/// A write's deadline, and the terms on which it may be sent. It converts to and from a Deadline.
struct WriteContext {
  WriteContext(Deadline deadline) : deadline(deadline) {}
  operator Deadline() const { return deadline; }

  Deadline deadline;
  /// If set, each call of the write is sent only while the permit has not expired.
  SendPermit* permit = nullptr;
  /// False if a second try could do harm even though the write carries its timestamps.
  bool may_resend = true;
  /// True if a second try does no harm, whatever the write is.
  bool idempotent = false;
  /// The cluster's time at which the write is made, if the client has stamped it.
  std::optional<Timestamp> stamp;
  /// Set by WithRetries, so that a write of several calls goes on where PermitExpired stopped it.
  std::size_t* calls_made = nullptr;
};

}  // namespace hbase_client::internal
