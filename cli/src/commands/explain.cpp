#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"
#include "shared/directory_flags.h"
#include "shared/read_flags.h"

namespace cli {
namespace {

using keycodec::ScanPlan;

const char* NameOf(ScanPlan::Order order) {
  if (order == ScanPlan::Order::kNone) return "none";
  return order == ScanPlan::Order::kMerged ? "merged" : "sequential";
}

Json ToJson(const keycodec::Codec& codec, const ScanPlan& plan) {
  JsonArray ranges;
  for (const keycodec::StoredRange& range : plan.ranges) {
    const std::optional<std::string>& stop = range.keys.stop();
    ranges.emplace_back(JsonObject{{"bucket", range.bucket},
                                   {"start", JsonBytes(range.keys.start())},
                                   {"stop", stop ? JsonBytes(*stop) : Json()}});
  }
  return JsonObject{{"codec", codec.spec()},
                    {"order", NameOf(plan.order)},
                    {"full_scan", plan.full_scan},
                    {"reason", plan.reason},
                    {"ranges", ranges}};
}

std::string Summary(const ScanPlan& plan) {
  const std::string ranges = Counted(plan.ranges.size(), "range");
  if (plan.order == ScanPlan::Order::kNone) {
    return "An ordered scan is refused: " + plan.reason + ".\nWith --unordered it reads " +
           (plan.full_scan ? "the whole table, and keeps the keys in range" : ranges);
  }
  if (plan.ranges.size() < 2) return "The scan reads " + ranges;
  const bool merged = plan.order == ScanPlan::Order::kMerged;
  return "The scan reads " + ranges + (merged ? " at once, and merges them" : ", one by one");
}

int Explain(Call& call) {
  const keycodec::Codec codec = CodecWithMap(call);
  const ScanPlan plan = codec.Plan(RangeOf(call));
  if (call.Has("json")) {
    PrintJson(call.out(), ToJson(codec, plan));
    return kSuccess;
  }
  call.out() << Summary(plan) << ".\n";
  // Shards count from 1, and buckets from 0.
  const bool sharded = codec.kind() == keycodec::Codec::Kind::kDirectory;
  TextTable table({{sharded ? "SHARD" : "BUCKET", TextTable::Align::kRight}, {"STORED KEYS"}});
  for (const keycodec::StoredRange& range : plan.ranges) {
    table.Add({std::to_string(range.bucket + (sharded ? 1 : 0)), range.keys.ToString()});
  }
  if (!plan.ranges.empty()) table.Print(call.out());
  return kSuccess;
}

}  // namespace

extern const Command kExplainCommand{
    .name = "explain",
    .summary = "Show the stored ranges that a scan would read",
    .flags = {kRequiredCodecFlag, kMapFlag, kStartFlag, kStopFlag, kPrefixFlag, kReverseFlag,
              kJsonFlag},
    .example = R"($ hbsalt explain --codec hash:2 --start a --stop c
The scan reads 2 ranges at once, and merges them.
BUCKET  STORED KEYS
     0  ['\x00a', '\x00c')
     1  ['\x01a', '\x01c'))",
    .run = Explain,
};

}  // namespace cli
