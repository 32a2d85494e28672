#include "admin/table_admin.h"

#include <algorithm>

#include "admin/families.h"
#include "admin/shell_command.h"
#include "admin/table_history.h"
#include "backend/regions.h"
#include "base/errors.h"
#include "base/names.h"
#include "mover/zone_mover.h"
#include "routing/codec_check.h"
#include "scan/range_pager.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;

/// On leaving its scope, even by an exception, makes the client's handles reread the descriptor.
class SchemaChange {
 public:
  SchemaChange(Cluster& cluster, const std::string& table) : cluster_(cluster), table_(table) {}
  ~SchemaChange() { cluster_.ExpireSchema(table_); }
  SchemaChange(const SchemaChange&) = delete;
  SchemaChange& operator=(const SchemaChange&) = delete;

 private:
  Cluster& cluster_;
  const std::string& table_;
};

std::vector<std::string> SortedSplits(std::vector<std::string> splits) {
  std::ranges::sort(splits);
  const auto unfit = [](const auto& key) {
    return key.empty() || key.size() > keycodec::kMaxKeySize;
  };
  if (std::ranges::any_of(splits, unfit) || std::ranges::adjacent_find(splits) != splits.end()) {
    Fail(ErrorCode::kInvalidArgument, "split points must be distinct keys of 1 to 32,767 bytes");
  }
  return splits;
}

/// HBase may have split a region further by now, so more regions than were asked for are fine.
bool IsSplitAt(const std::vector<Region>& regions, const std::vector<std::string>& splits) {
  return std::ranges::includes(regions, splits, {}, &Region::start);
}

[[noreturn]] void FailWithCommand(const std::string& reason,
                                  const wire::TableDescriptor& descriptor,
                                  const std::vector<std::string>& splits) {
  const std::string command = CreateCommand(descriptor, splits);
  if (RecordedCodec(descriptor).value_or(Codec()).kind() != Codec::Kind::kDirectory) {
    Fail(ErrorCode::kUnsupported,
         reason + ". No table was created; in the HBase shell, this creates it:\n" + command);
  }
  Fail(ErrorCode::kUnsupported, reason + ". No table was created",
       {.advice = "run this in the HBase shell:\n" + command +
                  "\nThen, to store the map, repeat this call with",
        .option = "if_not_exists"});
}

/// Removes the attribute that marks the table as a copy, which is untrue once it is truncated.
void ClearCopyAttribute(Cluster& cluster, const wire::TableDescriptor& descriptor,
                        Deadline deadline) {
  for (wire::FamilyDescriptor family : descriptor.families) {
    if (IsFence(family.name) || family.attributes.erase(kCopyAttribute) == 0) continue;
    cluster.backend().ModifyFamily(FromWireName(descriptor.name), family, deadline);
  }
}

/// nullopt unless the codec is a directory.
std::optional<StoredMap> FirstMapOf(const Codec& codec, std::chrono::milliseconds lease) {
  if (codec.kind() != Codec::Kind::kDirectory) return std::nullopt;
  if (codec.map() == nullptr) {
    Fail(ErrorCode::kInvalidArgument,
         "a directory needs a map of its zones, which Codec::WithMap gives it");
  }
  return FirstMap(*codec.map(), lease);
}

}  // namespace

void CreateTable(Cluster& cluster, wire::TableDescriptor descriptor, const Codec& codec,
                 const std::optional<std::vector<std::string>>& split_points, Deadline deadline,
                 std::chrono::milliseconds lease) {
  VerifyFamilies(descriptor.families, codec);
  const std::optional<StoredMap> map = FirstMapOf(codec, lease);
  AddMarker(descriptor, codec);
  const std::vector<std::string> splits =
      split_points ? SortedSplits(*split_points) : codec.SplitPoints();
  const std::string table = FromWireName(descriptor.name);

  // If another tool has just dropped a table of this name, clients may still hold its route.
  if (MayHaveBeenDropped(cluster, table, deadline)) deadline += AwaitLayoutLeases(cluster);
  const SchemaChange change(cluster, table);
  try {
    cluster.backend().CreateTable(descriptor, splits, deadline);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    // The gateway refuses without checking whether the table exists, as it may from the shell.
    if (EnabledIfExists(cluster.backend(), table, deadline).has_value()) {
      Fail(ErrorCode::kTableExists, "the table already exists");
    }
    FailWithCommand(error.details().reason, descriptor, splits);
  }
  if (!IsSplitAt(RegionsOf(cluster.backend(), table, deadline), splits)) {
    RangePager all(keycodec::RowRange::All(), /*reversed=*/false);
    if (!ReadStoredRows(*cluster.Stored(table), all, {}, 1, deadline).empty()) {
      Fail(ErrorCode::kTableExists,
           "the table is not split as asked, and another client has written to it");
    }
    DropTable(cluster, table, cluster.NewDeadline());
    FailWithCommand("the gateway did not split the table as asked", descriptor, splits);
  }
  if (map) MapStore(cluster.Stored(table), codec).Create(*map, cluster.NewDeadline());
}

