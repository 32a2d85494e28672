#include "directory/map_revision.h"

#include <algorithm>

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using keycodec::RowRange;

Place PlaceOf(const DirectoryMap& map, std::string_view key) {
  const DirectoryMap::Entry* entry = map.Find(key);
  return entry ? Place{entry->shard, entry->generation} : Place{};
}

/// Whether `other` gives each segment of `map` in `range` the same place, where that segment begins
/// and just after it ends. Two maps can begin to differ only at such a bound of one of them.
bool AgreesAtBounds(const DirectoryMap& map, const DirectoryMap& other, const RowRange& range) {
  const auto agrees = [&](const std::string& key) {
    return !range.Contains(key) || PlaceOf(map, key) == PlaceOf(other, key);
  };
  return std::ranges::all_of(map.Flatten(range), [&](const DirectoryMap::Segment& segment) {
    return agrees(segment.keys.start()) && (!segment.keys.stop() || agrees(*segment.keys.stop()));
  });
}

}  // namespace

MapRevision::MapRevision(StoredMap stored)
    : stored_(std::move(stored)),
      codec_(keycodec::Codec::Directory(stored_.shards).WithMap(stored_.Placed())) {
  if (!stored_.frozen()) return;
  for (const Zone& zone : stored_.zones) {
    if (zone.place.exists()) frozen_.push_back(zone.moving());
  }
}

bool MapRevision::Frozen(std::string_view key) const {
  const DirectoryMap::Entry* entry = any_frozen() ? map().Find(key) : nullptr;
  return entry != nullptr && frozen_[entry - map().entries().data()];
}

bool MapRevision::ReadsLike(const MapRevision& used, std::string_view key) const {
  return table_id() == used.table_id() && PlaceOf(map(), key) == PlaceOf(used.map(), key);
}

bool MapRevision::ReadsLike(const MapRevision& used, const RowRange& range) const {
  return table_id() == used.table_id() && AgreesAtBounds(map(), used.map(), range) &&
         AgreesAtBounds(used.map(), map(), range);
}

}  // namespace hbase_client::internal
