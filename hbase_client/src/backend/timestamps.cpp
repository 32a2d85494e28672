#include "backend/timestamps.h"

#include <algorithm>

namespace hbase_client::internal {
namespace {

template <typename Stamped>
void StampIfUnset(Stamped& stamped, Timestamp now) {
  if (!stamped.__isset.timestamp || stamped.timestamp == kLatest) stamped.__set_timestamp(now);
}

template <typename Part>
bool HasTimestamp(const Part& part) {
  return part.__isset.timestamp && part.timestamp != kLatest;
}

}  // namespace

std::optional<Timestamp> TimestampOf(const wire::Put& put, const wire::Cell& cell) {
  if (!cell.__isset.timestamp && !put.__isset.timestamp) return std::nullopt;
  const Timestamp timestamp = cell.__isset.timestamp ? cell.timestamp : put.timestamp;
  return timestamp == kLatest ? std::nullopt : std::optional(timestamp);
}

bool HasOneTimestamp(const wire::Put& put) {
  return std::ranges::all_of(put.cells, [&](const wire::Cell& cell) {
    return TimestampOf(put, cell) == TimestampOf(put, put.cells.front());
  });
}

bool DeletesOneVersion(const wire::Delete& deletion) {
  return !deletion.columns.empty() && (deletion.type == wire::DeleteType::kVersion ||
                                       deletion.type == wire::DeleteType::kFamilyVersion);
}

void Stamp(wire::Put& put, Timestamp now) {
  StampIfUnset(put, now);
  for (wire::Cell& cell : put.cells) {
    if (cell.__isset.timestamp) StampIfUnset(cell, now);
  }
}

void Stamp(wire::Delete& deletion, Timestamp now) {
  if (DeletesOneVersion(deletion)) return;
  for (wire::Column& column : deletion.columns) StampIfUnset(column, now);
  if (!deletion.columns.empty()) return;
  // With a list of columns, even an empty one, the gateway ignores the delete's own timestamp.
  if (deletion.__isset.columns) deletion.__isset.timestamp = false;
  deletion.__isset.columns = false;
  StampIfUnset(deletion, now);
}

void Stamp(wire::RowMutations& mutations, Timestamp now) {
  for (wire::Mutation& mutation : mutations.mutations) {
    if (mutation.__isset.put) {
      Stamp(mutation.put, now);
    } else {
      Stamp(mutation.deletion, now);
    }
  }
}

bool IsStamped(const wire::Put& put) {
  return std::ranges::all_of(
      put.cells, [&](const wire::Cell& cell) { return TimestampOf(put, cell).has_value(); });
}

// Where `columns` is set, even to none, the gateway ignores the delete's own timestamp.
bool IsStamped(const wire::Delete& deletion) {
  if (!deletion.__isset.columns) return HasTimestamp(deletion);
  return !deletion.columns.empty() &&
         std::ranges::all_of(deletion.columns, HasTimestamp<wire::Column>);
}

bool IsStamped(const wire::RowMutations& mutations) {
  return std::ranges::all_of(mutations.mutations, [](const wire::Mutation& mutation) {
    return mutation.__isset.put ? IsStamped(mutation.put) : IsStamped(mutation.deletion);
  });
}

}  // namespace hbase_client::internal
