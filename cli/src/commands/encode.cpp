#include <keycodec/escape.h>
#include "frame/call.h"
#include "frame/json.h"
#include "shared/directory_flags.h"
#include "shared/key_input.h"

namespace cli {
namespace {

int Encode(Call& call) {
  const keycodec::Codec codec = CodecWithMap(call);
  std::uint64_t draw = 0;
  PrintMappedKeys(call, [&](const std::string& key) { return codec.Encode(key, draw++); });
  return kSuccess;
}

int Decode(Call& call) {
  // Without its map, a directory decodes any key that has a shard and a generation.
  const keycodec::Codec codec = call.Has("map") ? CodecWithMap(call) : *call.Codec();
  PrintMappedKeys(call, [&](const std::string& stored) { return codec.Decode(stored); });
  return kSuccess;
}

int Splits(Call& call) {
  const keycodec::Codec codec = *call.Codec();
  const std::vector<std::string> points = SplitPoints(call, codec);
  if (call.Has("json")) {
    PrintJson(call.out(),
              JsonObject{{"codec", codec.spec()}, {"splits", JsonList(points, JsonBytes)}});
  } else {
    for (const std::string& point : points) call.out() << keycodec::Escape(point) << '\n';
  }
  return kSuccess;
}

}  // namespace

extern const Command kEncodeCommand{
    .name = "encode",
    .arguments = "[KEY...]",
    .summary = "Print the keys that HBase would store",
    .details =
        "Without arguments it reads keys from standard input, one a line. Under salt, where a key "
        "may go to any bucket, the keys take the buckets in turn.",
    .flags = {kRequiredCodecFlag, kMapFlag},
    .example = R"($ hbsalt encode --codec salt:4,prefix=letter,sep=- machine0001 machine0002
a-machine0001
b-machine0002)",
    .run = Encode,
};

extern const Command kDecodeCommand{
    .name = "decode",
    .arguments = "[KEY...]",
    .summary = "Print the keys that stored keys stand for",
    .details =
        "Without arguments it reads keys from standard input, one a line. A key that the codec "
        "could not have made is an error.",
    .flags = {kRequiredCodecFlag, kMapFlag},
    .example = R"($ hbsalt decode --codec reverse 1000enihcam
machine0001)",
    .run = Decode,
};

extern const Command kSplitsCommand{
    .name = "splits",
    .summary = "Print the stored keys at which a new table is split",
    .flags = {kRequiredCodecFlag, kSampleFlag, kRegionsFlag, kJsonFlag},
    .example = R"($ hbsalt splits --codec hash:4
\x01
\x02
\x03)",
    .run = Splits,
};

}  // namespace cli
