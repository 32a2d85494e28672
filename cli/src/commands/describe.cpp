#include <set>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/family_flags.h"
#include "shared/output.h"

namespace cli {
namespace {

using hbase_client::FamilySettings;
using hbase_client::TableDescription;

int List(Call& call) {
  PrintNames(call, "tables", call.client().ListTables());
  return kSuccess;
}

/// A gateway may leave any setting out.
template <typename Result>
Result Shown(const auto& setting, const auto& show) {
  return setting ? Result(show(*setting)) : Result();
}

constexpr auto kName = [](auto choice) { return NameOf(choice); };

Json ToJson(const hbase_client::Family& family) {
  const FamilySettings& settings = family.settings;
  const bool expires = settings.ttl && settings.ttl != FamilySettings::kForever;
  return JsonObject{{"name", JsonBytes(family.name)},
                    {"versions", Shown<Json>(settings.versions, std::identity())},
                    {"ttl_seconds", expires ? Json(settings.ttl->count()) : Json()},
                    {"compression", Shown<Json>(settings.compression, kName)},
                    {"bloom", Shown<Json>(settings.bloom_filter, kName)}};
}

Json ToJson(const TableDescription& table) {
  JsonArray families;
  for (const hbase_client::Family& family : table.families) families.emplace_back(ToJson(family));
  JsonArray regions;
  for (const hbase_client::Region& region : table.regions) {
    regions.emplace_back(JsonObject{{"start", JsonBytes(region.start)},
                                    {"stop", region.stop.empty() ? Json() : JsonBytes(region.stop)},
                                    {"server", region.server}});
  }
  return JsonObject{{"name", table.name},
                    {"codec", table.codec.spec()},
                    {"enabled", table.enabled},
                    {"families", families},
                    {"regions", regions}};
}

void PrintFamilies(std::ostream& out, const TableDescription& table) {
  TextTable families({{"FAMILY"}, {"VERSIONS"}, {"TTL"}, {"COMPRESSION"}, {"BLOOM"}});
  for (const auto& [name, settings] : table.families) {
    families.Add({keycodec::Escape(name),
                  Shown<std::string>(settings.versions, [](int n) { return std::to_string(n); }),
                  Shown<std::string>(settings.ttl, TtlText),
                  Shown<std::string>(settings.compression, kName),
                  Shown<std::string>(settings.bloom_filter, kName)});
  }
  families.Print(out);
}

void Print(std::ostream& out, const TableDescription& table) {
  TextTable regions({{"STORED KEYS"}, {"SERVER"}});
  std::set<std::string> servers;
  for (const hbase_client::Region& region : table.regions) {
    const auto keys = keycodec::RowRange::FromScanBounds(region.start, region.stop, false);
    regions.Add({keys.ToString(), region.server});
    servers.insert(region.server);
  }
  out << "Table:    " << table.name << (table.enabled ? "" : " (disabled)") << '\n'
      << "Codec:    " << table.codec.spec() << '\n'
      << "Regions:  " << table.regions.size() << " on " << Counted(servers.size(), "server")
      << "\n\n";
  PrintFamilies(out, table);
  if (!table.regions.empty()) regions.Print(out << '\n');
}

int Describe(Call& call) {
  const TableDescription table = call.DescribeTable(call.argument(0));
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(table));
  } else {
    Print(call.out(), table);
  }
  return kSuccess;
}

}  // namespace

extern const Command kListCommand{
    .name = "list",
    .summary = "List the tables",
    .flags = {kJsonFlag},
    .example = R"($ hbsalt list
...
events
...)",
    .run = List,
};

extern const Command kDescribeCommand{
    .name = "describe",
    .arguments = "TABLE",
    .summary = "Show a table's codec, families and regions",
    .flags = {kCodecFlag, kJsonFlag},
    .example = R"($ hbsalt describe events
Table:    events
Codec:    hash:4
Regions:  4 on ...)",
    .run = Describe,
};

}  // namespace cli
