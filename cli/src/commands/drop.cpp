#include "frame/call.h"

namespace cli {
namespace {

int Drop(Call& call) {
  const std::string& name = call.argument(0);
  const bool has_codec = call.Codec().has_value();
  if (!call.client().TableExists(name)) {
    if (call.Has("if-exists")) return kSuccess;
    throw std::runtime_error("the table '" + name + "' does not exist");
  }
  // Otherwise the marker is not read, so that a table with a broken one can be dropped.
  if (has_codec) call.DescribeTable(name);
  call.ConfirmOn(name, "Drop the table " + name + " and all its rows?");
  call.client().DropTable(name);
  call.out() << "Dropped " << name << ".\n";
  return kSuccess;
}

}  // namespace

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
