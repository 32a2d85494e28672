#include "copy/write_traces.h"

#include <algorithm>

#include "backend/requests.h"
#include "base/clock.h"
#include "scan/range_pager.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;
using std::chrono::milliseconds;

constexpr std::size_t kPageRows = 2000;

wire::Scan WithoutValues(const WholeRows& table) {
  wire::Scan scan = ScanOfFamilies(table.families());
  scan.__set_filter("KeyOnlyFilter()");
  return scan;
}

wire::Scan WithDeleteMarkers(wire::Scan scan) {
  MakeRaw(scan);
  return scan;
}

wire::Scan Within(wire::Scan scan, const TimeRange& times) {
  scan.time_range.min = times.min;
  scan.time_range.max = times.max;
  scan.__isset.time_range = true;
  return scan;
}

/// The stored key of the first row in which `scan` returns a cell within `times`.
std::optional<std::string> FirstRow(const WholeRows& table, const wire::Scan& scan,
                                    const TimeRange& times) {
  const auto in_time = [&](const Cell& cell) {
    return cell.timestamp >= times.min && cell.timestamp < times.max;
  };
  const StoredTable& stored = *LiveOf(table.table()).stored();
  std::size_t rows = 1;
  for (RangePager pager(RowRange::All(), /*reversed=*/false); !pager.done();) {
    for (const Row& row :
         ReadStoredRows(stored, pager, scan, rows, After(stored.settings().timeout))) {
      if (std::ranges::any_of(row.cells(), in_time)) return std::string(row.key());
    }
    rows = std::min(4 * rows, kPageRows);
  }
  return std::nullopt;
}

/// Calls FirstRow with the best scan that the gateway supports. A time range is cheap, since HBase
/// skips the files that are older.
std::optional<std::string> FirstRowWritten(const WholeRows& table, const TimeRange& times) {
  const wire::Scan every_row = WithoutValues(table);
  const wire::Scan in_time = Within(every_row, times);
  for (const wire::Scan& scan : {WithDeleteMarkers(in_time), in_time}) {
    try {
      return FirstRow(table, scan, times);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kUnsupported) throw;
    }
  }
  return FirstRow(table, every_row, times);
}

}  // namespace

bool WasNeverWritten(const WholeRows& table) {
  try {
    return !FirstRow(table, WithDeleteMarkers(WithoutValues(table)), TimeRange{});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    return false;
  }
}

WriteWatch::WriteWatch(const WholeRows& table, const WholeRows& clock)
    : table_(table), clock_(clock), since_(clock.ClusterTime() + 1) {
  Time().SleepUntil(After(milliseconds(1)));
}

std::optional<std::string> WriteWatch::FindWrite() const {
  const std::optional<std::string> stored =
      FirstRowWritten(table_, {.min = since_, .max = clock_.ClusterTime() + kClockSlack});
  if (!stored) return std::nullopt;
  return table_.table().codec().TryDecode(*stored).value_or(*stored);
}

}  // namespace hbase_client::internal::tools
