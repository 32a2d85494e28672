#include <algorithm>
#include <array>
#include <cmath>

#include <hbase_client/advise.h>
#include <keycodec/escape.h>
#include "frame/json.h"
#include "frame/text.h"
#include "shared/output.h"

namespace cli {
namespace {

using hbase_client::Advice;
using hbase_client::AdviseOptions;
using hbase_client::Candidate;
using hbase_client::KeyField;
using hbase_client::ScanCost;
using hbase_client::internal::tools::ShellWord;

constexpr TextTable::Align kRight = TextTable::Align::kRight;
constexpr std::size_t kSparks = 16;

/// The commands that make a table with the recommended codec, and fill it.
std::vector<std::string> NextCommands(const Call& call, const Advice& advice) {
  if (advice.in_use) return {};
  const std::optional<std::string> table = call.Text("table");
  const std::string target = table ? *table + "_v2" : "TABLE";
  const std::string url = SameFlag(call, kUrlFlag);
  std::string create = "hbsalt create " + target + url + " --codec " +
                       ShellWord(advice.recommended.spec()) +
                       (table ? " --like " + *table : " --family d");
  if (advice.recommended.kind() == keycodec::Codec::Kind::kReverse) {
    if (table) create = "hbsalt scan " + *table + url + " --keys-only --unordered | " + create;
    create += " --sample " + (table ? "-" : ShellWord(call.argument(0)));
    create += " --regions " + std::to_string(advice.servers);
  }
  if (!table) return {create};
  return {create, "hbsalt copy " + *table + " " + target + url + " --seal"};
}

Json ToJson(const Candidate& candidate) {
  const auto ranges = [](std::optional<std::size_t> count) {
    return count ? Json(*count) : Json();
  };
  return JsonObject{{"codec", candidate.codec.spec()},
                    {"busiest", candidate.busiest},
                    {"windows", JsonList(candidate.windows)},
                    {"get_rows", candidate.get_rows},
                    {"prefix_scan_ranges", ranges(candidate.prefix_ranges)},
                    {"range_scan_ranges", ranges(candidate.scan_ranges)}};
}

Json ToJson(const Advice& advice, const std::vector<std::string>& next) {
  JsonArray fields;
  for (const KeyField& field : advice.fields) {
    fields.emplace_back(JsonObject{{"position", hbase_client::ToString(field.position)},
                                   {"kind", ToString(field.kind)},
                                   {"values", field.values},
                                   {"example", JsonBytes(field.example)}});
  }
  JsonArray candidates;
  for (const Candidate& candidate : advice.candidates) candidates.emplace_back(ToJson(candidate));
  return JsonObject{{"recommended", advice.recommended.spec()},
                    {"reason", advice.reason},
                    {"notes", JsonList(advice.notes)},
                    {"keys", advice.keys},
                    {"servers", advice.servers},
                    {"delimiter", advice.delimiter ? JsonBytes({&*advice.delimiter, 1}) : Json()},
                    {"fields", fields},
                    {"prefix", JsonBytes(advice.prefix)},
                    {"candidates", candidates},
                    {"next", JsonList(next)}};
}

/// Draws one block for each group of windows, as high as the busiest window in the group.
std::string Sparkline(const std::vector<double>& shares) {
  constexpr std::array<std::string_view, 8> kBlocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const std::size_t sparks = std::min(shares.size(), kSparks);
  std::vector<double> highest(sparks);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    double& spark = highest[i * sparks / shares.size()];
    spark = std::max(spark, shares[i]);
  }
  std::string line;
  for (const double share : highest) line += kBlocks.at(std::max(std::lround(share * 8), 1L) - 1);
  return line;
}

void PrintShape(std::ostream& out, const Advice& advice) {
  out << Counted(advice.keys, "key") << ", "
      << (advice.delimiter ? "with the delimiter " + keycodec::Quote({&*advice.delimiter, 1})
                           : "with no delimiter")
      << "\n\n";
  TextTable fields(
      {{advice.delimiter ? "FIELD" : "BYTES"}, {"KIND"}, {"VALUES", kRight}, {"EXAMPLE"}});
  for (const KeyField& field : advice.fields) {
    fields.Add({hbase_client::ToString(field.position), std::string(ToString(field.kind)),
                WithCommas(field.values), keycodec::Quote(field.example)});
  }
  fields.Print(out);
}

void PrintCandidates(std::ostream& out, const Advice& advice) {
  out << "\nThe busiest of " << advice.servers << " servers takes this share of the writes ("
      << Percent(1 / static_cast<double>(advice.servers)) << " is even). The prefix is "
      << keycodec::Quote(advice.prefix) << ".\n\n";
  TextTable table({{},
                   {"CODEC"},
                   {"BUSIEST", kRight},
                   {"OVER TIME"},
                   {"GET"},
                   {"PREFIX SCAN"},
                   {"RANGE SCAN"}});
  for (const Candidate& candidate : advice.candidates) {
    table.Add({candidate.codec == advice.recommended ? "*" : "", candidate.codec.spec(),
               Percent(candidate.busiest), Sparkline(candidate.windows),
               Counted(candidate.get_rows, "row"), ScanCost(candidate.prefix_ranges),
               ScanCost(candidate.scan_ranges)});
  }
  table.Print(out);
}

void Print(std::ostream& out, const Advice& advice, const std::vector<std::string>& next) {
  PrintShape(out, advice);
  PrintCandidates(out, advice);
  out << "\nRecommended: " << advice.recommended.spec() << '\n' << advice.reason << '\n';
  for (const std::string& note : advice.notes) out << "Note: " << note << '\n';
  if (!next.empty()) out << "\nNext:\n";
  for (const std::string& command : next) out << "  " << command << '\n';
}

int Advise(Call& call) {
  const std::optional<std::string> table = call.Text("table");
  if (table.has_value() != call.arguments().empty())
    throw UsageError("give either FILE or --table");
  if (!table && call.Has(kCodecFlag.name)) throw UsageError("--codec goes with --table");
  const AdviseOptions options{.servers = call.Number("servers", 2, AdviseOptions::kMostServers)};
  const std::optional<keycodec::Codec> codec = call.Codec();
  const Advice advice = table ? AdviseOnTable(call.client(), *table, options, codec)
                              : AdviseOnKeys(call.OpenInput(call.argument(0)), options);
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(advice, NextCommands(call, advice)));
  } else {
    Print(call.out(), advice, NextCommands(call, advice));
  }
  if (call.Has(kHtmlFlag.name)) SavePage(call, ToHtml(advice, table ? *table : call.argument(0)));
  return kSuccess;
}

}  // namespace

extern const Command kAdviseCommand{
    .name = "advise",
    .arguments = "[FILE]",
    .summary = "Recommend a codec for your keys",
    .details =
        "FILE has keys in the order of their writing, one a line; - is standard input. It finds "
        "their fields, replays the writes through several codecs, and shows for each the busiest "
        "server's share and what reads will cost. With a file it needs no HBase.",
    .flags = {{.name = "table",
               .value = "TABLE",
               .help = "In place of FILE: a table's keys, in the order of their timestamps"},
              {.name = "servers",
               .value = "N",
               .help = "Region servers; by default 4, or as many as the table is on if more"},
              kHtmlFlag,
              kJsonFlag,
              kCodecFlag},
    .example = R"($ seq -f 'order%06g' 50000 | hbsalt advise - --servers 8
...
Recommended: hash:16
...)",
    .run = Advise,
};

}  // namespace cli
