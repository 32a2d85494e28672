#include "mover/zone_rows.h"

#include <algorithm>

#include <hbase_client/read_options.h>
#include "backend/thrift1_probe.h"
#include "base/big_endian.h"
#include "directory/map_revision.h"
#include "mover/pipeline.h"
#include "scan/open_scan.h"
#include "schema/descriptors.h"
#include "table/misplaced_rows.h"
#include "transfer/expiry.h"
#include "transfer/row_puts.h"

namespace hbase_client::internal {
namespace {

using keycodec::RowRange;

constexpr std::uint64_t kRowsInATick = 256;

std::vector<RowRange> StoredRanges(const std::vector<Transfer>& transfers, Place Transfer::* side) {
  std::vector<RowRange> ranges;
  ranges.reserve(transfers.size());
  for (const Transfer& transfer : transfers) {
    ranges.push_back(transfer.keys.WithPrefix((transfer.*side).prefix()));
  }
  return ranges;
}

/// A misplaced row's key may be shorter than a prefix.
std::string_view LogicalKey(const Row& row) {
  return row.key().substr(std::min(keycodec::DirectoryMap::kStoredPrefixSize, row.key().size()));
}

const Transfer& TransferOf(const std::vector<Transfer>& transfers, std::string_view key) {
  return *std::ranges::partition_point(transfers, [key](const Transfer& transfer) {
    return transfer.keys.stop() && *transfer.keys.stop() <= key;
  });
}

/// Whether `map` neither sends readers to any of these rows, nor is copying to them.
bool AreUnused(const std::vector<wire::Delete>& deletes, const StoredMap& map) {
  const MapRevision revision(map);
  return std::ranges::none_of(deletes, [&](const wire::Delete& deletion) {
    if (IsMisplaced(map, deletion.row)) return false;
    const auto generation =
        FromBigEndian<std::uint32_t>(std::string_view(deletion.row).substr(sizeof(std::uint16_t)));
    return revision.codec().Fits(deletion.row) ||
           (map.phase == MovePhase::kFrozenAtOld && generation == map.last_generation);
  });
}

ZoneRows::Amount VisitRows(Cursor& rows, const ZoneRows::Tick& tick, const auto& visit) {
  ZoneRows::Amount amount;
  while (const Row* row = rows.Next()) {
    visit(*row);
    amount.bytes += LogicalKey(*row).size();
    for (const Cell& cell : row->cells()) amount.bytes += cell.qualifier.size() + cell.value.size();
    if (++amount.rows % kRowsInATick == 0) tick(amount.rows);
  }
  return amount;
}

}  // namespace

void ZoneRows::VerifyReadable() const {
  CheckVersionsAreAll(families_);
  Read({RowRange::Prefix(Place().prefix())}, Reading::kInOrder)->Next();
}

ZoneRows::Amount ZoneRows::Measure(const std::vector<Transfer>& transfers, const Tick& tick) const {
  const auto rows = Read(StoredRanges(transfers, &Transfer::from), Reading::kInAnyOrder);
  return VisitRows(*rows, tick, [](const Row&) {});
}

ZoneRows::Amount ZoneRows::Copy(const StoredMap& attempt, const Tick& tick) const {
  const std::vector<Transfer> transfers = TransfersOf(attempt);
  const auto append_puts = IsThrift1(table_->backend(), table_->name(), After(timeout_))
                               ? AppendPutsByTimestamp
                               : AppendPuts;
  Pipeline<wire::Put> pipeline([&](const auto& puts) {
    store_.SendIf(
        [&](const StoredMap& now) { return now == attempt; }, NewContext(),
        [&](const WriteContext& context) { table_->backend().Put(table_->name(), puts, context); });
  });
  const auto rows = Read(StoredRanges(transfers, &Transfer::from), Reading::kInAnyOrder);
  std::string stored_key;
  std::vector<wire::Put> puts;
  const Amount amount = VisitRows(*rows, tick, [&](const Row& row) {
    const std::string_view key = LogicalKey(row);
    stored_key.assign(TransferOf(transfers, key).to.prefix()).append(key);
    append_puts(stored_key, row.cells(), puts);
    for (wire::Put& put : puts) pipeline.Add(std::move(put));
    puts.clear();
  });
  pipeline.Finish();
  return amount;
}

std::optional<std::string> ZoneRows::Compare(const std::vector<Transfer>& transfers,
                                             const Tick& tick) const {
  const auto sources = Read(StoredRanges(transfers, &Transfer::from), Reading::kInOrder);
  const auto copies = Read(StoredRanges(transfers, &Transfer::to), Reading::kInOrder);
  const Expiry expiry(families_, families_, [this] {
    return clock_.Estimate(*table_, store_.family(), After(timeout_));
  });
  const Row* a = sources->Next();
  const Row* b = copies->Next();
  for (std::uint64_t rows = 1; a != nullptr || b != nullptr; ++rows) {
    const Row* source = a && (!b || LogicalKey(*a) <= LogicalKey(*b)) ? a : nullptr;
    const Row* copy = b && (!a || LogicalKey(*b) <= LogicalKey(*a)) ? b : nullptr;
    if (!std::ranges::equal(CellsOf(source), CellsOf(copy)) &&
        !expiry.Explains(CellsOf(source), CellsOf(copy))) {
      return std::string(LogicalKey(source ? *source : *copy));
    }
    if (source) a = sources->Next();
    if (copy) b = copies->Next();
    if (rows % kRowsInATick == 0) tick(rows);
  }
  return std::nullopt;
}

void ZoneRows::Sweep(std::uint64_t table_id, const std::vector<RowRange>& garbage,
                     const Tick& tick) const {
  Pipeline<wire::Delete> pipeline([&](const auto& deletes) {
    store_.SendIf(
        [&](const StoredMap& now) { return now.table_id == table_id && AreUnused(deletes, now); },
        NewContext(),
        [&](const WriteContext& context) {
          table_->backend().Delete(table_->name(), deletes, context);
        });
  });
  VisitRows(*Read(garbage, Reading::kWithoutValues), tick, [&](const Row& row) {
    if (MapStore::HoldsMap(row.key())) return;
    wire::Delete deletion;
    deletion.row = row.key();
    // The server's own clock would spare cells that are dated ahead.
    deletion.__set_timestamp(std::ranges::max(row.cells(), {}, &Cell::timestamp).timestamp);
    pipeline.Add(std::move(deletion));
  });
  pipeline.Finish();
}

std::unique_ptr<Cursor> ZoneRows::Read(const std::vector<RowRange>& ranges, Reading reading) const {
  ScanRequest request{.unordered = reading != Reading::kInOrder, .page_timeout = timeout_};
  if (reading == Reading::kWithoutValues) {
    request.scan.__set_filter("KeyOnlyFilter()");
  } else {
    request.scan.__set_max_versions(VersionsToRead());
  }
  return OpenStoredScan(table_, ranges, std::move(request));
}

WriteContext ZoneRows::NewContext() const {
  WriteContext context(After(timeout_));
  context.may_resend = std::ranges::none_of(families_, HasNewVersionBehavior);
  return context;
}

/// Asking for no more than the families keep lets Thrift1 move a table that keeps one.
std::int32_t ZoneRows::VersionsToRead() const {
  if (families_.empty()) return kAllVersions;
  return VersionsKept(std::ranges::max(families_, {}, VersionsKept));
}

}  // namespace hbase_client::internal
