#include <hbase_client/repair.h>

#include <algorithm>
#include <vector>

#include <keycodec/error.h>
#include "api/access.h"
#include "backend/thrift1_probe.h"
#include "base/errors.h"
#include "copy/copy_rules.h"
#include "salt/merge_buckets.h"
#include "scan/open_scan.h"
#include "schema/descriptors.h"
#include "table/live_table.h"
#include "table/misplaced_rows.h"
#include "transfer/row_puts.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kRowsAtOnce = 100;
constexpr std::uint64_t kKeysBetweenReports = 1024;

std::string RefusalOf(const keycodec::Codec& codec, std::string_view key) try {
  codec.CheckKey(key);
  return "";
} catch (const keycodec::Error& error) {
  return error.what();
}

/// Deletes the versions in `row` and no others, since its writer may still be at work. The versions
/// beyond a family's limit go too, or they would show in their place.
void AppendDeletes(const Row& row, const Layout& layout, std::vector<wire::Delete>& deletes) {
  wire::Delete exact;
  exact.row = row.key();
  exact.__isset.columns = true;
  wire::Delete older = exact;
  exact.__set_type(wire::DeleteType::kVersion);
  int versions = 0;
  for (const Cell& cell : row.cells()) {
    wire::Column& column = exact.columns.emplace_back();
    column.family = cell.family;
    column.__set_qualifier(std::string(cell.qualifier));
    column.__set_timestamp(cell.timestamp);
    versions = versions > 0 && InOneColumn(cell, *(&cell - 1)) ? versions + 1 : 1;
    const auto family =
        std::ranges::find(layout.families, cell.family, &wire::FamilyDescriptor::name);
    if (versions == VersionsKept(*family) && cell.timestamp > 0)
      --older.columns.emplace_back(column).timestamp;
  }
  if (!older.columns.empty()) deletes.push_back(std::move(older));
  deletes.push_back(std::move(exact));
}

class Repair {
 public:
  Repair(const Table& table, const RepairOptions& options)
      : live_(*Access::LiveTableOf(table)),
        timeout_(Access::TimeoutOf(table)),
        options_(options),
        lease_(live_.Refreshed(After(timeout_))) {
    if (!options.move || route().codec().plain()) return;
    if (route().layout().descriptor && IsSealed(*route().layout().descriptor))
      Fail(ErrorCode::kReadOnly, "the table is read-only; `hbsalt unseal` it first");
    route().rules.VerifyWritable();
    if (route().layout().families.empty())
      Fail(ErrorCode::kPermissionDenied,
           "moving rows needs the right to read the table's descriptor");
    if (IsThrift1(backend(), live_.name(), After(timeout_))) {
      Fail(ErrorCode::kUnsupported,
           "a Thrift1 gateway can't delete single versions, which moving rows needs; a Thrift2 "
           "gateway can");
    }
    CheckVersionsAreAll(route().layout().families);
    if (!options.no_labels) CheckNoLabels(table);
  }

  RepairResult Run() {
    if (route().codec().plain()) return result_;
    ScanRequest request{.keys_only = true, .page_timeout = timeout_};
    LimitToFamilies(request.scan, route().layout().families);
    const auto rows =
        OpenStoredScan(live_.stored(), {keycodec::RowRange::All()}, std::move(request));
    for (std::uint64_t keys = 1; const Row* row = rows->Next(); ++keys) {
      if (IsMisplaced(route(), row->key())) Found(row->key());
      if (keys % kKeysBetweenReports == 0 && options_.on_progress) options_.on_progress(keys);
    }
    MoveFound();
    return result_;
  }

 private:
  const Route& route() const { return *lease_.route; }
  Backend& backend() const { return live_.stored()->backend(); }

  void Found(std::string_view key) {
    const MisplacedRow row{.key = std::string(key), .refusal = RefusalOf(route().codec(), key)};
    ++result_.misplaced;
    if (options_.on_row) options_.on_row(row);
    if (!row.refusal.empty()) {
      ++result_.refused;
    } else if (options_.move) {
      wire::Get& get = found_.emplace_back();
      get.row = key;
      get.__set_max_versions(kAllVersions);
      LimitToFamilies(get, route().layout().families);
      if (found_.size() == kRowsAtOnce) MoveFound();
    }
  }

  void MoveFound() {
    if (found_.empty()) return;
    std::vector<wire::Put> puts;
    std::vector<wire::Delete> deletes;
    for (const Row& row : live_.stored()->Get(std::exchange(found_, {}), After(timeout_))) {
      if (row.key().empty()) continue;
      AppendPutsByTimestamp(row.key(), row.cells(), puts);
      AppendDeletes(row, route().layout(), deletes);
      ++result_.moved;
    }
    if (puts.empty()) return;
    // Under another codec these rows could be just where they belong.
    if (!route().SameTable(*live_.router().Acquire(After(timeout_)).route)) {
      Fail(ErrorCode::kCodecMismatch,
           "the table was replaced, or its codec changed, during the repair");
    }
    live_.Put(std::move(puts), After(timeout_));
    live_.SendUnder(
        lease_, [](const MapRevision&) { return true; }, After(timeout_),
        [&](const WriteContext& context) { live_.stored()->Delete(std::move(deletes), context); });
  }

  LiveTable& live_;
  const Clock::duration timeout_;
  const RepairOptions& options_;
  const Lease lease_;
  /// The rows that have yet to be moved.
  std::vector<wire::Get> found_;
  RepairResult result_;
};

}  // namespace
}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

RepairResult RepairTable(const Table& table, const RepairOptions& options) {
  return internal::InContext("repair", table.name(), "",
                             [&] { return internal::tools::Repair(table, options).Run(); });
}

}  // namespace hbase_client::inline tools
