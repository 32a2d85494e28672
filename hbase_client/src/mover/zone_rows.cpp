#include "mover/zone_rows.h"

#include <algorithm>

#include "base/big_endian.h"
#include "base/errors.h"
#include "directory/map_revision.h"
#include "scan/open_scan.h"
#include "schema/descriptors.h"
#include "table/misplaced_rows.h"
#include "transfer/compare_rows.h"
#include "transfer/row_writer.h"

namespace hbase_client::internal {
namespace {

using keycodec::RowRange;

constexpr std::uint64_t kRowsPerProgressReport = 256;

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

/// Sends a mover's writes, in stored keys. Just before each attempt it reads the table's map, and
/// sends only if `allows` accepts that map and the deletes, if there are any.
class MoverTarget final : public WriteTarget {
 public:
  MoverTarget(MapStore store, bool may_resend, ZoneRows::Allows allows)
      : store_(std::move(store)), may_resend_(may_resend), allows_(std::move(allows)) {}

  const std::shared_ptr<StoredTable>& stored() const override { return store_.table(); }

  bool Apply(std::vector<wire::Put>&& puts, Deadline deadline, SendOptions) override {
    return Send(&Backend::Put, puts, {}, deadline);
  }
  bool Apply(std::vector<wire::Delete>&& deletes, Deadline deadline, SendOptions) override {
    return Send(&Backend::Delete, deletes, deletes, deadline);
  }
  bool Apply(std::vector<wire::RowMutations>&&, Deadline, SendOptions) override {
    Fail(ErrorCode::kUnsupported, "a mover writes only puts and deletes");
  }

 private:
  bool Send(auto method, const auto& writes, const std::vector<wire::Delete>& deletes,
            WriteContext context) {
    context.may_resend = may_resend_;
    store_.SendIf([&](const StoredMap& now) { return allows_(deletes, now); }, context,
                  [&](const WriteContext& permitted) {
                    (stored()->backend().*method)(stored()->name(), writes, permitted);
                  });
    return true;
  }

  const MapStore store_;
  const bool may_resend_;
  const ZoneRows::Allows allows_;
};

ZoneRows::Amount VisitRows(Cursor& rows, const ZoneRows::OnProgress& on_progress,
                           const auto& visit) {
  ZoneRows::Amount amount;
  while (const Row* row = rows.Next()) {
    visit(*row);
    amount.bytes += LogicalKey(*row).size();
    for (const Cell& cell : row->cells()) amount.bytes += cell.qualifier.size() + cell.value.size();
    if (++amount.rows % kRowsPerProgressReport == 0) on_progress(amount.rows);
  }
  return amount;
}

}  // namespace

void ZoneRows::VerifyReadable() const {
  CheckNoHiddenCells(families_);
  VersionsToRead();
}

ZoneRows::Amount ZoneRows::Measure(const std::vector<Transfer>& transfers,
                                   const OnProgress& on_progress) const {
  const auto rows = Read(StoredRanges(transfers, &Transfer::from), Reading::kInAnyOrder);
  return VisitRows(*rows, on_progress, [](const Row&) {});
}

ZoneRows::Amount ZoneRows::Copy(const StoredMap& attempt, const OnProgress& on_progress) const {
  const std::vector<Transfer> transfers = TransfersOf(attempt);
  std::string stored_key;
  return WriteEach(
      *Read(StoredRanges(transfers, &Transfer::from), Reading::kInAnyOrder), on_progress,
      [&](const auto&, const StoredMap& now) { return now == attempt; },
      [&](const Row& row, RowWriter& writer) {
        const std::string_view key = LogicalKey(row);
        stored_key.assign(TransferOf(transfers, key).to.prefix()).append(key);
        writer.Write(stored_key, row.cells());
      });
}

std::optional<std::string> ZoneRows::Compare(const std::vector<Transfer>& transfers,
                                             const OnProgress& on_progress) const {
  const auto sources = Read(StoredRanges(transfers, &Transfer::from), Reading::kInOrder);
  const auto copies = Read(StoredRanges(transfers, &Transfer::to), Reading::kInOrder);
  const Expiry expiry(families_, families_, [this] {
    return clock_.Estimate(*store_.table(), store_.family(), After(timeout_));
  });
  RowPairs pairs(*sources, *copies, keycodec::DirectoryMap::kStoredPrefixSize);
  for (std::uint64_t rows = 1; pairs.Next(); ++rows) {
    const std::span<const Cell> source = CellsOf(pairs.left());
    const std::span<const Cell> copy = CellsOf(pairs.right());
    if (!std::ranges::equal(source, copy) && !expiry.Explains(source, copy))
      return std::string(LogicalKey(pairs.left() ? *pairs.left() : *pairs.right()));
    if (rows % kRowsPerProgressReport == 0) on_progress(rows);
  }
  return std::nullopt;
}

void ZoneRows::Sweep(std::uint64_t table_id, const std::vector<RowRange>& garbage,
                     const OnProgress& on_progress) const {
  WriteEach(
      *Read(garbage, Reading::kWithoutValues), on_progress,
      [&](const auto& deletes, const StoredMap& now) {
        return now.table_id == table_id && AreUnused(deletes, now);
      },
      [&](const Row& row, RowWriter& writer) {
        if (MapStore::HoldsMap(row.key())) return;
        wire::Delete deletion;
        deletion.row = row.key();
        // A delete at the server's current time would miss cells with future timestamps.
        deletion.__set_timestamp(std::ranges::max(row.cells(), {}, &Cell::timestamp).timestamp);
        writer.Write(row.key(), {}, One(std::move(deletion)));
      });
}

ZoneRows::Amount ZoneRows::WriteEach(Cursor& rows, const OnProgress& on_progress,
                                     const Allows& allows,
                                     const std::function<void(const Row&, RowWriter&)>& write) const
    try {
  const bool may_resend = std::ranges::none_of(families_, HasNewVersionBehavior);
  RowWriter writer(std::make_shared<MoverTarget>(store_, may_resend, allows), timeout_,
                   {.batches = {.memory = 16 << 20, .batch_rows = 4000, .parallelism = 4}});
  const Amount amount = VisitRows(rows, on_progress, [&](const Row& row) { write(row, writer); });
  writer.Close();
  return amount;
} catch (const BatchError& error) {
  ErrorDetails first = error.failures().front().cause;
  first.operation.clear();
  Fail(std::move(first));
}

std::unique_ptr<Cursor> ZoneRows::Read(const std::vector<RowRange>& ranges, Reading reading) const {
  ScanRequest request{.unordered = reading != Reading::kInOrder, .page_timeout = timeout_};
  if (reading == Reading::kWithoutValues) {
    request.scan.__set_filter("KeyOnlyFilter()");
  } else {
    request.scan.__set_max_versions(VersionsToRead());
  }
  return OpenStoredScan(store_.table(), ranges, std::move(request));
}

int ZoneRows::VersionsToRead() const {
  return VersionsToScan(store_.table()->backend(), store_.table()->name(), families_);
}

}  // namespace hbase_client::internal
