#include "backends/thrift/v1/lower.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "backends/thrift/batches.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal::thrift1 {
namespace {

void RefuseIf(bool present, std::string_view what) {
  if (present) Refuse(what);
}

template <typename Read>
Selection Select(const Read& read, const std::optional<wire::TimeRange>& time) {
  const auto& given = read.__isset;
  RefuseIf(given.filter_bytes, "filterBytes");
  RefuseIf(given.authorizations, "authorizations");
  RefuseIf(given.consistency && read.consistency != wire::Consistency::kStrong,
           "timeline consistency");
  RefuseIf(given.replica && read.replica > 0, "targetReplicaId");
  // The filter would see the older cells, which the client drops only afterwards.
  RefuseIf(given.filter && time && time->min > 0, "a filter together with a minimum timestamp");

  std::vector<std::string> columns(read.columns.size());
  std::ranges::transform(read.columns, columns.begin(), LowerColumn);
  return {.columns = std::move(columns),
          .oldest = time ? time->min : 0,
          .before = time ? time->max : kLatest,
          .versions = given.max_versions ? read.max_versions : 1,
          .filter = given.filter ? std::optional(read.filter) : std::nullopt,
          .cache_blocks = !given.cache_blocks || read.cache_blocks,
          .attributes = read.attributes};
}

template <typename Read>
std::optional<wire::TimeRange> TimeRangeOf(const Read& read) {
  return read.__isset.time_range ? std::optional(read.time_range) : std::nullopt;
}

template <typename Write>
bool WritesToWal(const Write& write) {
  const std::string_view beyond = Thrift2OnlyFeature(DurabilityOf(write));
  RefuseIf(!beyond.empty(), beyond);
  return DurabilityOf(write) != wire::Durability::kSkipWal;
}

template <typename Part>
Timestamp TimestampOr(const Part& part, Timestamp otherwise) {
  return part.__isset.timestamp ? part.timestamp : otherwise;
}

template <typename Write>
WriteCall CallFor(const Write& write) {
  const std::string_view beyond = Thrift2OnlyFeature(write);
  RefuseIf(!beyond.empty(), beyond);
  WriteCall call{.attributes = write.attributes};
  call.rows.emplace_back().row = write.row;
  return call;
}

wire1::Mutation& AddMutation(WriteCall& call, Timestamp timestamp) {
  call.timestamp = timestamp;
  return call.rows.front().mutations.emplace_back();
}

WriteCall Lower(const wire::Put& put) {
  RefuseIf(put.__isset.visibility, "a visibility label");
  WriteCall call = CallFor(put);
  for (const wire::Cell& cell : put.cells) {
    wire1::Mutation& mutation = AddMutation(call, TimestampOf(put, cell).value_or(kLatest));
    mutation.column = JoinColumn(cell.family, cell.qualifier);
    mutation.value = cell.value;
    mutation.write_to_wal = WritesToWal(put);
  }
  return call;
}

WriteCall Lower(const wire::Delete& deletion) {
  WriteCall call = CallFor(deletion);
  if (!deletion.__isset.columns) call.timestamp = TimestampOr(deletion, kLatest);
  for (const wire::Column& column : deletion.columns) {
    const bool whole_family = deletion.type == wire::DeleteType::kFamily;
    wire1::Mutation& mutation = AddMutation(call, TimestampOr(column, kLatest));
    mutation.is_delete = true;
    mutation.column = whole_family ? column.family : JoinColumn(column.family, column.qualifier);
    mutation.write_to_wal = WritesToWal(deletion);
  }
  return call;
}

bool DeletesRow(const WriteCall& call) { return call.rows.front().mutations.empty(); }

bool CanShareCall(const WriteCall& a, const WriteCall& b) {
  return !DeletesRow(a) && !DeletesRow(b) && a.timestamp == b.timestamp &&
         a.attributes == b.attributes;
}

void GatherBy(std::vector<WriteCall>& calls, const auto& key_of) {
  std::vector<WriteCall> gathered;
  for (const std::size_t from : GatheredOrder(calls, key_of))
    gathered.push_back(std::move(calls[from]));
  if (!gathered.empty()) calls = std::move(gathered);
}

/// Merges single-row calls where it can, and keeps the writes to one key together. It may reorder
/// writes with different timestamps, since their order has no effect.
void AppendJoined(std::vector<WriteCall> singles, std::vector<WriteCall>& calls) {
  if (std::ranges::adjacent_find(singles, std::not_fn(CanShareCall)) != singles.end()) {
    GatherBy(singles, [](const WriteCall& one) -> std::string_view { return one.rows[0].row; });
    GatherBy(singles, [](const WriteCall& one) { return one.timestamp; });
  }
  for (const std::size_t before = calls.size(); WriteCall& one : singles) {
    if (calls.size() > before && CanShareCall(calls.back(), one)) {
      calls.back().rows.push_back(std::move(one.rows.front()));
    } else {
      calls.push_back(std::move(one));
    }
  }
}

template <typename Write>
std::vector<WriteCall> LowerAll(const std::vector<Write>& writes) {
  std::vector<WriteCall> calls;
  InBatches(writes, [&](std::span<const Write> batch) {
    std::vector<WriteCall> singles;
    singles.reserve(batch.size());
    for (const Write& write : batch) singles.push_back(Lower(write));
    AppendJoined(std::move(singles), calls);
  });
  return calls;
}

WriteCall Lower(const wire::Mutation& part) {
  return part.__isset.put ? Lower(part.put) : Lower(part.deletion);
}

/// Increments and appends take no options in Thrift1.
template <typename Write>
void RefuseOptions(const Write& write) {
  RefuseIf(write.__isset.visibility, "a visibility label");
  RefuseIf(!write.attributes.empty(), "attributes, such as a TTL, on an increment or append");
  RefuseIf(!WritesToWal(write), "SKIP_WAL on an increment or append");
}

void RefuseOtherSettings(const wire::FamilyDescriptor& family) {
  const auto& given = family.__isset;
  RefuseIf(!family.attributes.empty(), "a family's attributes");
  RefuseIf(!family.configuration.empty(), "a family's configuration");
  RefuseIf(given.block_size, "blockSize");
  RefuseIf(family.dfs_replication != 0, "dfsReplication");
  RefuseIf(family.block_encoding != wire::BlockEncoding::kNone, "dataBlockEncoding");
  RefuseIf(family.keep_deleted_cells != wire::KeepDeletedCells::kNo, "keepDeletedCells");
  RefuseIf(family.min_versions != 0, "minVersions");
  RefuseIf(family.replication_scope != 0, "a replication scope");
  RefuseIf(
      family.cache_blooms_on_write || family.cache_data_on_write || family.cache_indexes_on_write,
      "caching on write");
  RefuseIf(given.compress_tags && !family.compress_tags, "compressTags");
  RefuseIf(family.evict_blocks_on_close, "evictBlocksOnClose");
}

}  // namespace

