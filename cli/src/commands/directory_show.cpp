#include <algorithm>

#include "frame/text.h"
#include "shared/directory_flags.h"
#include "shared/output.h"

namespace cli {
namespace {

using hbase_client::DirectorySurvey;
using hbase_client::ZoneLoad;
using keycodec::DirectoryMap;

constexpr std::size_t kBarWidth = 16;

Json SurveyAsJson(const DirectorySurvey& survey) {
  JsonArray zones;
  for (const ZoneLoad& zone : survey.zones) {
    zones.emplace_back(JsonObject{{"prefix", DirectoryMap::FormatPrefix(zone.entry.prefix)},
                                  {"shard", zone.entry.shard},
                                  {"generation", zone.entry.generation},
                                  {"servers", JsonList(zone.servers)},
                                  {"rows", zone.rows},
                                  {"recent_rows", zone.recent_rows}});
  }
  return JsonObject{{"shards", survey.state.map.shards()},
                    {"lease_ms", survey.state.lease.count()},
                    {"zones", zones},
                    {"moves", ToJson(survey.state.moves)},
                    {"frozen", survey.state.frozen}};
}

void PrintZones(std::ostream& out, const std::vector<ZoneLoad>& zones) {
  std::uint64_t most_rows = 1;
  std::uint64_t most_recent = 1;
  for (const ZoneLoad& zone : zones) {
    most_rows = std::max(most_rows, zone.rows);
    most_recent = std::max(most_recent, zone.recent_rows);
  }
  const auto bar = [](std::uint64_t rows, std::uint64_t most) {
    return Bar(static_cast<double>(rows) / static_cast<double>(most), kBarWidth);
  };
  const auto right = TextTable::Align::kRight;
  TextTable table({{"PREFIX"},
                   {"SHARD", right},
                   {"SERVER"},
                   {"ROWS", right},
                   {},
                   {"RECENT WRITES", right},
                   {}});
  for (const ZoneLoad& zone : zones) {
    table.Add({DirectoryMap::FormatPrefix(zone.entry.prefix), std::to_string(zone.entry.shard),
               Join(zone.servers, ","), WithCommas(zone.rows), bar(zone.rows, most_rows),
               WithCommas(zone.recent_rows), bar(zone.recent_rows, most_recent)});
  }
  table.Print(out);
}

void PrintMove(const Call& call, const hbase_client::DirectoryState& state) {
  if (state.moves.empty()) return;
  std::ostream& out = call.out();
  out << "\nA move is under way: "
      << (state.frozen ? "these zones are frozen, and their writers wait."
                       : "the old rows of these zones are being deleted.")
      << '\n';
  for (const hbase_client::ZoneMove& move : state.moves) out << "  " << ToText(move) << '\n';
  out << "If it was interrupted, finish it with: hbsalt directory resume " << call.argument(0)
      << SameFlag(call, kUrlFlag) << '\n';
}

int Show(Call& call) {
  call.RefuseBoth("csv", "json");
  call.RefuseBoth("csv", kRecentFlag.name);
  std::optional<Progress> progress(std::in_place, call, "keys read");
  const hbase_client::SurveyOptions options = SurveyOptionsOf(call, *progress);
  const hbase_client::Directory directory(call.OpenTable(call.argument(0)));
  if (call.Has("csv")) {
    hbase_client::WriteDirectoryMap(call.out(), directory.State().map, /*with_generations=*/true);
    return kSuccess;
  }
  const DirectorySurvey survey = directory.Survey(options);
  progress.reset();
  if (call.Has("json")) {
    PrintJson(call.out(), SurveyAsJson(survey));
  } else {
    PrintZones(call.out(), survey.zones);
    PrintMove(call, survey.state);
  }
  return kSuccess;
}

}  // namespace

extern const Command kDirectoryShowCommand{
    .name = "directory show",
    .arguments = "TABLE",
    .summary = "Show each zone's shard, server, rows and recent writes",
    .details =
        "It reads every key of the table. Recent writes are counted in rows, by their cells' "
        "timestamps.",
    .flags = {kRecentFlag,
              {.name = "csv", .help = "Print only the map, as --map reads it; reads no keys"},
              kCodecFlag,
              kJsonFlag},
    .example = R"($ printf 'prefix,shard\nZA#,1\nZB#,1\n' > zones.csv
$ hbsalt create shops --codec directory:2 --family d --map zones.csv --lease 500ms
Created shops with the codec directory:2, in 2 regions.
$ hbsalt put shops ZA#R1 d:name=Luigi && hbsalt put shops ZB#R2 d:name=Noma
$ hbsalt directory show shops
PREFIX  SHARD  SERVER  ROWS  RECENT WRITES
ZA#         1  ...
ZB#         1  ...)",
    .run = Show,
};

}  // namespace cli
