#pragma once

#include <string_view>
#include <vector>

#include <keycodec/codec.h>
#include "directory/stored_map.h"

namespace hbase_client::internal {

/// One revision of a map, as a client routes by it. Immutable; safe to share between threads.
class MapRevision {
 public:
  explicit MapRevision(StoredMap stored);

  const StoredMap& stored() const { return stored_; }
  std::uint64_t table_id() const { return stored_.table_id; }
  std::uint64_t revision() const { return stored_.revision; }
  std::chrono::milliseconds lease() const { return stored_.lease; }
  const keycodec::Codec& codec() const { return codec_; }
  const keycodec::DirectoryMap& map() const { return *codec_.map(); }

  bool any_frozen() const { return !frozen_.empty(); }
  /// Whether a write to `key` must wait for a move.
  bool Frozen(std::string_view key) const;

  /// Whether a read that `used` routed went where this revision would send it.
  bool ReadsLike(const MapRevision& used, std::string_view key) const;
  bool ReadsLike(const MapRevision& used, const keycodec::RowRange& range) const;
  /// The same for a write, which this revision must also allow.
  bool WritesLike(const MapRevision& used, std::string_view key) const {
    return !Frozen(key) && ReadsLike(used, key);
  }

 private:
  StoredMap stored_;
  keycodec::Codec codec_;
  /// For each entry of map(); empty if none is frozen.
  std::vector<bool> frozen_;
};

}  // namespace hbase_client::internal
