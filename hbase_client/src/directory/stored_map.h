#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <keycodec/directory_map.h>

namespace hbase_client::internal {

/// Where a zone's rows are stored. Shard 0 means that the zone has no place.
struct Place {
  std::uint32_t shard = 0;
  std::uint32_t generation = 0;

  bool exists() const { return shard != 0; }
  std::string prefix() const { return keycodec::DirectoryMap::StoredPrefix(shard, generation); }
  bool operator==(const Place&) const = default;
};

/// One entry of a stored map.
struct Zone {
  std::string prefix{};
  /// Where clients find its rows. Unset for a new zone until the rest of its move is copied.
  Place place{};
  /// The shard that it is moving to, or 0.
  std::uint32_t target = 0;
  /// Where it was when its move began.
  Place origin{};

  bool moving() const { return target != 0; }
  bool operator==(const Zone&) const = default;
};

/// The state of the moving zones, which all move together. The numeric values are stored in HBase.
enum class MovePhase : std::uint8_t {
  kSettled = 0,
  kFrozenAtOld = 1,
  kFrozenAtNew = 2,
  /// The zones take writes again, and their old rows are being deleted.
  kSweeping = 3,
};

/// A directory table's lookup table, as docs/formats.md specifies it.
struct StoredMap {
  /// Random, chosen at creation, to tell this table from a later one of the same name.
  std::uint64_t table_id = 0;
  std::uint64_t revision = 0;
  /// Random, chosen by this revision's writer, so that two movers never write the same bytes.
  std::uint64_t author = 0;
  std::chrono::milliseconds lease{};
  std::uint32_t shards = 0;
  MovePhase phase = MovePhase::kSettled;
  /// The generation of the move's first attempt; 0 when settled.
  std::uint32_t first_generation = 0;
  /// The highest generation ever given out. In a move, that of its current attempt.
  std::uint32_t last_generation = 0;
  /// Sorted by prefix.
  std::vector<Zone> zones{};

  bool frozen() const {
    return phase == MovePhase::kFrozenAtOld || phase == MovePhase::kFrozenAtNew;
  }
  /// The zones that have a place. Throws keycodec::Error if they don't make a map.
  keycodec::DirectoryMap Placed() const;

  bool operator==(const StoredMap&) const = default;
};

/// A fresh `table_id` or `author`.
std::uint64_t RandomId();

/// The first revision of a table's map. Throws kInvalidArgument for a lease or a size out of range.
StoredMap FirstMap(const keycodec::DirectoryMap& entries, std::chrono::milliseconds lease);
/// Throws kInvalidArgument if the map is too large to be stored.
void VerifySize(const StoredMap& map);

std::string Serialize(const StoredMap& map);
/// Throws kCodecMismatch unless `bytes` are a whole, valid map.
StoredMap ParseStoredMap(std::string_view bytes);

}  // namespace hbase_client::internal
