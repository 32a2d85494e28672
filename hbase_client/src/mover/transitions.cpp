#include "mover/transitions.h"

#include <algorithm>
#include <map>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using keycodec::RowRange;

/// No move begins after this generation, so that a move always has generations left for retries.
constexpr std::uint32_t kLastGenerationToBegin = 4'000'000'000;

StoredMap Freeze(StoredMap map) {
  if (std::ranges::none_of(map.zones, &Zone::moving)) return map;
  if (map.last_generation >= kLastGenerationToBegin) {
    Fail(ErrorCode::kUnsupported,
         "the table has run out of generations; `hbsalt copy` takes the rows to a new table");
  }
  map.phase = MovePhase::kFrozenAtOld;
  map.first_generation = ++map.last_generation;
  return map;
}

/// Calls `visit` with the keys of each moving zone that has rows to leave behind, in key order.
void VisitMoving(const StoredMap& map, const auto& visit) {
  const DirectoryMap placed = map.Placed();
  for (const DirectoryMap::Segment& segment : placed.Flatten()) {
    const std::string& prefix = placed.entries()[segment.entry].prefix;
    const Zone& zone = *std::ranges::lower_bound(map.zones, prefix, {}, &Zone::prefix);
    if (zone.moving() && zone.origin.exists()) visit(zone, segment.keys);
  }
}

}  // namespace

StoredMap BeginMove(StoredMap settled, const DirectoryMap& wanted) {
  const DirectoryMap placed = settled.Placed();
  std::map<std::string, Zone> zones;
  for (const Zone& zone : settled.zones) zones[zone.prefix] = zone;
  for (const DirectoryMap::Entry& entry : wanted.entries()) {
    Zone zone{.prefix = entry.prefix};
    if (const DirectoryMap::Entry* holder = placed.Find(entry.prefix)) {
      zone.place = {holder->shard, holder->generation};
    }
    if (zone.place.shard != entry.shard) {
      zone.target = entry.shard;
      zone.origin = zone.place;
    }
    zones[entry.prefix] = std::move(zone);
  }
  settled.zones.clear();
  for (auto& [prefix, zone] : zones) settled.zones.push_back(std::move(zone));
  VerifySize(settled);

  StoredMap begun = Freeze(std::move(settled));
  // Even a zone without rows is frozen at its new place first: a scan by the old map would skip it.
  if (begun.frozen() && TransfersOf(begun).empty()) return Switch(std::move(begun));
  return begun;
}

StoredMap BeginTruncation(StoredMap settled) {
  if (settled.zones.empty()) return settled;
  for (Zone& zone : settled.zones) {
    zone.target = zone.place.shard;
    zone.origin = zone.place;
  }
  return Switch(Freeze(std::move(settled)));
}

StoredMap Retry(StoredMap map) {
  ++map.last_generation;
  return map;
}

StoredMap Switch(StoredMap map) {
  for (Zone& zone : map.zones) {
    if (zone.moving()) zone.place = {zone.target, map.last_generation};
  }
  map.phase = MovePhase::kFrozenAtNew;
  return map;
}

StoredMap Cancel(StoredMap map) {
  std::erase_if(map.zones, [](const Zone& zone) { return !zone.place.exists(); });
  return Thaw(std::move(map));
}

StoredMap Thaw(StoredMap map) {
  map.phase = MovePhase::kSweeping;
  return map;
}

StoredMap Settle(StoredMap map) {
  for (Zone& zone : map.zones) {
    zone.target = 0;
    zone.origin = {};
  }
  map.phase = MovePhase::kSettled;
  map.first_generation = 0;
  return map;
}

std::vector<Transfer> TransfersOf(const StoredMap& map) {
  std::vector<Transfer> transfers;
  VisitMoving(map, [&](const Zone& zone, const RowRange& keys) {
    transfers.push_back({keys, zone.origin, {zone.target, map.last_generation}});
  });
  return transfers;
}

std::vector<RowRange> LeftoversOf(const StoredMap& sweeping) {
  std::vector<RowRange> ranges;
  VisitMoving(sweeping, [&](const Zone& zone, const RowRange& keys) {
    const auto leave = [&](Place place) {
      if (place != zone.place) ranges.push_back(keys.WithPrefix(place.prefix()));
    };
    leave(zone.origin);
    for (auto tried = sweeping.last_generation; tried >= sweeping.first_generation; --tried) {
      leave({zone.target, tried});
    }
  });
  return ranges;
}

std::vector<RowRange> AbandonedBy(const StoredMap& attempt, const StoredMap& later) {
  const auto uses_it = [generation = attempt.last_generation](const Zone& zone) {
    return zone.place.generation == generation || zone.origin.generation == generation;
  };
  std::vector<RowRange> ranges;
  if (later.table_id != attempt.table_id || std::ranges::any_of(later.zones, uses_it))
    return ranges;
  for (const Transfer& transfer : TransfersOf(attempt)) {
    ranges.push_back(transfer.keys.WithPrefix(transfer.to.prefix()));
  }
  return ranges;
}

}  // namespace hbase_client::internal
