#include "copy/write_traces.h"

#include <algorithm>
#include <thread>

#include "base/clock.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;
using std::chrono::milliseconds;

constexpr std::size_t kPageRows = 2000;

wire::Scan WithoutValues(wire::Scan scan) {
  scan.__set_filter("KeyOnlyFilter()");
  return scan;
}

wire::Scan WithDeleteMarkers(wire::Scan scan) {
  scan.__set_attributes({{"_raw_", "\xFF"}});
  return scan;
}

wire::Scan Within(wire::Scan scan, const TimeRange& times) {
  scan.time_range.min = times.min;
  scan.time_range.max = times.max;
  scan.__isset.time_range = true;
  return scan;
}

/// The stored key of the first row in which `scan` shows a cell of those times.
std::optional<std::string> FirstRow(const StoredReader& reader, const wire::Scan& scan,
                                    const TimeRange& times) {
  const auto in_time = [&](const Cell& cell) {
    return cell.timestamp >= times.min && cell.timestamp < times.max;
  };
  std::size_t rows = 1;
  for (RangePager pager(RowRange::All(), /*reversed=*/false); !pager.done();) {
    for (const Row& row : reader.Read(scan, pager, rows)) {
      if (std::ranges::any_of(row.cells(), in_time)) return std::string(row.key());
    }
    rows = std::min(4 * rows, kPageRows);
  }
  return std::nullopt;
}

/// The same, by the best scan that the gateway can run. HBase answers a time range without reading
/// the files that are older.
std::optional<std::string> FirstRowWritten(const StoredReader& reader, const TimeRange& times) {
  const wire::Scan every_row = WithoutValues(reader.scan());
  const wire::Scan in_time = Within(every_row, times);
  for (const wire::Scan& scan : {WithDeleteMarkers(in_time), in_time}) {
    try {
      return FirstRow(reader, scan, times);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kUnsupported) throw;
    }
  }
  return FirstRow(reader, every_row, times);
}

}  // namespace

bool IsPristine(const WholeRows& table) {
  const StoredReader reader = table.Stored();
  try {
    return !FirstRow(reader, WithDeleteMarkers(WithoutValues(reader.scan())), TimeRange{});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    return false;
  }
}

WriteWatch::WriteWatch(const WholeRows& table, const WholeRows& clock)
    : table_(table), clock_(clock), since_(clock.ClusterTime() + 1) {
  std::this_thread::sleep_for(milliseconds(1));
}

std::optional<std::string> WriteWatch::FindWrite() const {
  const std::optional<std::string> stored =
      FirstRowWritten(table_.Stored(), {.min = since_, .max = clock_.ClusterTime() + kClockSlack});
  if (!stored) return std::nullopt;
  return table_.table().codec().TryDecode(*stored).value_or(*stored);
}

}  // namespace hbase_client::internal::tools
