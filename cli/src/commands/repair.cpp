#include <string>
#include <vector>

#include <hbase_client/repair.h>
#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/output.h"

namespace cli {
namespace {

using hbase_client::MisplacedRow;
using hbase_client::RepairResult;

constexpr std::int64_t kDefaultLimit = 1000;
constexpr const char* kAdviceOnRefused =
    "Under a directory, add the zone and repair again; otherwise save and delete such a row in the "
    "HBase shell";

Json ToJson(const RepairResult& result, const std::vector<MisplacedRow>& listed) {
  JsonArray rows;
  for (const auto& [key, refusal] : listed) {
    rows.emplace_back(JsonObject{{"key", JsonBytes(key)}, {"refusal", TextOrNull(refusal)}});
  }
  return JsonObject{{"misplaced", result.misplaced},
                    {"moved", result.moved},
                    {"refused", result.refused},
                    {"rows", rows}};
}

void Print(const Call& call, const RepairResult& result, const std::vector<MisplacedRow>& listed) {
  std::ostream& out = call.out();
  const std::string& table = call.argument(0);
  for (const auto& [key, refusal] : listed)
    out << keycodec::Escape(key) << (refusal.empty() ? "" : "  ") << refusal << '\n';
  if (result.misplaced > listed.size())
    out << "and " << WithCommas(result.misplaced - listed.size()) << " more, past --limit\n";
  if (result.misplaced == 0) {
    out << "Every row of " << table << " is where its codec puts it.\n";
  } else if (call.Has(kYesFlag.name)) {
    out << "Moved " << Counted(result.moved, "row") << ".\n";
  } else if (result.refused == result.misplaced) {
    out << "Found " << Counted(result.misplaced, "misplaced row") << " that can't be moved. "
        << kAdviceOnRefused << ".\n";
  } else {
    out << "Found " << Counted(result.misplaced, "misplaced row") << ". To move "
        << (result.misplaced == 1 ? "it" : "them") << ": hbsalt repair " << table
        << SameFlag(call, kUrlFlag) << " --yes\n";
  }
}

int Repair(Call& call) {
  const auto limit = static_cast<std::size_t>(call.Number("limit").value_or(kDefaultLimit));
  std::vector<MisplacedRow> listed;
  RepairResult result;
  {
    Progress progress(call, "keys read");
    const auto list = [&](const MisplacedRow& row) {
      if (listed.size() < limit) listed.push_back(row);
    };
    result = RepairTable(call.OpenTable(call.argument(0)),
                         {.move = call.Has(kYesFlag.name),
                          .no_labels = call.Has("no-labels"),
                          .on_row = list,
                          .on_progress = [&](std::uint64_t keys) { progress.Update(keys); }});
  }
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(result, listed));
  } else {
    Print(call, result, listed);
  }
  if (result.refused == 0 || !call.Has(kYesFlag.name)) return kSuccess;
  throw std::runtime_error("the codec can't take the key of " + Counted(result.refused, "row") +
                           ", which stayed. " + kAdviceOnRefused);
}

}  // namespace

extern const Command kRepairCommand{
    .name = "repair",
    .arguments = "TABLE",
    .summary = "List the rows that a client wrote without the codec, or move them into place",
    .details =
        "Gets miss such a row, and a scan of the whole table fails at it. It reads every key. "
        "With --yes, each row is stored under its key as the codec would have stored it, with "
        "every version and timestamp. The table can be in use meanwhile.",
    .flags = {{.name = "yes", .help = "Move the rows; without this nothing changes"},
              {.name = "limit", .value = "N", .help = "List at most N rows; by default 1000"},
              {.name = "no-labels",
               .help = "The cluster has visibility labels, but this table uses none"},
              kCodecFlag,
              kJsonFlag},
    .example = R"($ hbsalt repair events
Every row of events is where its codec puts it.)",
    .run = Repair,
};

}  // namespace cli
