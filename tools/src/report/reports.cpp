#include <hbase_client/advise.h>
#include <hbase_client/check.h>
#include <keycodec/escape.h>
#include "report/markup.h"
#include "text/wording.h"

namespace hbase_client::inline tools {
namespace {

using namespace internal::tools;

Markup Code(std::string_view text) { return Tag("code", "", {text}); }

Markup Bar(double share) {
  const Markup filled = Markup::Element("span", {{"style", "width:" + Percent(share)}});
  return Tag("span", "bar", {filled}) += Percent(share);
}

Markup TableRow(std::initializer_list<Markup> cells, std::string_view css_class = "",
                const char* cell_tag = "td") {
  Markup row;
  for (const Markup& cell : cells) row += Tag(cell_tag, "", {cell});
  return Tag("tr", css_class, {row});
}

Markup Section(const char* title, std::initializer_list<Markup> headings, const Markup& rows) {
  return Tag("h2", "", {title}) += Tag("table", "", {TableRow(headings, "", "th"), rows});
}

Markup Notes(const std::vector<std::string>& notes) {
  Markup paragraphs;
  for (const std::string& note : notes) paragraphs += Tag("p", "quiet", {note});
  return paragraphs;
}

Markup Candidates(const Advice& advice) {
  Markup rows;
  for (const Candidate& candidate : advice.candidates) {
    rows += TableRow(
        {Code(candidate.codec.spec()), Bar(candidate.busiest), Counted(candidate.get_rows, "row"),
         ScanCost(candidate.prefix_ranges), ScanCost(candidate.scan_ranges)},
        candidate.codec == advice.recommended ? "chosen" : "");
  }
  return Section("Codecs",
                 {"Codec", "Busiest server", "A get reads",
                  "A scan of " + keycodec::Quote(advice.prefix), "A range scan"},
                 rows);
}

Markup Fields(const Advice& advice) {
  Markup rows;
  for (const KeyField& field : advice.fields) {
    rows += TableRow({ToString(field.position), ToString(field.kind), WithCommas(field.values),
                      Code(keycodec::Quote(field.example))});
  }
  return Section("The keys' shape",
                 {advice.delimiter ? "Field" : "Bytes", "Kind", "Values", "Example"}, rows);
}

Markup Maps(const Diagnosis& diagnosis) {
  const HeatMap& stored = diagnosis.heat_maps->stored;
  const std::optional<HeatMap>& replayed = diagnosis.heat_maps->replayed;
  if (!replayed) return HeatFigures(HeatFigure("As it is stored", stored));
  if (diagnosis.hot()) {
    return HeatFigures(HeatFigure("Before: as it is stored", stored) +=
                       HeatFigure("After: replayed under a new codec", *replayed));
  }
  return HeatFigures(HeatFigure("Before: replayed without its codec", *replayed) +=
                     HeatFigure("After: as it is stored", stored));
}

Markup Loads(const Diagnosis& diagnosis) {
  Markup servers;
  for (const Diagnosis::ServerLoad& load : diagnosis.servers) {
    servers += TableRow({keycodec::Escape(load.server), WithCommas(load.regions), Bar(load.share)});
  }
  Markup regions;
  for (const auto& [region, rows, share] : diagnosis.regions) {
    regions += TableRow({Code(keycodec::Quote(region.start)), keycodec::Escape(region.server),
                         WithCommas(rows), Bar(share)});
  }
  return Section("Servers", {"Server", "Regions", "Recent writes"}, servers) +=
         Section("Regions",
                 {"From stored key", "Server", diagnosis.exact ? "Rows" : "Rows, about",
                  "Recent writes"},
                 regions);
}

}  // namespace

std::string ToHtml(const Advice& advice, std::string_view subject) {
  const std::string name = keycodec::Escape(subject);
  Markup body = Tag("p", "quiet",
                    {"hbsalt advise · " + name + " · " + Counted(advice.keys, "key") + " over " +
                     Counted(advice.servers, "server")});
  body += Tag("h1", "", {"Use ", Tag("code", "cool", {advice.recommended.spec()})});
  body += Tag("p", "", {advice.reason});
  body += Notes(advice.notes);
  body += HeatFigures(HeatFigure("Before: the keys as they are", advice.before) +=
                      HeatFigure("After", advice.after));
  body += Candidates(advice);
  body += Fields(advice);
  return Document("A codec for " + name, body);
}

std::string ToHtml(const Diagnosis& diagnosis) {
  Markup body = Tag("p", "quiet",
                    {"hbsalt check · " + std::string(diagnosis.exact ? "" : "about ") +
                     Counted(diagnosis.rows, "row") + " · " +
                     (diagnosis.codec ? diagnosis.codec->spec() : "unknown codec")});
  body += Tag("h1", "",
              {diagnosis.table + ": ",
               Tag("span", diagnosis.hot() ? "hot" : "cool", {ToString(diagnosis.verdict)})});
  body += Tag("p", "", {diagnosis.summary});
  for (const Diagnosis::Finding& finding : diagnosis.findings) body += Tag("p", "", {finding.text});
  if (!diagnosis.next.empty()) body += Tag("p", "", {"Next: ", Code(diagnosis.next)});
  if (diagnosis.heat_maps) {
    body += Maps(diagnosis);
    body += Notes(diagnosis.heat_maps->notes);
  }
  body += Loads(diagnosis);
  return Document("Writes to " + diagnosis.table, body);
}

}  // namespace hbase_client::inline tools
