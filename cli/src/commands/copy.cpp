#include <array>

#include <hbase_client/copy.h>
#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/output.h"
#include "shared/table_pair.h"

namespace cli {
namespace {

using hbase_client::CopyOptions;
using hbase_client::CopyResult;
using hbase_client::CopyStage;

constexpr std::int64_t kMaxParallel = 64;

CopyOptions OptionsOf(const Call& call) {
  CopyOptions options{.seal = call.Has("seal"),
                      .catch_up = call.Has("catch-up"),
                      .no_labels = call.Has("no-labels")};
  options.rate = call.Number("rate", 1).value_or(0);
  if (const auto parallel = call.Number("parallel", 1, kMaxParallel))
    options.parallelism = *parallel;
  return options;
}

CopyResult RunCopy(Call& call) {
  CopyOptions options = OptionsOf(call);
  const auto [source, target] = OpenTablePair(call);
  std::optional<Progress> progress;
  options.on_progress = [&](CopyStage stage, std::uint64_t rows) {
    constexpr std::array kWhat = {"rows of the target checked", "rows copied", "rows read back"};
    if (rows == 0) progress.emplace(call, kWhat.at(static_cast<std::size_t>(stage)));
    progress->Update(rows);
    if (rows == 0 && stage == CopyStage::kCopying && options.seal) {
      call.Note("note: " + call.argument(0) + " is read-only until `hbsalt unseal " +
                call.argument(0) + SameFlag(call, kUrlFlag) + "`");
    }
  };
  return CopyTable(source, target, options);
}

Json KeyOrNull(const std::optional<std::string>& key) { return key ? JsonBytes(*key) : Json(); }

Json ToJson(const CopyResult& result) {
  return JsonObject{{"rows", result.rows_written + result.rows_present},
                    {"written", result.rows_written},
                    {"present", result.rows_present},
                    {"deleted", result.rows_deleted},
                    {"sealed", result.sealed},
                    {"exact", result.sealed && result.ok()},
                    {"late_write", KeyOrNull(result.late_write)},
                    {"difference", KeyOrNull(result.difference)}};
}

void Print(const Call& call, const CopyResult& result) {
  std::ostream& out = call.out();
  out << "Copied " << Counted(result.rows_written, "row") << " from " << call.argument(0) << " to "
      << call.argument(1);
  if (result.rows_present != 0) out << "; it had " << WithCommas(result.rows_present) << " already";
  if (result.rows_deleted != 0) out << "; deleted " << WithCommas(result.rows_deleted);
  out << ".\n";
  if (!result.ok()) return;
  if (result.sealed) {
    out << "The source is sealed, so the copy is exact.\n";
  } else {
    out << "The source was not sealed, so only `" << SameTablesCommand(call, "verify")
        << "` on a quiet table proves the copy.\n";
  }
}

std::string Trouble(const Call& call, const CopyResult& result) {
  const std::string catch_up = "`" + SameTablesCommand(call, "copy") + " --seal --catch-up`";
  if (result.late_write) {
    return "writes arrived during the copy, as to the row " + keycodec::Quote(*result.late_write) +
           ", so the target may be behind; " + catch_up + " makes it exact";
  }
  return "the tables still differ, as in the row " + keycodec::Quote(*result.difference) +
         ". If the source changed meanwhile, " + catch_up +
         " makes the copy exact. If not, an earlier delete in the target hides the copied cells: "
         "truncate the target and copy again";
}

int Copy(Call& call) {
  const CopyResult result = RunCopy(call);
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(result));
  } else {
    Print(call, result);
  }
  if (!result.ok()) throw std::runtime_error(Trouble(call, result));
  return kSuccess;
}

int Unseal(Call& call) {
  hbase_client::UnsealTable(call.OpenTable(call.argument(0)));
  call.out() << "Unsealed " << call.argument(0) << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kCopyCommand{
    .name = "copy",
    .arguments = "SOURCE TARGET",
    .summary = "Copy a table into one with another codec, or on another cluster",
    .details =
        "Every version of every cell is copied, with its timestamp; cell TTLs and cell ACLs are "
        "not. Create TARGET first, with --like SOURCE. If a copy is killed, run it again: it "
        "writes what the target lacks. Until a copy has finished, TARGET takes no other writes; "
        "and once something else has written to it, it is refused.\n"
        "Without --seal, it exits 1 if it saw writes arrive, and only verify on a quiet table "
        "proves the copy.",
    .flags =
        {{.name = "seal", .help = "Make the source read-only first, so that the copy is exact"},
         {.name = "catch-up",
          .help =
              "The target is an older copy of this source: delete from it what the source lacks"},
         {.name = "rate", .value = "ROWS", .help = "Write at most this many rows a second"},
         {.name = "parallel", .value = "N", .help = "Batches in flight at once; by default 4"},
         {.name = "no-labels",
          .help = "The cluster has visibility labels, but the source uses none"},
         kToUrlFlag,
         kFromCodecFlag,
         kToCodecFlag,
         kJsonFlag},
    .example = R"($ hbsalt create events_copy --codec none --like events
...
$ hbsalt copy events events_copy
Copied ... rows from events to events_copy.
...)",
    .run = Copy,
};

extern const Command kUnsealCommand{
    .name = "unseal",
    .arguments = "TABLE",
    .summary = "Let a table take writes again after copy --seal",
    .details = "It also ends an unfinished copy into the table, which keeps the rows that it has.",
    .flags = {kCodecFlag},
    .example = R"($ hbsalt unseal events
Unsealed events.)",
    .run = Unseal,
};

}  // namespace cli
