#include <hbase_client/verify.h>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/table_pair.h"

namespace cli {
namespace {

using hbase_client::RowDifference;
using hbase_client::VerifyResult;

constexpr std::int64_t kDefaultLimit = 1000;

Json ToJson(const VerifyResult& result, const std::vector<RowDifference>& listed) {
  JsonArray rows;
  for (const auto& [kind, key, detail] : listed) {
    rows.emplace_back(JsonObject{
        {"kind", ToString(kind)}, {"key", JsonBytes(key)}, {"detail", TextOrNull(detail)}});
  }
  return JsonObject{{"same", result.same()},         {"equal", result.equal},
                    {"missing", result.missing},     {"extra", result.extra},
                    {"different", result.different}, {"differences", rows}};
}

void Print(std::ostream& out, const VerifyResult& result,
           const std::vector<RowDifference>& listed) {
  if (result.same()) {
    out << "The tables are the same: " << Counted(result.equal, "row") << ", in every cell.\n";
    return;
  }
  TextTable rows({{}, {}, {}});
  for (const auto& [kind, key, detail] : listed) {
    rows.Add({std::string(ToString(kind)), keycodec::Escape(key), detail});
  }
  rows.Print(out);
  const std::uint64_t unlisted = result.missing + result.extra + result.different - listed.size();
  if (unlisted != 0) out << "and " << WithCommas(unlisted) << " more, past --limit\n";
  out << "The tables differ: " << Counted(result.missing, "row") << " missing from the target, "
      << WithCommas(result.extra) << " extra, " << WithCommas(result.different) << " different and "
      << WithCommas(result.equal) << " equal.\n";
}

VerifyResult Compare(Call& call, std::vector<RowDifference>& listed) {
  const auto limit = static_cast<std::size_t>(call.Number("limit").value_or(kDefaultLimit));
  const auto [source, target] = OpenTablePair(call);
  Progress progress(call, "rows compared");
  const auto list = [&](const RowDifference& difference) {
    if (listed.size() < limit) listed.push_back(difference);
  };
  return VerifyTables(
      source, target,
      {.on_difference = list, .on_progress = [&](std::uint64_t rows) { progress.Update(rows); }});
}

int Verify(Call& call) {
  std::vector<RowDifference> listed;
  const VerifyResult result = Compare(call, listed);
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(result, listed));
  } else {
    Print(call.out(), result, listed);
  }
  return result.same() ? kSuccess : kFailure;
}

}  // namespace

extern const Command kVerifyCommand{
    .name = "verify",
    .arguments = "SOURCE TARGET",
    .summary = "Compare two tables in every cell, whatever their codecs",
    .details =
        "It lists the rows that are missing from TARGET, extra in it, or different, and exits 1 "
        "if there are any. Versions and timestamps count. Rows that are written meanwhile may "
        "show as differences.",
    .flags = {{.name = "limit", .value = "N", .help = "List at most N rows; by default 1000"},
              kToUrlFlag,
              kFromCodecFlag,
              kToCodecFlag,
              kJsonFlag},
    .example = R"($ hbsalt create events_empty --codec none --like events
...
$ hbsalt verify events events_empty  # exits 1
missing  ada#0001
...
The tables differ: ...)",
    .run = Verify,
};

}  // namespace cli
