#include "salt/salt_traces.h"

#include <algorithm>
#include <map>

#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/big_endian.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

constexpr char kPut = 'P';
constexpr char kDelete = 'D';
constexpr char kFinished = 'F';
/// A qualifier starts with the kind, then the trace's timestamp minus the delete's.
constexpr std::size_t kDeleteHeaderSize = 1 + sizeof(Timestamp);

/// The trace is as durable as the write.
template <typename Write>
wire::Put NewTrace(const Write& write, Timestamp timestamp) {
  wire::Put trace;
  trace.row = write.row;
  trace.__set_timestamp(timestamp);
  if (write.__isset.durability) trace.__set_durability(write.durability);
  return trace;
}

void ExpireLater(wire::Put& trace) {
  trace.__set_attributes(
      {{"_ttl", ToBigEndian<std::int64_t>(kTraceLifetime / std::chrono::milliseconds(1))}});
}

bool IsOfKind(const Cell& trace, char kind) {
  return trace.qualifier.size() >= kDeleteHeaderSize && trace.qualifier.front() == kind;
}

bool Covers(const Cell& trace, const Cell& cell) {
  if (trace.timestamp - cell.timestamp < FromBigEndian<Timestamp>(trace.qualifier.substr(1)))
    return false;
  const ColumnName scope(trace.qualifier.substr(kDeleteHeaderSize));
  return scope.family.empty() || (scope.family == cell.family &&
                                  scope.qualifier.value_or(cell.qualifier) == cell.qualifier);
}

}  // namespace

wire::Put TraceOfPut(const std::string& marker, const wire::Put& put, Timestamp now) {
  wire::Put trace = NewTrace(put, now);
  AddCell(trace.cells, marker, {&kPut, 1});
  ExpireLater(trace);
  return trace;
}

wire::Put TraceOfDelete(const std::string& marker, const wire::Delete& deletion, Timestamp now) {
  // The delete of a row covers the marker family too, so its trace must be dated after it.
  const Timestamp newest = deletion.columns.empty() ? std::max(now, deletion.timestamp) : now;
  wire::Put trace = NewTrace(deletion, std::min(newest, kLatest - 2) + 1);
  const auto add = [&](Timestamp up_to, const std::string& scope) {
    AddCell(trace.cells, marker, kDelete + ToBigEndian(trace.timestamp - up_to) + scope);
  };
  if (deletion.columns.empty()) add(deletion.timestamp, "");
  if (deletion.type != wire::DeleteType::kFamily) {
    for (const wire::Column& column : deletion.columns)
      add(column.timestamp, column.family + ":" + column.qualifier);
    return trace;
  }
  // Of two deletes of one family HBase keeps only the last.
  std::map<std::string, Timestamp> families;
  for (const wire::Column& column : deletion.columns) families[column.family] = column.timestamp;
  for (const auto& [family, up_to] : families) add(up_to, family);
  return trace;
}

void MarkFinished(wire::Put& trace) {
  for (wire::Cell cell : std::vector(trace.cells)) {
    cell.qualifier.front() = kFinished;
    trace.cells.push_back(std::move(cell));
  }
  ExpireLater(trace);
}

bool IsTraceOfDelete(const Cell& trace) { return IsOfKind(trace, kDelete); }

Timestamp TimeOf(const Cell& trace) {
  return trace.qualifier.size() >= kDeleteHeaderSize ? trace.timestamp - 1 : trace.timestamp;
}

bool Hides(const Cell& trace, const Cell& cell) {
  return IsTraceOfDelete(trace) && Covers(trace, cell);
}

bool Finishes(const Cell& mark, const Cell& trace) {
  return IsOfKind(mark, kFinished) && mark.family == trace.family &&
         mark.timestamp == trace.timestamp && mark.qualifier.substr(1) == trace.qualifier.substr(1);
}

bool Outlives(const Cell& cell, const Cell& trace) {
  return IsOfKind(trace, kFinished) && cell.family != trace.family && Covers(trace, cell);
}

}  // namespace hbase_client::internal
