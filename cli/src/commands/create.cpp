#include <algorithm>
#include <set>

#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/text.h"
#include "shared/directory_flags.h"
#include "shared/family_flags.h"
#include "shared/key_input.h"

namespace cli {
namespace {

hbase_client::TableOptions OptionsOf(Call& call) {
  for (const char* flag : {"family", "versions", "ttl", "compression", "bloom"}) {
    call.RefuseBoth("like", flag);
  }
  if (!call.Has("family") && !call.Has("like")) {
    throw UsageError("--family NAME or --like TABLE is needed");
  }
  call.RefuseBoth("no-split", "sample");
  call.RefuseBoth("no-split", "regions");
  hbase_client::TableOptions options{.families = FamiliesOf(call, "family"),
                                     .codec = CodecWithMap(call),
                                     .like = call.Text("like").value_or(""),
                                     .if_not_exists = call.Has("if-not-exists")};
  if (call.Has("lease") && !call.Has("map")) {
    throw UsageError("--lease goes only with the codec directory:N");
  }
  options.lease = call.Duration("lease").value_or(options.lease);
  options.split_points =
      call.Has("no-split") ? std::vector<std::string>() : SplitPoints(call, options.codec);
  return options;
}

void NoteOtherSplits(const Call& call, const hbase_client::TableDescription& table,
                     const std::vector<std::string>& split_points) {
  std::set<std::string> asked(split_points.begin(), split_points.end());
  asked.emplace();  // Where the first region starts.
  if (std::ranges::equal(table.regions, asked, {}, &hbase_client::Region::start)) return;
  call.Note("note: the table keeps its " + Counted(table.regions.size(), "region") +
            "; it is not split as asked, into " + std::to_string(asked.size()));
}

void NoteOtherSettings(const Call& call, const hbase_client::Family& kept,
                       const hbase_client::FamilySettings& asked) {
  const auto compare = [&](const char* flag, const auto& has, const auto& wanted, auto text) {
    if (!has || !wanted || has == wanted) return;
    call.Note("note: the family " + keycodec::Quote(kept.name) + " keeps " + flag + " " +
              text(*has) + ", not " + text(*wanted) + "; `hbsalt alter` changes that");
  };
  const auto number = [](int value) { return std::to_string(value); };
  const auto name = [](auto choice) { return NameOf(choice); };
  compare("--versions", kept.settings.versions, asked.versions, number);
  compare("--ttl", kept.settings.ttl, asked.ttl, TtlText);
  compare("--compression", kept.settings.compression, asked.compression, name);
  compare("--bloom", kept.settings.bloom_filter, asked.bloom_filter, name);
}

void ReportExisting(Call& call, const std::string& name,
                    const hbase_client::TableOptions& options) {
  const hbase_client::TableDescription table = call.client().DescribeTable(name);
  call.out() << name << " exists already, with the codec " << table.codec.spec() << ", in "
             << Counted(table.regions.size(), "region") << ".\n";
  NoteOtherSplits(call, table, *options.split_points);
  const std::vector<hbase_client::Family> families =
      options.like.empty() ? options.families : call.client().DescribeTable(options.like).families;
  for (const hbase_client::Family& asked : families) {
    const auto kept = std::ranges::find(table.families, asked.name, &hbase_client::Family::name);
    if (kept != table.families.end()) NoteOtherSettings(call, *kept, asked.settings);
  }
}

int Create(Call& call) {
  const hbase_client::TableOptions options = OptionsOf(call);
  const std::string& name = call.argument(0);
  const bool existed = options.if_not_exists && call.client().TableExists(name);
  call.client().CreateTable(name, options);
  if (existed) {
    ReportExisting(call, name, options);
  } else {
    call.out() << "Created " << name << " with the codec " << options.codec.spec() << ", in "
               << Counted(options.split_points->size() + 1, "region") << ".\n";
  }
  return kSuccess;
}

}  // namespace

extern const Command kCreateCommand{
    .name = "create",
    .arguments = "TABLE",
    .summary = "Create a table that records its codec, with a region for each bucket",
    .details =
        "Later commands need no --codec. For a plain table, give --codec none. If the gateway "
        "can't split a table, nothing is created, and the error gives the HBase shell command.",
    .flags = {kRequiredCodecFlag,
              {.name = "family", .value = "NAME", .help = "A column family", .repeats = true},
              kKeptVersionsFlag,
              kTtlFlag,
              kCompressionFlag,
              kBloomFlag,
              {.name = "like",
               .value = "TABLE",
               .help = "In place of --family: take this table's families and their settings"},
              kMapFlag,
              {.name = "lease",
               .value = "DURATION",
               .help = "For directory: how long clients trust the map; by default 5s"},
              kSampleFlag,
              kRegionsFlag,
              {.name = "no-split", .help = "Create one region, which one server will carry"},
              {.name = "if-not-exists",
               .help = "Succeed if the table exists with this codec and these families"}},
    .example = R"($ hbsalt create clicks --codec hash:4 --family d --ttl 30d
Created clicks with the codec hash:4, in 4 regions.)",
    .run = Create,
};

}  // namespace cli
