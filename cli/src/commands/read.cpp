#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "shared/output.h"
#include "shared/read_flags.h"

namespace cli {
namespace {

int Get(Call& call) {
  const std::vector<std::string> keys = call.Keys(1);
  const hbase_client::GetOptions options{
      .columns = ColumnsOf(call), .filter = FilterOf(call), .versions = VersionsOf(call)};
  CheckOutputFlags(call);
  const auto rows = call.OpenTable(call.argument(0)).MultiGet(keys, options);

  const auto printer = NewRowPrinter(call);
  for (const std::optional<hbase_client::Row>& row : rows) {
    if (row) printer->Write(*row);
  }
  printer->Finish();
  call.out().flush();

  const bool narrowed = !options.columns.empty() || !options.filter.empty();
  int status = kSuccess;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (rows[i]) continue;
    call.Note("hbsalt get: row " + keycodec::Quote(keys[i]) + " not found" +
              (narrowed ? ", or it has no such cells" : ""));
    status = kFailure;
  }
  return status;
}

int Scan(Call& call) {
  call.RefuseBoth("reverse", "unordered");
  CheckOutputFlags(call);
  const keycodec::RowRange range = RangeOf(call);
  const hbase_client::ScanOptions options{.limit = call.Number("limit"),
                                          .reverse = call.Has("reverse"),
                                          .unordered = call.Has("unordered"),
                                          .allow_full_scan = call.Has("unordered"),
                                          .keys_only = call.Has("keys-only"),
                                          .columns = ColumnsOf(call),
                                          .filter = FilterOf(call),
                                          .versions = VersionsOf(call)};
  const hbase_client::Table table = call.OpenTable(call.argument(0));
  if (options.unordered) NoteFullScan(call, table, range);
  hbase_client::Scanner rows = table.Scan(range, options);

  const auto printer = NewRowPrinter(call);
  for (const hbase_client::Row& row : rows) {
    printer->Write(row);
    if (!call.out()) break;
  }
  printer->Finish();
  return kSuccess;
}

int Count(Call& call) {
  const keycodec::RowRange range = RangeOf(call);
  const hbase_client::ScanOptions options{
      .allow_full_scan = true, .columns = ColumnsOf(call), .filter = FilterOf(call)};
  const hbase_client::Table table = call.OpenTable(call.argument(0));
  NoteFullScan(call, table, range);
  const std::uint64_t rows = table.Count(range, options);
  PrintJson(call.out(), call.Has("json") ? JsonObject{{"rows", rows}} : Json(rows));
  return kSuccess;
}

}  // namespace

extern const Command kGetCommand{
    .name = "get",
    .arguments = "TABLE KEY...",
    .summary = "Print rows by key",
    .details = "Each missing row is named on standard error, and makes the exit status 1.",
    .flags = {kColumnFlag, kFilterFlag, kReadVersionsFlag, kFormatFlag, kJsonLinesFlag, kCodecFlag},
    .example = R"($ hbsalt get events ada#0001
KEY       COLUMN  VALUE
ada#0001  d:kind  login)",
    .run = Get,
};

extern const Command kScanCommand{
    .name = "scan",
    .arguments = "TABLE",
    .summary = "Print a range of rows, in the order of their keys",
    .details =
        "CSV's header needs every column, so its rows wait in a temporary file until the scan "
        "ends, unless --column names each of them.",
    .flags = {kStartFlag,
              kStopFlag,
              kPrefixFlag,
              {.name = "limit", .value = "N", .help = "At most N rows"},
              kReverseFlag,
              {.name = "unordered",
               .help = "In any order. Under the reverse codec this may read the whole table"},
              kFilterFlag,
              kColumnFlag,
              kReadVersionsFlag,
              {.name = "keys-only", .help = "Print one key a line"},
              kFormatFlag,
              kJsonLinesFlag,
              kCodecFlag},
    .example = R"($ hbsalt scan events --prefix ada# --limit 2
KEY       COLUMN  VALUE
ada#0001  d:kind  login
ada#0002  d:kind  click)",
    .run = Scan,
};

extern const Command kCountCommand{
    .name = "count",
    .arguments = "TABLE",
    .summary = "Count the rows that a scan would print",
    .flags = {kStartFlag, kStopFlag, kPrefixFlag, kFilterFlag, kColumnFlag, kJsonFlag, kCodecFlag},
    .example = R"($ hbsalt count events --prefix ada#
3)",
    .run = Count,
};

}  // namespace cli
