#include "frame/call.h"

namespace cli {
namespace {

int Detach(Call& call) {
  const hbase_client::TableDescription table = call.DescribeTable(call.argument(0));
  const std::string codec = table.codec.spec();
  // A table that records no codec gets the client's refusal, with no question first.
  if (table.codec.Marker()) {
    call.ConfirmOn(table.name, "Detach " + codec + " from " + table.name +
                                   ", so that clients see stored keys?");
  }
  call.client().Detach(table.name);
  call.out() << "Detached the codec " << codec << " from " << table.name << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kDetachCommand{
    .name = "detach",
    .arguments = "TABLE",
    .summary = "Remove the record of a table's codec",
    .details =
        "No row changes: the table then opens as a plain one, with its keys as they are stored.",
    .flags = {kCodecFlag, kYesFlag},
    .example = R"($ hbsalt detach events --yes
Detached the codec hash:4 from events.)",
    .run = Detach,
};

}  // namespace cli
