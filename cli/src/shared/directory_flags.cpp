#include "shared/directory_flags.h"

#include <hbase_client/directory.h>
#include <keycodec/escape.h>

namespace cli {

using keycodec::DirectoryMap;

DirectoryMap ReadMapFile(Call& call, const std::string& path, std::uint32_t shards) try {
  return hbase_client::ReadDirectoryMap(call.OpenInput(path), shards);
} catch (const hbase_client::Error& error) {
  hbase_client::ErrorDetails details = error.details();
  details.reason.insert(0, "map " + keycodec::Quote(path) + ": ");
  throw hbase_client::Error(std::move(details));
}

keycodec::Codec CodecWithMap(Call& call) {
  keycodec::Codec codec = *call.Codec();
  const bool is_directory = codec.kind() == keycodec::Codec::Kind::kDirectory;
  if (is_directory != call.Has(kMapFlag.name)) {
    throw UsageError(is_directory ? "a directory needs its lookup table: give --map FILE"
                                  : "--map goes only with the codec directory:N");
  }
  if (!is_directory) return codec;
  return codec.WithMap(ReadMapFile(call, *call.Text(kMapFlag.name), codec.buckets()));
}

std::string ToText(const hbase_client::ZoneMove& move) {
  const std::string prefix = DirectoryMap::FormatPrefix(move.prefix);
  const std::string to = std::to_string(move.to);
  if (move.from == 0) return prefix + ": new, on shard " + to;
  if (move.from == move.to) return prefix + ": stays on shard " + to;
  return prefix + ": shard " + std::to_string(move.from) + " to " + to;
}

Json ToJson(const std::vector<hbase_client::ZoneMove>& moves) {
  JsonArray list;
  for (const hbase_client::ZoneMove& move : moves) {
    list.emplace_back(JsonObject{{"prefix", DirectoryMap::FormatPrefix(move.prefix)},
                                 {"from", move.from == 0 ? Json() : Json(move.from)},
                                 {"to", move.to}});
  }
  return list;
}

}  // namespace cli
