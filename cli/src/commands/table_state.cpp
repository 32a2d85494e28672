#include "frame/call.h"

namespace cli {
namespace {

template <bool kEnable>
int SetEnabled(Call& call) {
  const std::string name = call.DescribeTable(call.argument(0)).name;
  kEnable ? call.client().EnableTable(name) : call.client().DisableTable(name);
  call.out() << (kEnable ? "Enabled " : "Disabled ") << name << ".\n";
  return kSuccess;
}

int Truncate(Call& call) {
  const std::string name = call.DescribeTable(call.argument(0)).name;
  call.ConfirmOn(name, "Delete every row of " + name + "?");
  call.client().TruncateTable(name);
  call.out() << "Truncated " << name << ".\n";
  return kSuccess;
}

int Drop(Call& call) {
  const std::string& name = call.argument(0);
  const bool has_codec = call.Codec().has_value();
  if (!call.client().TableExists(name)) {
    if (call.Has("if-exists")) return kSuccess;
    throw std::runtime_error("the table '" + name + "' does not exist");
  }
  // Read the marker only for --codec, so that a table with a broken marker can be dropped.
  if (has_codec) call.DescribeTable(name);
  call.ConfirmOn(name, "Drop the table " + name + " and all its rows?");
  call.client().DropTable(name);
  call.out() << "Dropped " << name << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kEnableCommand{
    .name = "enable",
    .arguments = "TABLE",
    .summary = "Bring a disabled table back into use",
    .flags = {kCodecFlag},
    .example = R"($ hbsalt enable events
Enabled events.)",
    .run = SetEnabled<true>,
};

extern const Command kDisableCommand{
    .name = "disable",
    .arguments = "TABLE",
    .summary = "Take a table out of use, and keep its rows",
    .flags = {kCodecFlag},
    .example = R"($ hbsalt disable events
Disabled events.)",
    .run = SetEnabled<false>,
};

extern const Command kTruncateCommand{
    .name = "truncate",
    .arguments = "TABLE",
    .summary = "Delete every row, and keep the codec and the splits",
    .flags = {kCodecFlag, kYesFlag},
    .example = R"($ hbsalt truncate events --yes
Truncated events.)",
    .run = Truncate,
};

extern const Command kDropCommand{
    .name = "drop",
    .arguments = "TABLE",
    .summary = "Delete a table and all its rows",
    .flags = {{.name = "if-exists", .help = "Succeed if there is no such table"},
              kCodecFlag,
              kYesFlag},
    .example = R"($ hbsalt drop events --yes
Dropped events.)",
    .run = Drop,
};

}  // namespace cli
