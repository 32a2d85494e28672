#include "table/live_table.h"

#include <algorithm>

#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/errors.h"
#include "base/names.h"
#include "schema/descriptors.h"
#include "table/directory_cursor.h"
#include "table/misplaced_rows.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;

template <typename Request>
std::vector<KeyClock::Slot> SlotsOf(std::span<Request> requests) {
  std::vector<KeyClock::Slot> slots;
  slots.reserve(requests.size());
  for (const Request& request : requests) slots.push_back(KeyClock::SlotOf(request.row));
  return slots;
}

template <typename Request>
bool Deletes(const Request& request) {
  if constexpr (std::is_same_v<Request, wire::RowMutations>) {
    return std::ranges::any_of(request.mutations,
                               [](const auto& part) { return !part.__isset.put; });
  }
  return std::is_same_v<Request, wire::Delete>;
}

/// When a write ends, even by an exception, makes sure that no later write to its keys gets an
/// earlier timestamp, or the same timestamp as its delete.
class WriteEnd {
 public:
  /// `deleted` has the keys of a delete, and is empty for any other write.
  WriteEnd(KeyClock& clock, std::optional<Timestamp> stamp, std::vector<KeyClock::Slot> deleted)
      : clock_(clock), stamp_(stamp), deleted_(std::move(deleted)) {}
  WriteEnd(const WriteEnd&) = delete;
  WriteEnd& operator=(const WriteEnd&) = delete;

  ~WriteEnd() {
    if (stamp_) clock_.cluster().AwaitEarliest(deleted_.empty() ? *stamp_ : *stamp_ + 1);
    if (!deleted_.empty()) clock_.NoteDeletes(deleted_);
  }

 private:
  KeyClock& clock_;
  const std::optional<Timestamp> stamp_;
  const std::vector<KeyClock::Slot> deleted_;
};

std::string WhatChanged(RouteCheck outcome) {
  return outcome == RouteCheck::kZoneMoved ? "its zone began to move"
                                           : "the table was replaced, or its codec changed,";
}

/// A table copy's writes leave cells in its fence family, which reads must not return.
template <typename Read>
void HideFences(const Route& route, Read& read) {
  if (!route.layout().fences.empty()) LimitToFamilies(read, route.layout().families);
}

}  // namespace

ErrorDetails StillFrozen(const std::string& table) {
  return {.code = ErrorCode::kTimeout,
          .reason =
              "its zone is being moved, and took no writes within the deadline; if the move "
              "was interrupted, `hbsalt directory resume " +
              table + "` finishes it"};
}

std::shared_ptr<LiveTable> LiveTable::Open(const std::shared_ptr<Cluster>& cluster,
                                           std::string_view name, const std::optional<Codec>& given,
                                           Deadline deadline) {
  const std::string canonical = CanonicalTableName(name);
  try {
    return MakeSharedInProcess<LiveTable>(cluster, canonical, given, deadline);
  } catch (const Error&) {
    cluster->Forget(canonical);
    throw;
  }
}

LiveTable::LiveTable(std::shared_ptr<Cluster> cluster, const std::string& name,
                     const std::optional<Codec>& given, Deadline deadline)
    : cluster_(std::move(cluster)),
      stored_(cluster_->Stored(name)),
      router_(std::make_shared<Router>(stored_, cluster_->key_clock(), given, deadline)) {}

Lease LiveTable::Verified(const std::function<void(const RequestRules&)>& verify,
                          Deadline deadline) {
  Lease lease = router_->Acquire(deadline);
  try {
    verify(lease.route->rules);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kFamilyNotFound || error.code() == ErrorCode::kReadOnly) {
      lease = Refreshed(deadline);
    } else if (error.code() == ErrorCode::kInvalidArgument && lease.route->map) {
      lease = router_->AcquireFreshMap({}, deadline);
    } else {
      throw;
    }
    verify(lease.route->rules);
  }
  return lease;
}

Lease LiveTable::Refreshed(Deadline deadline) {
  stored_->ExpireSchema();
  return router_->Acquire(deadline);
}

/// Runs `call`. If a changed table could explain its failure, the next call rereads the layout.
template <typename Call>
auto LiveTable::ExpiringSchemaOnFailure(Call call) {
  try {
    return call();
  } catch (const Error& error) {
    using enum ErrorCode;
    const ErrorCode code = error.code();
    if (code == kTableNotFound || code == kTableDisabled || code == kFamilyNotFound ||
        code == kOutcomeUnknown) {
      stored_->ExpireSchema();
    }
    throw;
  }
}

