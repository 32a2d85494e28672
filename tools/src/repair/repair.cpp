#include <hbase_client/repair.h>

#include <vector>

#include <keycodec/error.h>
#include "api/access.h"
#include "base/errors.h"
#include "copy/copy_rules.h"
#include "scan/open_scan.h"
#include "schema/descriptors.h"
#include "table/live_table.h"
#include "table/misplaced_rows.h"
#include "transfer/row_changes.h"
#include "transfer/row_writer.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kRowsAtOnce = 100;
constexpr std::uint64_t kKeysBetweenReports = 1024;

class Repair {
 public:
  Repair(const Table& table, const RepairOptions& options)
      : live_(LiveOf(table)),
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
    if (const Capabilities capabilities = backend().capabilities(); !capabilities.takes_any_write) {
      Fail(ErrorCode::kUnsupported,
           std::string(capabilities.name) +
               " can't delete single versions, which moving rows needs; a Thrift2 gateway can");
    }
    CheckNoHiddenCells(route().layout().families);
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
      std::ranges::move(DeletesOfVersions(row, route().layout()), std::back_inserter(deletes));
      ++result_.moved;
    }
    if (puts.empty()) return;
    // Under another codec these rows could be just where they belong.
    if (!route().SameTable(*live_.router().Acquire(After(timeout_)).route)) {
      Fail(ErrorCode::kCodecMismatch,
           "the table was replaced, or its codec changed, during the repair");
    }
    live_.Apply(std::move(puts), After(timeout_));
    live_.SendUnder(
        lease_, [](const MapRevision&) { return true; }, After(timeout_),
        [&](const WriteContext& context) { backend().Delete(live_.name(), deletes, context); });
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
