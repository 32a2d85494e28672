#include <hbase_client/copy.h>
#include "frame/call.h"

namespace cli {
namespace {

int Unseal(Call& call) {
  hbase_client::UnsealTable(call.OpenTable(call.argument(0)));
  call.out() << "Unsealed " << call.argument(0) << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kUnsealCommand{
    .name = "unseal",
    .arguments = "TABLE",
    .summary = "Let a table take writes again after copy --seal",
    .details = "It also ends an unfinished copy into the table, which keeps the rows that it has.",
    .flags = {kCodecFlag},
    .example = R"($ hbsalt unseal events
Unsealed events.)",
    .run = Unseal,
};

}  // namespace cli