void CompleteDirectory(Cluster& cluster, const std::string& table, const Codec& codec,
                       std::chrono::milliseconds lease) {
  if (const std::optional<StoredMap> map = FirstMapOf(codec, lease)) {
    MapStore(cluster.Stored(table), codec).Create(*map, cluster.NewDeadline());
  }
}

void EditTable(Cluster& cluster, const std::string& table,
               const std::function<void(wire::TableDescriptor&)>& edit, Deadline deadline) {
  const wire::TableDescriptor current = cluster.backend().Describe(table, deadline);
  wire::TableDescriptor edited = current;
  edited.families = UserFamilies(current);
  edit(edited);
  VerifyFamilies(edited.families, RecordedCodec(current).value_or(Codec()));
  std::ranges::copy_if(current.families, std::back_inserter(edited.families), Codec::IsMarker,
                       &wire::FamilyDescriptor::name);

  const SchemaChange change(cluster, table);
  cluster.backend().ModifyTable(edited, deadline);
}

void EditFamilies(Cluster& cluster, const std::string& table,
                  const std::function<void(std::vector<wire::FamilyDescriptor>&)>& edit,
                  Deadline deadline) {
  Backend& backend = cluster.backend();
  const wire::TableDescriptor descriptor = backend.Describe(table, deadline);
  const std::vector<wire::FamilyDescriptor> before = UserFamilies(descriptor);
  std::vector<wire::FamilyDescriptor> after = before;
  edit(after);
  VerifyFamilies(after, RecordedCodec(descriptor).value_or(Codec()));

  const SchemaChange change(cluster, table);
  bool first = true;
  const auto call = [&](const auto& send) { WritePart(std::exchange(first, false), send); };
  for (const wire::FamilyDescriptor& family : after) {
    if (!FindFamily(before, family.name)) call([&] { backend.AddFamily(table, family, deadline); });
  }
  for (const wire::FamilyDescriptor& family : after) {
    if (FindFamily(before, family.name) && std::ranges::count(before, family) == 0)
      call([&] { backend.ModifyFamily(table, family, deadline); });
  }
  for (const wire::FamilyDescriptor& family : before) {
    if (!FindFamily(after, family.name))
      call([&] { backend.DeleteFamily(table, family.name, deadline); });
  }
}

void DropFences(Cluster& cluster, const std::string& table, Deadline deadline,
                std::string_view spared) {
  const SchemaChange change(cluster, table);
  for (const std::string& fence : FencesOf(cluster.backend().Describe(table, deadline))) {
    if (fence != spared) cluster.backend().DeleteFamily(table, fence, deadline);
  }
}

Clock::duration AwaitLayoutLeases(const Cluster& cluster) {
  const Clock::duration wait = cluster.remote() ? kLayoutLease : Clock::duration();
  Time().SleepUntil(After(wait));
  return wait;
}

std::optional<bool> EnabledIfExists(Backend& backend, const std::string& table, Deadline deadline) {
  try {
    return backend.IsEnabled(table, deadline);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTableNotFound) throw;
    return std::nullopt;
  }
}

bool SetEnabled(Cluster& cluster, const std::string& table, bool enabled, Deadline deadline) {
  Backend& backend = cluster.backend();
  if (backend.IsEnabled(table, deadline) == enabled) return false;
  const SchemaChange change(cluster, table);
  if (enabled) {
    backend.EnableTable(table, deadline);
  } else {
    backend.DisableTable(table, deadline);
  }
  return true;
}

