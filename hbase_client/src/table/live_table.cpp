#include "table/live_table.h"

#include <algorithm>

#include "base/errors.h"
#include "base/table_name.h"
#include "gateway/timestamps.h"
#include "table/directory_table.h"

namespace hbase_client::internal {
namespace {

template <typename Request>
std::vector<KeyClock::Slot> SlotsOf(std::span<Request> requests) {
  std::vector<KeyClock::Slot> slots;
  slots.reserve(requests.size());
  for (const Request& request : requests) slots.push_back(KeyClock::SlotOf(request.row));
  return slots;
}

template <typename Write>
void AwaitDeletes(KeyClock& clock, std::span<Write> writes) {
  if (clock.deleted_lately()) clock.AwaitDeletes(SlotsOf(writes));
}

LogicalTable& TableOf(const Layout& layout, DirectoryTable* via) {
  return via && via->cache() == layout.rules.directory() ? *via : *layout.table;
}

/// Notes deletes when their call ends, however it ends.
class DeleteNote {
 public:
  DeleteNote(KeyClock& clock, std::vector<KeyClock::Slot> slots)
      : clock_(clock), slots_(std::move(slots)) {}
  ~DeleteNote() { clock_.NoteDeletes(slots_); }
  DeleteNote(const DeleteNote&) = delete;
  DeleteNote& operator=(const DeleteNote&) = delete;

 private:
  KeyClock& clock_;
  const std::vector<KeyClock::Slot> slots_;
};

}  // namespace

std::shared_ptr<LiveTable> LiveTable::Open(const std::shared_ptr<Cluster>& cluster,
                                           std::string_view name,
                                           const std::optional<keycodec::Codec>& given,
                                           Deadline deadline) {
  const std::string canonical = CanonicalTableName(name);
  try {
    return std::make_shared<LiveTable>(cluster, cluster->Stored(canonical), given, deadline);
  } catch (const Error&) {
    cluster->Forget(canonical);
    throw;
  }
}

LiveTable::LiveTable(std::shared_ptr<Cluster> cluster, std::shared_ptr<StoredTable> stored,
                     const std::optional<keycodec::Codec>& given, Deadline deadline)
    : cluster_(std::move(cluster)),
      stored_(std::move(stored)),
      watcher_(stored_, given, deadline) {}

keycodec::Codec LiveTable::codec() const {
  const std::shared_ptr<const Layout> known = layout();
  const auto routes = known->rules.directory() ? known->rules.directory()->last() : nullptr;
  return routes ? routes->codec() : known->rules.codec();
}

std::shared_ptr<const Layout> LiveTable::Verified(
    const std::function<void(const RequestRules&)>& verify, Deadline deadline) {
  std::shared_ptr<const Layout> layout = watcher_.Current(deadline);
  try {
    verify(layout->rules);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kFamilyNotFound) {
      stored_->ExpireSchema();
      layout = watcher_.Current(deadline);
    } else if (error.code() == ErrorCode::kInvalidArgument && layout->rules.directory()) {
      layout->rules.directory()->Renewed({}, deadline);
    } else {
      throw;
    }
    verify(layout->rules);
  }
  return layout;
}

template <typename Request>
std::shared_ptr<const Layout> LiveTable::VerifiedAll(std::span<Request> requests,
                                                     Deadline deadline) {
  return Verified([&requests](const RequestRules& rules) { rules.VerifyEach(requests); }, deadline);
}

template <typename Write>
void LiveTable::StampAll(std::span<Write> writes, Deadline deadline) {
  AwaitDeletes(cluster_->key_clock(), writes);
  const Timestamp now = cluster_->key_clock().NextStamp(SlotsOf(writes), deadline);
  for (Write& write : writes) Stamp(write, now);
}

template void LiveTable::StampAll(std::span<wire::Put>, Deadline);
template void LiveTable::StampAll(std::span<wire::Delete>, Deadline);
template void LiveTable::StampAll(std::span<wire::RowMutations>, Deadline);