template <typename Answer>
Answer LiveTable::Read(const std::vector<wire::Get>& gets, Deadline deadline,
                       Answer (EncodedTable::*call)(std::vector<wire::Get>, Deadline)) {
  while (true) {
    const Lease lease =
        Verified([&](const RequestRules& rules) { rules.VerifyEach(std::span(gets)); }, deadline);
    if (gets.empty()) return Answer();
    const Route& route = *lease.route;
    std::vector<wire::Get> sent = gets;
    for (wire::Get& get : sent) HideFences(route, get);
    Answer answer = ExpiringSchemaOnFailure(
        [&] { return std::invoke(call, *route.table, std::move(sent), deadline); });
    const auto test = [&](const MapRevision& map) {
      return std::ranges::all_of(
          gets, [&](const wire::Get& get) { return map.ReadsLike(*route.map, get.row); });
    };
    if (router_->Confirm(lease, test, deadline) == RouteCheck::kGood) return answer;
  }
}

Rows LiveTable::Get(const std::vector<wire::Get>& gets, Deadline deadline) {
  return Read(gets, deadline, &EncodedTable::Get);
}

std::vector<bool> LiveTable::Exists(const std::vector<wire::Get>& gets, Deadline deadline) {
  return Read(gets, deadline, &EncodedTable::Exists);
}

std::unique_ptr<Cursor> LiveTable::Scan(ScanRequest request) {
  const Clock::duration timeout = request.page_timeout;
  const std::shared_ptr<const Route> route =
      Verified([&](const RequestRules& rules) { rules.Verify(request.scan); }, After(timeout))
          .route;
  HideFences(*route, request.scan);
  // The cursor owns this function, and through it the table and the cluster.
  const auto current = [self = shared_from_this(), route, timeout,
                        reads_all = request.scan.columns.empty()] {
    std::shared_ptr<const Route> now = self->router_->Acquire(After(timeout)).route;
    // A codec that the caller gave reads the same rows whether or not the table records it.
    if (route->map ? !route->SameTable(*now) : route->codec() != now->codec()) {
      Fail(ErrorCode::kCodecMismatch,
           "the table's codec was " + route->codec().spec() +
               " when the scan began; it has changed, or the table was replaced");
    }
    if (reads_all && !now->layout().fences.empty()) {
      Fail(ErrorCode::kUnavailable, "a copy into the table began during the scan");
    }
    return now;
  };
  request.after_page = current;
  auto rows = route->map ? OpenDirectoryScan(current, request) : route->table->Scan(request);
  return WithGapCheck(std::move(rows), stored_, route->codec(), current, std::move(request));
}

void LiveTable::SendUnder(const Lease& lease, const MapTest& test, WriteContext context,
                          const std::function<void(const WriteContext&)>& send) {
  const auto renew = [&](Deadline deadline) {
    const Clock::time_point asked = Clock::now();
    const Lease newest = router_->Acquire(deadline);
    if (const RouteCheck outcome = CheckRoute(lease, newest, asked, test);
        outcome != RouteCheck::kGood) {
      Fail(ErrorCode::kUnavailable, WhatChanged(outcome) + " while the write waited to be sent");
    }
    return newest.until();
  };
  SendPermit permit(lease.until(), std::cref(renew));
  permit.RenewIfExpired(context.deadline);
  context.permit = &permit;
  context.may_resend = lease.route->layout().may_resend;
  ExpiringSchemaOnFailure([&] { send(context); });

  std::string doubt;
  try {
    const RouteCheck outcome = router_->Confirm(lease, test, context.deadline);
    if (outcome == RouteCheck::kGood) return;
    doubt = WhatChanged(outcome) + " before the reply came";
  } catch (const Error& error) {
    doubt = "the reply came too late to be sure of the table that it was from, and " +
            Explain(error.details());
  }
  Fail(ErrorCode::kOutcomeUnknown, std::move(doubt));
}

/// Stamps the writes if that is `wanted` or needed, and returns the stamp.
template <typename Request>
std::optional<Timestamp> LiveTable::StampOrWait(std::span<Request> writes, const Route& route,
                                                bool wanted, Deadline deadline) {
  KeyClock& clock = *cluster_->key_clock();
  const bool salted = route.codec().kind() == Codec::Kind::kSalt;
  if constexpr (requires(Request write) { Stamp(write, 0); }) {
    const auto is_stamped = [](const Request& write) { return IsStamped(write); };
    // Except under salt, a client timestamp only makes a resend safe; the server's would do.
    bool stamps =
        salted || (wanted && route.layout().may_resend && !std::ranges::all_of(writes, is_stamped));
    try {
      const auto row = [&] { return route.codec().Encode(writes.front().row); };
      if (stamps)
        clock.cluster().Synchronize({*stored_, route.layout().clock_family, row}, deadline);
    } catch (const Error& error) {
      if (salted || IsTransient(error.code())) throw;
      stamps = false;
    }
    if (stamps) {
      const std::vector<KeyClock::Slot> slots = SlotsOf(writes);
      if (clock.deleted_lately()) clock.AwaitDeletes(slots);
      const Timestamp now = clock.NextStamp(slots, deadline);
      for (Request& write : writes) Stamp(write, now);
      return now;
    }
  }
  if (!std::is_same_v<Request, wire::Delete> && clock.deleted_lately())
    clock.AwaitDeletes(SlotsOf(writes));
  return std::nullopt;
}

