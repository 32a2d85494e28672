#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <hbase_client/directory.h>
#include <hbase_client/move.h>
#include "frame/call.h"
#include "frame/json.h"

namespace cli {

inline constexpr Flag kMapFlag{
    .name = "map",
    .value = "FILE",
    .help = "For directory: the lookup table, as CSV with the columns prefix and shard"};

/// The map in a file, or on standard input for "-". An error names the file.
keycodec::DirectoryMap ReadMapFile(Call& call, const std::string& path, std::uint32_t shards);
/// --codec with the map of --map. A directory must have one.
keycodec::Codec CodecWithMap(Call& call);

/// "ZA#: shard 1 to 3".
std::string ToText(const hbase_client::ZoneMove& move);
Json ToJson(const std::vector<hbase_client::ZoneMove>& moves);

inline constexpr Flag kRecentFlag{
    .name = "recent",
    .value = "DURATION",
    .help = "A row is recent if it was written within this time; by default 1h"};

/// From --recent. `progress` must outlive the survey.
inline hbase_client::SurveyOptions SurveyOptionsOf(const Call& call, Progress& progress) {
  hbase_client::SurveyOptions options;
  options.recent = call.Duration(kRecentFlag.name).value_or(options.recent);
  options.on_progress = [&progress](std::uint64_t keys) { progress.Update(keys); };
  return options;
}

}  // namespace cli
