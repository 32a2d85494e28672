#include "handlers/thrift1_requests.h"

#include <algorithm>

#include "base/errors.h"
#include "base/names.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal::server {
namespace {

/// Spare capacity that lets most codecs encode a key in place.
constexpr std::size_t kRoomForPrefix = 8;

template <typename Request>
void SetAttributes(Request& request, const wire1::Attributes& attributes) {
  if (!attributes.empty()) request.__set_attributes(attributes);
}

/// The largest timestamp means "now", as an unset one does.
template <typename Part>
void SetTimestamp(Part& part, Timestamp timestamp) {
  if (timestamp != kLatest) part.__set_timestamp(timestamp);
}

template <typename Read>
void Select(Read& read, const std::vector<std::string>& columns, Timestamp before,
            const wire1::Attributes& attributes) {
  read.columns.resize(columns.size());
  std::ranges::transform(columns, read.columns.begin(), thrift1::LiftColumn);
  read.__isset.columns = !columns.empty();
  read.time_range.max = before;
  read.__isset.time_range = before != kLatest;
  SetAttributes(read, attributes);
}

/// `Part` is anything with a family and a qualifier.
template <typename Part>
void SetColumn(Part& part, const ColumnName& column) {
  if (!column.qualifier) FailWithoutQualifier();
  part.family = column.family;
  part.qualifier = *column.qualifier;
}

wire::Durability::type DurabilityOf(const wire1::Mutation& mutation) {
  return mutation.write_to_wal ? wire::Durability::kSyncWal : wire::Durability::kSkipWal;
}

/// A Thrift2 delete is of columns or of families, so a row may need one of each.
void AddDelete(std::vector<wire::Delete>& of_row, wire::Delete deletion) {
  const auto alike = std::ranges::find(of_row, deletion.type, &wire::Delete::type);
  if (alike == of_row.end()) {
    of_row.push_back(std::move(deletion));
  } else {
    alike->columns.push_back(std::move(deletion.columns.front()));
    alike->durability = deletion.durability;
  }
}

}  // namespace

void FailWithoutQualifier() {
  Fail(ErrorCode::kInvalidArgument, "this call needs a column as family:qualifier, not a family");
}

wire::Get LiftGet(std::string row, const std::vector<std::string>& columns, Timestamp before,
                  const wire1::Attributes& attributes) {
  wire::Get get;
  get.row = std::move(row);
  Select(get, columns, before, attributes);
  return get;
}

wire::Scan LiftScan(wire1::Scan scan, const wire1::Attributes& attributes) {
  wire::Scan lifted;
  Select(lifted, scan.columns, scan.__isset.timestamp ? scan.timestamp : kLatest, attributes);
  lifted.start = std::move(scan.start);
  lifted.stop = std::move(scan.stop);
  lifted.caching = scan.caching;
  lifted.cells_per_result = scan.cells_per_result;
  if (scan.__isset.filter) lifted.__set_filter(scan.filter);
  if (scan.__isset.reversed) lifted.__set_reversed(scan.reversed);
  if (scan.__isset.cache_blocks) lifted.__set_cache_blocks(scan.cache_blocks);
  return lifted;
}

void Writes::Add(const std::string& row, std::span<wire1::Mutation> mutations) {
  wire::Put& put = puts.emplace_back();
  std::vector<wire::Delete> of_row;
  for (wire1::Mutation& mutation : mutations) {
    if (mutation.is_delete) {
      wire::Delete deletion = LiftColumnDelete(row, mutation.column, kLatest, {});
      deletion.__set_durability(DurabilityOf(mutation));
      AddDelete(of_row, std::move(deletion));
    } else if (const ColumnName column(mutation.column); column.qualifier) {
      wire::Cell& cell = put.cells.emplace_back();
      SetColumn(cell, column);
      cell.value = std::move(mutation.value);
      put.__set_durability(DurabilityOf(mutation));
    } else {
      ++unqualified_puts;
    }
  }
  std::ranges::move(of_row, std::back_inserter(deletes));
  if (put.cells.empty()) {
    puts.pop_back();
  } else {
    put.row.reserve(row.size() + kRoomForPrefix);
    put.row = row;
  }
}

void Writes::SetForAll(Timestamp timestamp, const wire1::Attributes& attributes) {
  if (timestamp == kLatest && attributes.empty()) return;
  for (wire::Put& put : puts) {
    SetTimestamp(put, timestamp);
    SetAttributes(put, attributes);
  }
  for (wire::Delete& deletion : deletes) {
    for (wire::Column& column : deletion.columns) SetTimestamp(column, timestamp);
    SetAttributes(deletion, attributes);
  }
}

wire::Delete LiftRowDelete(std::string row, Timestamp timestamp,
                           const wire1::Attributes& attributes) {
  wire::Delete deletion;
  deletion.row = std::move(row);
  SetTimestamp(deletion, timestamp);
  SetAttributes(deletion, attributes);
  return deletion;
}

wire::Delete LiftColumnDelete(std::string row, const std::string& column, Timestamp timestamp,
                              const wire1::Attributes& attributes) {
  wire::Delete deletion = LiftRowDelete(std::move(row), kLatest, attributes);
  wire::Column& lifted = deletion.columns.emplace_back(thrift1::LiftColumn(column));
  SetTimestamp(lifted, timestamp);
  deletion.__isset.columns = true;
  if (!lifted.__isset.qualifier) deletion.__set_type(wire::DeleteType::kFamily);
  return deletion;
}

wire::Increment LiftIncrement(std::string row, const std::string& column, std::int64_t amount) {
  wire::Increment increment;
  increment.row = std::move(row);
  SetColumn(increment.columns.emplace_back(), ColumnName(column));
  increment.columns.front().__set_amount(amount);
  return increment;
}

wire::Append LiftAppend(wire1::Append append) {
  if (append.columns.size() != append.values.size()) {
    Fail(ErrorCode::kInvalidArgument, "an append needs as many values as columns");
  }
  wire::Append lifted;
  lifted.row = std::move(append.row);
  lifted.cells.resize(append.columns.size());
  for (std::size_t i = 0; i < lifted.cells.size(); ++i) {
    SetColumn(lifted.cells[i], ColumnName(append.columns[i]));
    lifted.cells[i].value = std::move(append.values[i]);
  }
  return lifted;
}

Check LiftCheck(const std::string& column, std::string value) {
  Check check{.value = std::move(value)};
  SetColumn(check, ColumnName(column));
  return check;
}

}  // namespace hbase_client::internal::server