template <typename Request, typename Call>
bool LiveTable::Write(std::span<Request> writes, const std::optional<Check>& check,
                      SendOptions options, Deadline deadline, Call call) {
  const auto verify = [&](const RequestRules& rules) {
    rules.VerifyEach(writes);
    if (check) rules.Verify(*check);
  };
  Lease lease = Verified(verify, deadline);
  if (writes.empty()) return true;
  const auto is_frozen = [&](const Request& write) { return lease.route->Frozen(write.row); };
  for (bool waited = false; lease.route->any_frozen() && std::ranges::any_of(writes, is_frozen);
       waited = true) {
    if (options.unless_frozen) return false;
    if (waited) {
      Time().SleepUntil(std::min(After(kFrozenPollPeriod), deadline));
      // A write sent just before its deadline would time out with an unknown outcome.
      if (After(2 * kFrozenPollPeriod) >= deadline) Fail(StillFrozen(name()));
    }
    router_->AcquireFreshMap(waited ? kFrozenPollPeriod : std::chrono::milliseconds(0), deadline);
    lease = Verified(verify, deadline);
  }

  const Route& route = *lease.route;
  // If the timestamp were behind the server's, a check could pass and its write stay hidden.
  const bool wants_stamp = !check && (options.stamp || cluster_->settings().client_timestamps);
  WriteContext context(deadline);
  context.stamp =
      ExpiringSchemaOnFailure([&] { return StampOrWait(writes, route, wants_stamp, deadline); });
  const WriteEnd end(*cluster_->key_clock(), context.stamp,
                     Deletes(writes.front()) ? SlotsOf(writes) : std::vector<KeyClock::Slot>());

  const KeyList keys(route.map ? writes : std::span<Request>());
  const auto test = [&](const MapRevision& map) {
    return std::ranges::all_of(keys.Strings(),
                               [&](const auto& key) { return map.WritesLike(*route.map, key); });
  };
  SendUnder(lease, test, context,
            [&](const WriteContext& permitted) { call(*route.table, permitted); });
  return true;
}

bool LiveTable::Apply(std::vector<wire::Put>&& puts, Deadline deadline, SendOptions options) {
  return Write(
      std::span(puts), std::nullopt, options, deadline,
      [&](EncodedTable& table, const auto& context) { table.Put(std::move(puts), context); });
}

bool LiveTable::Apply(std::vector<wire::Delete>&& deletes, Deadline deadline, SendOptions options) {
  return Write(
      std::span(deletes), std::nullopt, options, deadline,
      [&](EncodedTable& table, const auto& context) { table.Delete(std::move(deletes), context); });
}

bool LiveTable::Apply(std::vector<wire::RowMutations>&& single, Deadline deadline,
                      SendOptions options) {
  return Write(std::span(single), std::nullopt, options, deadline,
               [&](EncodedTable& table, const auto& context) {
                 table.Mutate(std::move(single.front()), std::nullopt, context);
               });
}

bool LiveTable::Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
                       Deadline deadline) {
  bool applied = false;
  Write(std::span(&mutations, 1), check, {}, deadline,
        [&](EncodedTable& table, const auto& context) {
          applied = table.Mutate(std::move(mutations), check, context);
        });
  return applied;
}

template <typename Request>
Row LiveTable::Modify(Request write, Deadline deadline) {
  Row row;
  Write(std::span(&write, 1), std::nullopt, {}, deadline,
        [&](EncodedTable& table, const auto& context) {
          row = table.Modify(std::move(write), context);
        });
  return row;
}
template Row LiveTable::Modify(wire::Increment, Deadline);
template Row LiveTable::Modify(wire::Append, Deadline);

Timestamp LiveTable::ClusterTime(Deadline deadline) {
  return cluster_->key_clock()->cluster().Estimate(*stored_, route()->layout().clock_family,
                                                   deadline);
}

}  // namespace hbase_client::internal
