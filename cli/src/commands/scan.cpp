#include "frame/call.h"
#include "frame/json.h"
#include "shared/read_flags.h"
#include "shared/row_output.h"

namespace cli {
namespace {

/// Where the codec can't order the range, the error names the flag that helps.
hbase_client::Scanner OpenScan(const hbase_client::Table& table, const keycodec::RowRange& range,
                               const hbase_client::ScanOptions& options) {
  try {
    return table.Scan(range, options);
  } catch (const hbase_client::Error& error) {
    if (table.codec().keeps_key()) throw;
    const std::string why_unordered = table.codec().Plan(range).reason;
    if (why_unordered.empty() || !error.details().reason.starts_with(why_unordered)) throw;
    throw std::runtime_error(error.what() + std::string(": give --unordered"));
  }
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
  hbase_client::Scanner rows = OpenScan(table, range, options);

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
  call.out() << (call.Has("json") ? Json::Object({{"rows", rows}}) : Json(rows)) << '\n';
  return kSuccess;
}

}  // namespace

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
