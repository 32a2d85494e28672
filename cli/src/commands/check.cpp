#include <hbase_client/check.h>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/output.h"

namespace cli {
namespace {

using hbase_client::Diagnosis;
using hbase_client::internal::tools::TimeText;

constexpr TextTable::Align kRight = TextTable::Align::kRight;

Json ToJson(const Diagnosis& diagnosis) {
  JsonArray regions;
  for (const auto& [region, rows, share] : diagnosis.regions) {
    regions.emplace_back(JsonObject{{"start", JsonBytes(region.start)},
                                    {"stop", region.stop.empty() ? Json() : JsonBytes(region.stop)},
                                    {"server", region.server},
                                    {"rows", rows},
                                    {"share", share}});
  }
  JsonArray servers;
  for (const auto& [server, count, share] : diagnosis.servers) {
    servers.emplace_back(JsonObject{{"server", server}, {"regions", count}, {"share", share}});
  }
  JsonArray findings;
  for (const auto& [kind, text] : diagnosis.findings) {
    findings.emplace_back(JsonObject{{"kind", ToString(kind)}, {"text", text}});
  }
  const Json recent = JsonObject{{"rows", diagnosis.recent_rows},
                                 {"from", diagnosis.recent_from},
                                 {"to", diagnosis.recent_to}};
  return JsonObject{{"table", diagnosis.table},
                    {"codec", diagnosis.codec ? Json(diagnosis.codec->spec()) : Json()},
                    {"hot", diagnosis.hot()},
                    {"verdict", ToString(diagnosis.verdict)},
                    {"summary", diagnosis.summary},
                    {"rows", diagnosis.rows},
                    {"exact", diagnosis.exact},
                    {"recent", diagnosis.recent_rows == 0 ? Json() : recent},
                    {"regions", regions},
                    {"servers", servers},
                    {"findings", findings},
                    {"misplaced_rows", diagnosis.misplaced_rows},
                    {"misplaced", JsonList(diagnosis.misplaced, JsonBytes)},
                    {"next", TextOrNull(diagnosis.next)}};
}

void PrintLoads(std::ostream& out, const Diagnosis& diagnosis) {
  TextTable regions({{"REGION FROM"}, {"SERVER"}, {"ROWS", kRight}, {"RECENT", kRight}, {}});
  for (const auto& [region, rows, share] : diagnosis.regions) {
    regions.Add({keycodec::Quote(region.start), region.server, WithCommas(rows), Percent(share),
                 Bar(share)});
  }
  regions.Print(out << '\n');
  TextTable servers({{"SERVER"}, {"REGIONS", kRight}, {"RECENT", kRight}, {}});
  for (const auto& [server, count, share] : diagnosis.servers) {
    servers.Add({server, WithCommas(count), Percent(share), Bar(share)});
  }
  servers.Print(out << '\n');
}

void PrintMisplaced(std::ostream& out, const Diagnosis& diagnosis) {
  for (const std::string& key : diagnosis.misplaced) {
    out << "misplaced  " << keycodec::Escape(key) << '\n';
  }
  const std::uint64_t unlisted = diagnosis.misplaced_rows - diagnosis.misplaced.size();
  if (unlisted != 0) out << "and " << WithCommas(unlisted) << " more, past --limit\n";
}

void Print(std::ostream& out, const Diagnosis& diagnosis) {
  const char* about = diagnosis.exact ? "" : "about ";
  out << "Table:   " << diagnosis.table << '\n'
      << "Codec:   " << (diagnosis.codec ? diagnosis.codec->spec() : "unknown") << '\n'
      << "Rows:    " << about << WithCommas(diagnosis.rows) << '\n';
  if (diagnosis.recent_rows != 0) {
    out << "Recent:  " << about << Counted(diagnosis.recent_rows, "row") << ", written from "
        << TimeText(diagnosis.recent_from) << " to " << TimeText(diagnosis.recent_to) << '\n';
    PrintLoads(out, diagnosis);
  }
  out << '\n';
  PrintMisplaced(out, diagnosis);
  for (const Diagnosis::Finding& finding : diagnosis.findings) out << finding.text << '\n';
  out << "Verdict: " << ToString(diagnosis.verdict) << ". " << diagnosis.summary << '\n';
  if (!diagnosis.next.empty()) out << "Next:    " << diagnosis.next << '\n';
}

Diagnosis Diagnose(Call& call) {
  hbase_client::CheckOptions options{
      .codec = call.Codec(), .full = call.Has("full"), .heat_maps = call.Has(kHtmlFlag.name)};
  options.most_listed = call.Number("limit").value_or(options.full ? 1000 : 10);
  Progress progress(call, "keys read");
  options.on_progress = [&](std::uint64_t rows) { progress.Update(rows); };
  Diagnosis diagnosis = CheckTable(call.client(), call.argument(0), options);
  if (!diagnosis.next.empty()) diagnosis.next += SameFlag(call, kUrlFlag);
  return diagnosis;
}

int Check(Call& call) {
  const Diagnosis diagnosis = Diagnose(call);
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(diagnosis));
  } else {
    Print(call.out(), diagnosis);
  }
  if (call.Has(kHtmlFlag.name)) SavePage(call, ToHtml(diagnosis));
  return kSuccess;
}

}  // namespace

extern const Command kCheckCommand{
    .name = "check",
    .arguments = "TABLE",
    .summary = "Show where a table's recent writes fell, and whether it is hot",
    .details =
        "It reads cells' timestamps, from a sample if the table is large, and changes nothing. It "
        "also finds regions that don't match the buckets, skewed buckets, and rows that are not "
        "where the codec puts them. It exits 0 whatever the verdict.",
    .flags = {{.name = "full", .help = "Read every key, to find every misplaced row"},
              {.name = "limit",
               .value = "N",
               .help = "List at most N misplaced rows; by default 10, or 1000 with --full"},
              kHtmlFlag,
              kJsonFlag,
              kCodecFlag},
    .example = R"($ hbsalt check events
Table:   events
Codec:   hash:4
...
Verdict: ...)",
    .run = Check,
};

}  // namespace cli
