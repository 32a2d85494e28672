#include "frame/call.h"
#include "frame/text.h"
#include "shared/family_flags.h"

namespace cli {
namespace {

hbase_client::Alteration AlterationOf(const Call& call) {
  const bool has_settings = SettingsOf(call) != hbase_client::FamilySettings();
  if (!call.Has("family") && !call.Has("add") && (has_settings || !call.Has("remove"))) {
    throw UsageError("name a family to change (--family), to add (--add) or to remove (--remove)");
  }
  if (call.Has("family") && !has_settings) {
    throw UsageError("--family needs one of --versions, --ttl, --compression, --bloom");
  }
  hbase_client::Alteration alteration{.add = FamiliesOf(call, "add"),
                                      .modify = FamiliesOf(call, "family")};
  for (const auto& family : FamiliesOf(call, "remove")) alteration.remove.push_back(family.name);
  return alteration;
}

/// Whether HBase would throw away cells that the family keeps today.
bool KeepsLess(const hbase_client::Family& now, const hbase_client::Family& then) {
  const auto lowers = [](const auto& from, const auto& to) { return to && (!from || to < from); };
  return now.name == then.name && (lowers(now.settings.ttl, then.settings.ttl) ||
                                   lowers(now.settings.versions, then.settings.versions));
}

int Alter(Call& call) {
  const hbase_client::Alteration alteration = AlterationOf(call);
  const hbase_client::TableDescription table = call.DescribeTable(call.argument(0));
  std::vector<std::string> losses;
  for (const std::string& name : call.Texts("remove")) losses.push_back("every cell of " + name);
  for (const hbase_client::Family& now : table.families) {
    for (const hbase_client::Family& then : alteration.modify) {
      if (KeepsLess(now, then)) losses.push_back("the older cells of " + now.name);
    }
  }
  if (!losses.empty())
    call.ConfirmOn(table.name, "Delete " + Join(losses, " and ") + " in " + table.name + "?");
  call.client().AlterTable(table.name, alteration);
  call.out() << "Altered " << table.name << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kAlterCommand{
    .name = "alter",
    .arguments = "TABLE",
    .summary = "Add, change or remove column families",
    .details =
        "The settings apply to each family named by --family or --add. It asks before it removes a "
        "family or lowers its versions or TTL, since those delete cells.",
    .flags = {{.name = "family", .value = "NAME", .help = "Change this family", .repeats = true},
              {.name = "add", .value = "NAME", .help = "Add this family", .repeats = true},
              {.name = "remove", .value = "NAME", .help = "Remove this family", .repeats = true},
              kKeptVersionsFlag,
              kTtlFlag,
              kCompressionFlag,
              kBloomFlag,
              kCodecFlag,
              kYesFlag},
    .example = R"($ hbsalt alter events --family d --versions 3
Altered events.)",
    .run = Alter,
};

}  // namespace cli
