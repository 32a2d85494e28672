#include "frame/call.h"

namespace cli {
namespace {

int Truncate(Call& call) {
  const std::string name = call.DescribeTable(call.argument(0)).name;
  call.ConfirmOn(name, "Delete every row of " + name + "?");
  call.client().TruncateTable(name);
  call.out() << "Truncated " << name << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kTruncateCommand{
    .name = "truncate",
    .arguments = "TABLE",
    .summary = "Delete every row, and keep the codec and the splits",
    .flags = {kCodecFlag, kYesFlag},
    .example = R"($ hbsalt truncate events --yes
Truncated events.)",
    .run = Truncate,
};

}  // namespace cli
