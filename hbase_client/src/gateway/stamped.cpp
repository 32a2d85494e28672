#include "gateway/stamped.h"

#include <algorithm>

#include "gateway/timestamps.h"

namespace hbase_client::internal {
namespace {

template <typename Part>
bool HasTimestamp(const Part& part) {
  return part.__isset.timestamp && part.timestamp != kLatest;
}

}  // namespace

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
