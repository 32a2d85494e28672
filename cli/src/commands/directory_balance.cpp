#include <algorithm>

#include "frame/text.h"
#include "shared/directory_flags.h"

namespace cli {
namespace {

using hbase_client::BalanceProposal;
using hbase_client::CrowdedShard;

Json ProposalAsJson(const BalanceProposal& proposal) {
  JsonArray map;
  for (const auto& entry : proposal.map.entries()) {
    map.emplace_back(JsonObject{{"prefix", keycodec::DirectoryMap::FormatPrefix(entry.prefix)},
                                {"shard", entry.shard}});
  }
  JsonArray shards;
  for (std::size_t i = 0; i < proposal.before.size(); ++i) {
    shards.emplace_back(
        JsonObject{{"shard", i + 1}, {"before", proposal.before[i]}, {"after", proposal.after[i]}});
  }
  JsonArray crowded;
  for (const CrowdedShard& shard : proposal.crowded) {
    crowded.emplace_back(JsonObject{{"shard", shard.shard},
                                    {"neighbour", shard.neighbour},
                                    {"server", shard.server},
                                    {"command", shard.command}});
  }
  return JsonObject{{"map", map},
                    {"moves", ToJson(proposal.moves)},
                    {"rows_moved", proposal.rows_moved},
                    {"shards", shards},
                    {"crowded", crowded}};
}

void Explain(const Call& call, const BalanceProposal& proposal, std::string_view unit) {
  const std::string before = Counted(std::ranges::max(proposal.before), unit);
  for (const hbase_client::ZoneMove& move : proposal.moves) call.Note(ToText(move));
  if (proposal.moves.empty()) {
    call.Note("No move would even out the shards further. The fullest has " + before + ".");
  } else {
    call.Note("This moves " + Counted(proposal.rows_moved, "row") +
              ". The fullest shard goes from " + before + " to " +
              WithCommas(std::ranges::max(proposal.after)) + ".");
  }
  for (const CrowdedShard& shard : proposal.crowded) {
    call.Note("The hot shards " + std::to_string(shard.neighbour) + " and " +
              std::to_string(shard.shard) + " share the region server " + shard.server +
              ". In the HBase shell, this parts them:\n  " + shard.command);
  }
}

int Balance(Call& call) {
  std::optional<Progress> progress(std::in_place, call, "keys read");
  hbase_client::BalanceOptions options{.by_recent = call.Has(kRecentFlag.name),
                                       .survey = SurveyOptionsOf(call, *progress)};
  if (const std::optional<std::string> delimiter = call.Bytes("delim")) {
    if (delimiter->size() != 1) throw UsageError("--delim must be one byte");
    options.delimiter = delimiter->front();
  }
  const BalanceProposal proposal =
      hbase_client::Directory(call.OpenTable(call.argument(0))).Balance(options);
  progress.reset();
  if (call.Has("json")) {
    PrintJson(call.out(), ProposalAsJson(proposal));
  } else {
    Explain(call, proposal, options.by_recent ? "recent row" : "row");
    hbase_client::WriteDirectoryMap(call.out(), proposal.map, /*with_generations=*/false);
  }
  return kSuccess;
}

}  // namespace

extern const Command kDirectoryBalanceCommand{
    .name = "directory balance",
    .arguments = "TABLE",
    .summary = "Propose a map that evens out the shards",
    .details =
        "It prints the map for `directory apply`, and its reasons on standard error. It reads "
        "every key of the table, and changes nothing. A zone that is more than one shard's "
        "share is split by subzone.",
    .flags = {{.name = kRecentFlag.name,
               .value = kRecentFlag.value,
               .help = "Even out the rows written within this time, not all rows"},
              {.name = "delim",
               .value = "BYTE",
               .help = "What ends a subzone; by default, what most prefixes end with"},
              kCodecFlag,
              kJsonFlag},
    .example = R"($ hbsalt directory balance shops > better.csv
ZB#: shard 1 to 2
This moves 1 row. The fullest shard goes from 2 rows to 1.
...)",
    .run = Balance,
};

}  // namespace cli
