// The three commands that move zones.

#include <array>
#include <functional>
#include <optional>

#include <hbase_client/directory.h>
#include "frame/call.h"
#include "frame/text.h"
#include "shared/directory_flags.h"

namespace cli {
namespace {

using hbase_client::Directory;
using hbase_client::MoveOptions;
using hbase_client::MoveReport;

constexpr Flag kDryRunFlag{
    .name = "dry-run",
    .help = "Change nothing: read the rows, and estimate how long their writers would wait"};

struct StageText {
  const char* note;
  const char* rows;
};

/// In the order of MoveStage.
constexpr std::array<StageText, 6> kStages{{
    {"Reading the rows that would move.", "rows read"},
    {"Frozen: writers wait, while every client learns of the move.", ""},
    {"Copying.", "rows copied"},
    {"Comparing.", "rows compared"},
    {"Switched: every client learns of the new shard.", ""},
    {"Writers go on. Deleting the old rows.", "rows deleted"},
}};

/// "2.4 s".
std::string Seconds(std::chrono::milliseconds time) {
  const auto tenths = (time.count() + 50) / 100;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s";
}

void Print(std::ostream& out, const MoveReport& report, bool dry_run) {
  for (const hbase_client::ZoneMove& move : report.moves) out << ToText(move) << '\n';
  const std::string rows = Counted(report.rows, "row") + " (" + Counted(report.bytes, "byte") + ")";
  if (report.moves.empty()) {
    out << "Nothing to move.\n";
  } else if (dry_run) {
    out << "Would move " << rows << ". Writers would wait about " << Seconds(report.writers_wait)
        << ".\n";
  } else {
    out << "Moved " << rows << ". Writers waited " << Seconds(report.writers_wait) << ".\n";
  }
}

int Move(Call& call, const std::function<MoveReport(const Directory&, const MoveOptions&)>& move) {
  std::optional<Progress> progress;
  const auto on_progress = [&](const hbase_client::MoveProgress& at) {
    if (at.rows == 0) {
      const StageText& text = kStages.at(static_cast<std::size_t>(at.stage));
      progress.emplace(call, text.rows);
      call.Note(text.note);
    }
    progress->Update(at.rows);
  };
  const MoveOptions options{.dry_run = call.Has(kDryRunFlag.name), .on_progress = on_progress};
  const MoveReport report = move(Directory(call.OpenTable(call.argument(0))), options);
  progress.reset();
  if (call.Has("json")) {
    PrintJson(call.out(), JsonObject{{"dry_run", options.dry_run},
                                     {"moves", ToJson(report.moves)},
                                     {"rows", report.rows},
                                     {"bytes", report.bytes},
                                     {"copy_ms", report.copy_time.count()},
                                     {"writers_wait_ms", report.writers_wait.count()}});
  } else {
    Print(call.out(), report, options.dry_run);
  }
  return kSuccess;
}

int Set(Call& call) {
  const std::string prefix = keycodec::DirectoryMap::ParsePrefix(call.argument(1));
  const auto shard = static_cast<std::uint32_t>(
      ParseNumber("SHARD", call.argument(2), 1, keycodec::DirectoryMap::kMaxShards));
  return Move(call, [&](const Directory& directory, const MoveOptions& options) {
    return directory.Set(prefix, shard, options);
  });
}

int Apply(Call& call) {
  return Move(call, [&](const Directory& directory, const MoveOptions& options) {
    return directory.Apply(ReadMapFile(call, call.argument(1), directory.shards()), options);
  });
}

int Resume(Call& call) { return Move(call, &Directory::Resume); }

}  // namespace

extern const Command kDirectorySetCommand{
    .name = "directory set",
    .arguments = "TABLE PREFIX SHARD",
    .summary = "Put a zone or subzone on a shard, and move its rows there",
    .details =
        "PREFIX may be new to the map; * stands for every other key. Every version and "
        "timestamp is kept. The zone's writers wait for two leases and the copy, while its "
        "readers and all other zones go on.",
    .flags = {kDryRunFlag, kCodecFlag, kJsonFlag},
    .example = R"($ hbsalt directory set shops ZA# 2 --dry-run
Reading the rows that would move.
ZA#: shard 1 to 2
Would move 1 row (14 bytes). Writers would wait about ... s.)",
    .run = Set,
};

extern const Command kDirectoryApplyCommand{
    .name = "directory apply",
    .arguments = "TABLE FILE",
    .summary = "Move every zone to the shard that a map file gives it",
    .details =
        "FILE is CSV with the columns prefix and shard; - is standard input. The zones move "
        "together, so their writers wait once. Prefixes that the file omits stay as they are.",
    .flags = {kDryRunFlag, kCodecFlag, kJsonFlag},
    .example = R"($ hbsalt directory apply shops better.csv
...
ZB#: shard 1 to 2
Moved 1 row (13 bytes). Writers waited ... s.)",
    .run = Apply,
};

extern const Command kDirectoryResumeCommand{
    .name = "directory resume",
    .arguments = "TABLE",
    .summary = "Finish a move that was interrupted",
    .details =
        "It is safe at any time. If the move's first command is still running, that one stops.",
    .flags = {kDryRunFlag, kCodecFlag, kJsonFlag},
    .example = R"($ hbsalt directory resume shops
Nothing to move.)",
    .run = Resume,
};

}  // namespace cli
