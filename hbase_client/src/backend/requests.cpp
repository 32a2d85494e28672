#include "backend/requests.h"

namespace hbase_client::internal {
namespace {

/// Field headers, lengths and fixed-size fields.
constexpr std::size_t kRequestOverhead = 48;
constexpr std::size_t kItemOverhead = 36;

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

}  // namespace hbase_client::internal