template <typename Write>
void LiveTable::Order(std::span<Write> writes, const Layout& layout, bool may_stamp,
                      Deadline deadline) {
  if (may_stamp && (cluster_->settings().client_timestamps ||
                    layout.rules.codec().kind() == keycodec::Codec::Kind::kSalt)) {
    StampAll(writes, deadline);
  } else if (!std::is_same_v<Write, wire::Delete>) {
    AwaitDeletes(cluster_->key_clock(), writes);
  }
}

/// Runs `call`; if it fails in a way that a changed table would explain, the next call looks.
template <typename Call>
auto LiveTable::Watched(Call call) {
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

Rows LiveTable::Get(std::vector<wire::Get> gets, Deadline deadline) {
  const auto layout = VerifiedAll(std::span(gets), deadline);
  if (gets.empty()) return {};
  return Watched([&] { return layout->table->Get(std::move(gets), deadline); });
}

std::vector<bool> LiveTable::Exists(std::vector<wire::Get> gets, Deadline deadline) {
  const auto layout = VerifiedAll(std::span(gets), deadline);
  if (gets.empty()) return {};
  return Watched([&] { return layout->table->Exists(std::move(gets), deadline); });
}

std::unique_ptr<Cursor> LiveTable::Scan(ScanRequest request) {
  const auto layout = Verified([&](const RequestRules& rules) { rules.Verify(request.scan); },
                               After(request.page_timeout));
  // The cursor owns this function, and through it the layout and the cluster.
  request.after_page = [self = shared_from_this(), layout, timeout = request.page_timeout] {
    const keycodec::Codec& codec = layout->rules.codec();
    if (!self->watcher_.Current(After(timeout))->rules.codec().StoresLike(codec)) {
      Fail(ErrorCode::kCodecMismatch,
           "the table's codec was " + codec.spec() + " when the scan began, and has changed");
    }
  };
  return layout->table->Scan(std::move(request));
}

void LiveTable::Apply(std::vector<wire::Put>&& puts, Deadline deadline, DirectoryTable* via) {
  const auto layout = VerifiedAll(std::span(puts), deadline);
  if (puts.empty()) return;
  Order(std::span(puts), *layout, /*may_stamp=*/true, deadline);
  Watched([&] { TableOf(*layout, via).Put(std::move(puts), deadline); });
}

void LiveTable::Apply(std::vector<wire::Delete> deletes, Deadline deadline, DirectoryTable* via) {
  const auto layout = VerifiedAll(std::span(deletes), deadline);
  if (deletes.empty()) return;
  Order(std::span(deletes), *layout, /*may_stamp=*/true, deadline);
  const DeleteNote note(cluster_->key_clock(), SlotsOf(std::span(deletes)));
  Watched([&] { TableOf(*layout, via).Delete(std::move(deletes), deadline); });
}

bool LiveTable::MutateVia(DirectoryTable* via, wire::RowMutations mutations,
                          const std::optional<Check>& check, Deadline deadline) {
  const auto layout = Verified(
      [&](const RequestRules& rules) {
        rules.Verify(mutations);
        if (check) rules.Verify(*check);
      },
      deadline);
  // With a timestamp that is behind the server's, a check could pass and its write not show.
  Order(std::span(&mutations, 1), *layout, /*may_stamp=*/!check, deadline);
  std::optional<DeleteNote> note;
  if (std::ranges::any_of(mutations.mutations,
                          [](const auto& part) { return !part.__isset.put; })) {
    note.emplace(cluster_->key_clock(), SlotsOf(std::span(&mutations, 1)));
  }
  return Watched(
      [&] { return TableOf(*layout, via).Mutate(std::move(mutations), check, deadline); });
}

Row LiveTable::Increment(wire::Increment increment, Deadline deadline) {
  const auto layout = VerifiedAll(std::span(&increment, 1), deadline);
  AwaitDeletes(cluster_->key_clock(), std::span(&increment, 1));
  return Watched([&] { return layout->table->Increment(std::move(increment), deadline); });
}

Row LiveTable::Append(wire::Append append, Deadline deadline) {
  const auto layout = VerifiedAll(std::span(&append, 1), deadline);
  AwaitDeletes(cluster_->key_clock(), std::span(&append, 1));
  return Watched([&] { return layout->table->Append(std::move(append), deadline); });
}

}  // namespace hbase_client::internal
