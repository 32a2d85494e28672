#include <hbase_client/import.h>

#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"

namespace cli {
namespace {

using hbase_client::ImportOptions;
using hbase_client::ImportReport;

ImportOptions::Format FormatOf(const Call& call) {
  using enum ImportOptions::Format;
  if (!call.Has("format")) return kDetect;
  if (call.Text("format") == "jsonl") return kJsonLines;
  return call.Text("format") == "tsv" ? kTsv : kCsv;
}

ImportOptions OptionsOf(const Call& call) {
  const bool escaped = call.Has("escaped");
  ImportOptions options{.key_columns = Split(call.Text("key").value_or(escaped ? "key" : ""), ','),
                        .join = call.Bytes("join"),
                        .family = call.Bytes("family"),
                        .format = FormatOf(call),
                        .escaped = escaped,
                        .allow_duplicate_keys = call.Has("allow-duplicates")};
  if (call.Has("quotes")) options.quotes = call.Text("quotes") == "yes";
  if (options.key_columns.empty()) throw UsageError("--key COLUMN[,COLUMN...] is needed");
  for (std::string& column : options.key_columns) column = ParseBytes("--key", column);
  return options;
}

ImportReport Load(Call& call) {
  ImportOptions options = OptionsOf(call);
  std::istream& file = call.OpenInput(call.argument(1));
  const hbase_client::Table table = call.OpenTable(call.argument(0));
  Progress progress(call, "rows read");
  options.on_progress = [&](std::uint64_t rows) { progress.Update(rows); };
  return hbase_client::Import(call.client(), table, file, options);
}

int Import(Call& call) try {
  const ImportReport report = Load(call);
  for (const std::string& note : report.notes) call.Note("note: " + note);
  if (call.Has("json")) {
    PrintJson(call.out(),
              JsonObject{{"rows", report.rows}, {"duplicate_rows", report.duplicate_rows}});
  } else {
    call.out() << "Imported " << Counted(report.rows, "row") << " into " << call.argument(0)
               << ".\n";
  }
  return kSuccess;
} catch (const hbase_client::ImportError& error) {
  // Never return kWrongUsage here, since that status promises that nothing was written.
  call.Note(std::string("hbsalt: ") + error.what());
  return kFailure;
}

}  // namespace

extern const Command kImportCommand{
    .name = "import",
    .arguments = "TABLE FILE",
    .summary = "Write the rows of a CSV, TSV or JSON Lines file",
    .details =
        "FILE may be - for standard input. The key columns make the key, and the others become "
        "cells, stored as they are typed. A bad row stops the import, which then says what it "
        "wrote.",
    .flags = {{.name = "key",
               .value = "COLUMN[,COLUMN...]",
               .help = "The key's columns. Needed, except with --escaped"},
              {.name = "join",
               .value = "TEXT",
               .help = "What goes between them; by default the codec's delimiter"},
              {.name = "family",
               .value = "NAME",
               .help = "For columns not named FAMILY:QUALIFIER; by default the table's only one"},
              {.name = "format",
               .value = "csv|tsv|jsonl",
               .help = "By default, told from the file's first line"},
              {.name = "quotes",
               .value = "yes|no",
               .help = "Whether quotes enclose values; by default yes, but it stops if in doubt"},
              {.name = "escaped", .help = "Read what scan writes, where \\xNN is a byte"},
              {.name = "allow-duplicates", .help = "Report rows with one key, but exit 0"},
              kJsonFlag,
              kCodecFlag},
    .example = R"($ printf 'user,seq,kind\nbob,0001,login\nbob,0002,click\n' > events.csv
$ hbsalt import events events.csv --key user,seq --join '#'
Imported 2 rows into events.)",
    .run = Import,
};

}  // namespace cli
