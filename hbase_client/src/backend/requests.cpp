#include "backend/requests.h"

#include <algorithm>

#include "backend/timestamps.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// Field headers, lengths and fixed-size fields.
constexpr std::size_t kRequestOverhead = 48;
constexpr std::size_t kItemOverhead = 36;
constexpr std::string_view kSeveralTimestamps = "an atomic write with several timestamps";

template <typename Request>
std::size_t CommonSize(const Request& request) {
  std::size_t size = kRequestOverhead + request.row.size();
  for (const auto& [name, value] : request.attributes) {
    size += kItemOverhead + name.size() + value.size();
  }
  return size;
}

std::size_t ColumnsSize(const std::vector<wire::Column>& columns) {
  std::size_t size = 0;
  for (const wire::Column& column : columns) {
    size += kItemOverhead + column.family.size() + column.qualifier.size();
  }
  return size;
}

template <typename AnyCell>
std::size_t CellSize(const AnyCell& cell) {
  return kItemOverhead + cell.family.size() + cell.qualifier.size() + cell.value.size();
}

}  // namespace

std::size_t WireSize(const Cell& cell) { return CellSize(cell); }

std::size_t WireSize(const wire::Get& get) {
  std::size_t size = CommonSize(get) + kRequestOverhead + ColumnsSize(get.columns) +
                     get.filter.size() + get.filter_bytes.size();
  for (const std::string& label : get.authorizations.labels) size += kItemOverhead + label.size();
  return size;
}

std::size_t WireSize(const wire::Put& put) {
  std::size_t size = CommonSize(put) + put.visibility.expression.size();
  for (const wire::Cell& cell : put.cells) size += CellSize(cell);
  return size;
}

std::size_t WireSize(const wire::Delete& deletion) {
  return CommonSize(deletion) + ColumnsSize(deletion.columns);
}

std::size_t WireSize(const wire::RowMutations& mutations) {
  std::size_t size = kRequestOverhead + mutations.row.size();
  for (const wire::Mutation& mutation : mutations.mutations) {
    size += mutation.__isset.put ? WireSize(mutation.put) : WireSize(mutation.deletion);
  }
  return size;
}

std::string_view Thrift2OnlyFeature(wire::Durability::type durability) {
  if (durability == wire::Durability::kAsyncWal) return "the durability ASYNC_WAL";
  return durability == wire::Durability::kFsyncWal ? "the durability FSYNC_WAL" : "";
}

std::string_view Thrift2OnlyFeature(const wire::Put& put) {
  return HasOneTimestamp(put) ? Thrift2OnlyFeature(DurabilityOf(put)) : kSeveralTimestamps;
}

std::string_view Thrift2OnlyFeature(const wire::Delete& deletion) {
  if (deletion.columns.empty() && DurabilityOf(deletion) == wire::Durability::kSkipWal)
    return "SKIP_WAL on the delete of a row";
  if (DeletesOneVersion(deletion)) return "the delete of one version";
  const auto reach = [](const wire::Column& it) {
    return it.__isset.timestamp ? it.timestamp : kLatest;
  };
  if (std::ranges::adjacent_find(deletion.columns, std::not_equal_to(), reach) !=
      deletion.columns.end())
    return kSeveralTimestamps;
  return Thrift2OnlyFeature(DurabilityOf(deletion));
}

void FailAsUnsupported(std::string_view backend, std::string_view what) {
  Fail(ErrorCode::kUnsupported,
       std::string(backend) + " can't carry " + std::string(what) + "; a Thrift2 gateway can");
}

}  // namespace hbase_client::internal
