#include "frame/call.h"

namespace cli {
namespace {

int Attach(Call& call) {
  const keycodec::Codec codec = *call.Codec();
  call.client().Attach(call.argument(0), codec, {.force = call.Has("force")});
  call.out() << "Attached the codec " << codec.spec() << " to " << call.argument(0) << ".\n";
  return kSuccess;
}

int Detach(Call& call) {
  const hbase_client::TableDescription table = call.DescribeTable(call.argument(0));
  const std::string codec = table.codec.spec();
  // If the table records no codec, skip the question and let the client report the error.
  if (table.codec.Marker()) {
    call.ConfirmOn(table.name, "Detach " + codec + " from " + table.name +
                                   ", so that clients see stored keys?");
  }
  call.client().Detach(table.name);
  call.out() << "Detached the codec " << codec << " from " << table.name << ".\n";
  return kSuccess;
}

}  // namespace

extern const Command kAttachCommand{
    .name = "attach",
    .arguments = "TABLE",
    .summary = "Record the codec of a table whose keys something else encoded",
    .details =
        "It first checks rows from every bucket against the codec, and changes no row. To give a "
        "plain table a codec, copy it to a new one.",
    .flags = {kRequiredCodecFlag,
              {.name = "force", .help = "Go ahead though the rows are too few to prove the codec"}},
    .example = R"($ hbsalt create legacy --codec none --family d
Created legacy with the codec none, in 1 region.
$ hbsalt put legacy b-machine0002 d:state=up
$ hbsalt attach legacy --codec salt:4,prefix=letter,sep=- --force
Attached the codec salt:4,prefix=letter,sep=- to legacy.
$ hbsalt scan legacy --keys-only
machine0002)",
    .run = Attach,
};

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