Selection LowerRead(const wire::Get& get) {
  RefuseIf(get.__isset.store_limit, "storeLimit");
  RefuseIf(get.__isset.store_offset, "storeOffset");
  if (!get.__isset.timestamp) return Select(get, TimeRangeOf(get));
  wire::TimeRange instant;
  instant.min = get.timestamp;
  instant.max = get.timestamp == kLatest ? kLatest : get.timestamp + 1;
  return Select(get, instant);
}

Selection LowerRead(const wire::Scan& scan) {
  RefuseIf(!scan.family_time_ranges.empty(), "a time range for one family");
  RefuseIf(scan.__isset.read_type && scan.read_type != wire::ReadType::kDefault, "readType");
  RefuseIf(scan.__isset.cells_per_result, "batchSize");
  return Select(scan, TimeRangeOf(scan));
}

wire1::Scan ScanFor(const Selection& selection) {
  wire1::Scan scan;
  scan.__set_columns(selection.columns);
  scan.__set_timestamp(selection.before);
  scan.__set_cache_blocks(selection.cache_blocks);
  scan.__set_sort_columns(true);
  if (selection.filter) scan.__set_filter(*selection.filter);
  return scan;
}

std::vector<WriteCall> LowerWrites(const std::vector<wire::Put>& puts) { return LowerAll(puts); }

std::vector<WriteCall> LowerWrites(const std::vector<wire::Delete>& deletes) {
  return LowerAll(deletes);
}

WriteCall LowerWrite(const wire::RowMutations& mutations, const std::optional<Check>& check) {
  const wire::Mutation& first = mutations.mutations.front();
  WriteCall call = Lower(first);
  std::vector<wire1::Mutation>& all = call.rows.front().mutations;
  for (const wire::Mutation& part : std::span(mutations.mutations).subspan(1)) {
    RefuseIf(part.__isset.put != first.__isset.put, "an atomic mix of puts and deletes");
    WriteCall more = Lower(part);
    RefuseIf(DeletesRow(call) || DeletesRow(more), "the delete of a row with other mutations");
    std::vector<wire1::Mutation>& added = more.rows.front().mutations;
    RefuseIf(!CanShareCall(call, more) || all.front().write_to_wal != added.front().write_to_wal,
             "an atomic write with several timestamps, durabilities or sets of attributes");
    std::ranges::move(added, std::back_inserter(all));
  }
  if (check) {
    RefuseIf(check->op != wire::CompareOp::kEqual, "a condition other than equality");
    RefuseIf(!first.__isset.put, "a conditional delete");
    RefuseIf(all.size() != 1, "a conditional put of several cells");
    RefuseIf(call.timestamp != kLatest, "a conditional put with a timestamp");
  }
  return call;
}

wire1::Increment LowerIncrement(const wire::Increment& increment) {
  RefuseOptions(increment);
  RefuseIf(increment.columns.size() != 1, "an atomic increment of several columns");
  const wire::ColumnIncrement& column = increment.columns.front();
  wire1::Increment lowered;
  lowered.row = increment.row;
  lowered.column = JoinColumn(column.family, column.qualifier);
  lowered.amount = column.amount;
  return lowered;
}

wire1::Append LowerAppend(const wire::Append& append) {
  RefuseOptions(append);
  std::map<std::pair<std::string_view, std::string_view>, std::string_view> sorted;
  for (const wire::Cell& cell : append.cells) {
    RefuseIf(!sorted.try_emplace({cell.family, cell.qualifier}, cell.value).second,
             "an append that names a column twice");
  }
  wire1::Append lowered;
  lowered.row = append.row;
  for (const auto& [column, value] : sorted) {
    lowered.columns.push_back(JoinColumn(column.first, column.second));
    lowered.values.emplace_back(value);
  }
  return lowered;
}

std::vector<wire1::FamilyDescriptor> LowerTable(const wire::TableDescriptor& descriptor,
                                                const std::vector<std::string>& splits) {
  RefuseIf(!splits.empty(), "the split keys");
  RefuseIf(!descriptor.attributes.empty(), "a table's attributes");
  RefuseIf(descriptor.durability != wire::Durability::kDefault, "a table's durability");
  std::vector<wire1::FamilyDescriptor> families;
  for (const wire::FamilyDescriptor& family : descriptor.families) {
    RefuseOtherSettings(family);
    families.push_back(LowerFamily(family));
  }
  return families;
}

}  // namespace hbase_client::internal::thrift1