void TruncateTable(Cluster& cluster, const std::string& table, Deadline deadline) {
  const wire::TableDescriptor descriptor = cluster.backend().Describe(table, deadline);
  if (!FencesOf(descriptor).empty()) DropFences(cluster, table, deadline);
  if (const std::optional<Codec> codec = RecordedCodec(descriptor);
      codec && codec->kind() == Codec::Kind::kDirectory) {
    SetEnabled(cluster, table, true, deadline);
    const SchemaChange change(cluster, table);
    ZoneMover(MapStore(cluster.Stored(table), *codec), UserFamilies(descriptor),
              cluster.key_clock()->cluster(), cluster.settings().timeout)
        .Truncate();
    ClearCopyAttribute(cluster, descriptor, cluster.NewDeadline());
    return;
  }
  // Don't disable the table if the back end is going to refuse the truncation.
  const bool disables = cluster.backend().capabilities().alters_tables &&
                        cluster.backend().IsEnabled(table, deadline);
  if (disables) SetEnabled(cluster, table, false, deadline);
  const SchemaChange change(cluster, table);
  try {
    cluster.backend().TruncateTable(table, deadline);
  } catch (const Error& error) {
    if (disables && !error.may_have_applied()) {
      SetEnabled(cluster, table, true, cluster.NewDeadline());
    }
    throw;
  }
  ClearCopyAttribute(cluster, descriptor, cluster.NewDeadline());
}

void DropTable(Cluster& cluster, const std::string& table, Deadline deadline) {
  SetEnabled(cluster, table, false, deadline);
  const SchemaChange change(cluster, table);
  // Keep the name taken until every client's lease on the layout has expired. Otherwise a client
  // could write with the old codec to a new table of that name.
  const Timestamp disabled_at = StateChangedAt(cluster, table, deadline);
  deadline += AwaitLayoutLeases(cluster);
  if (StateChangedAt(cluster, table, deadline) != disabled_at) {
    cluster.backend().IsEnabled(table, deadline);  // Throws if another client has dropped it.
    Fail(ErrorCode::kUnavailable,
         "another client has enabled or replaced the table meanwhile, so it was not dropped");
  }
  cluster.backend().DeleteTable(table, deadline);
  cluster.Forget(table);
}

void AttachCodec(Cluster& cluster, const std::string& table, const Codec& codec, bool force,
                 Deadline deadline) {
  if (codec.plain()) {
    Fail(ErrorCode::kInvalidArgument,
         "the codec " + codec.spec() + " stores keys as they are, so there is nothing to attach");
  }
  if (codec.kind() == Codec::Kind::kDirectory) {
    Fail(ErrorCode::kInvalidArgument, "a directory can't be attached, since it needs a stored map");
  }
  wire::TableDescriptor descriptor = cluster.backend().Describe(table, deadline);
  if (RecordedCodec(descriptor, codec)) return;
  VerifyFamilies(descriptor.families, codec);
  const std::size_t rows = CheckRowsFit(*cluster.Stored(table), codec, deadline);
  if (!force && !RowsProve(codec, rows)) {
    Fail(ErrorCode::kCodecMismatch,
         "no row contradicts " + codec.spec() + ", but the " + std::to_string(rows) +
             " that were read can't prove it",
         {.advice = "make sure of the codec, and then attach with", .option = "force"});
  }

  AddMarker(descriptor, codec);
  const SchemaChange change(cluster, table);
  cluster.backend().AddFamily(table, descriptor.families.back(), deadline);
  AwaitLayoutLeases(cluster);
}

void DetachCodec(Cluster& cluster, const std::string& table, Deadline deadline) {
  const wire::TableDescriptor descriptor = cluster.backend().Describe(table, deadline);
  const std::optional<Codec> recorded = RecordedCodec(descriptor);
  if (!recorded) Fail(ErrorCode::kCodecMismatch, "the table records no codec");
  if (recorded->kind() == Codec::Kind::kDirectory) {
    Fail(ErrorCode::kUnsupported, "a directory can't be detached, since its marker holds its map");
  }
  const SchemaChange change(cluster, table);
  cluster.backend().DeleteFamily(table, *recorded->Marker(), deadline);
  AwaitLayoutLeases(cluster);
}

}  // namespace hbase_client::internal
