#include "directory/stored_map.h"

#include <algorithm>
#include <random>

#include "base/big_endian.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using namespace std::chrono_literals;

constexpr std::uint8_t kFormat = 1;
constexpr auto kShortestLease = 10ms;
constexpr auto kLongestLease = 1h;
/// A compare-and-set carries the map twice, and must fit the 2 MiB frame of a gateway.
constexpr std::size_t kMaxPrefixBytes = 640'000;

[[noreturn]] void FailDamaged(const std::string& fault) {
  Fail(ErrorCode::kCodecMismatch, "the table's stored map is damaged: " + fault);
}

class Fields {
 public:
  explicit Fields(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }

  std::string_view Bytes(std::size_t size) {
    if (rest_.size() < size) FailDamaged("it is cut short");
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  template <typename Integer>
  Integer Number() {
    return FromBigEndian<Integer>(Bytes(sizeof(Integer)));
  }

  Place NextPlace() {
    return {.shard = Number<std::uint16_t>(), .generation = Number<std::uint32_t>()};
  }

 private:
  std::string_view rest_;
};

std::string TwoBytes(std::size_t number) { return ToBigEndian(static_cast<std::uint16_t>(number)); }
std::string FourBytes(std::size_t number) {
  return ToBigEndian(static_cast<std::uint32_t>(number));
}

bool IsAllowed(std::chrono::milliseconds lease) {
  return lease >= kShortestLease && lease <= kLongestLease;
}

/// A mover deletes rows based on these fields, so they must agree with each other.
void VerifyConsistent(const StoredMap& map) {
  if (!IsAllowed(map.lease)) FailDamaged("its lease is out of range");
  const bool settled = map.phase == MovePhase::kSettled;
  if (map.phase > MovePhase::kSweeping || settled != (map.first_generation == 0) ||
      map.first_generation > map.last_generation) {
    FailDamaged("the state of its move is impossible");
  }
  if (std::ranges::adjacent_find(map.zones, std::greater_equal(), &Zone::prefix) !=
      map.zones.end()) {
    FailDamaged("its prefixes are out of order");
  }
  const auto impossible = [&](const Zone& zone) {
    return std::max(zone.target, zone.origin.shard) > map.shards || (settled && zone.moving()) ||
           zone.place.generation > map.last_generation ||
           (zone.origin.exists() && zone.origin.generation == 0);
  };
  if (std::ranges::any_of(map.zones, impossible)) FailDamaged("an entry is impossible");
  try {
    map.Placed();
  } catch (const keycodec::Error& error) {
    FailDamaged(error.what());
  }
}

}  // namespace

DirectoryMap StoredMap::Placed() const {
  std::vector<DirectoryMap::Entry> entries;
  for (const Zone& zone : zones) {
    if (zone.place.exists())
      entries.push_back({zone.prefix, zone.place.shard, zone.place.generation});
  }
  return {shards, std::move(entries)};
}

std::uint64_t RandomId() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

StoredMap FirstMap(const DirectoryMap& entries, std::chrono::milliseconds lease) {
  if (!IsAllowed(lease)) Fail(ErrorCode::kInvalidArgument, "a lease must be from 10ms to 1h");
  StoredMap map{.table_id = RandomId(), .revision = 1, .lease = lease, .shards = entries.shards()};
  for (const DirectoryMap::Entry& entry : entries.entries()) {
    map.zones.push_back({.prefix = entry.prefix, .place = {entry.shard, entry.generation}});
    map.last_generation = std::max(map.last_generation, entry.generation);
  }
  VerifySize(map);
  return map;
}

void VerifySize(const StoredMap& map) {
  if (map.zones.size() > DirectoryMap::kMaxEntries) {
    Fail(ErrorCode::kInvalidArgument,
         "the map would have " + std::to_string(map.zones.size()) +
             " entries, but holds at most 10,000; more values than that need `hash`");
  }
  std::size_t bytes = 0;
  for (const Zone& zone : map.zones) bytes += zone.prefix.size();
  if (bytes > kMaxPrefixBytes) {
    Fail(ErrorCode::kInvalidArgument, "the map's prefixes would take " + std::to_string(bytes) +
                                          " bytes, but may take at most 640,000 together");
  }
}

std::string Serialize(const StoredMap& map) {
  std::string bytes = ToBigEndian(kFormat) + ToBigEndian(map.table_id) + ToBigEndian(map.revision) +
                      ToBigEndian(map.author) + FourBytes(map.lease.count()) +
                      TwoBytes(map.shards) + static_cast<char>(map.phase) +
                      FourBytes(map.first_generation) + FourBytes(map.last_generation) +
                      FourBytes(map.zones.size());
  for (const Zone& zone : map.zones) {
    bytes += TwoBytes(zone.prefix.size()) + zone.prefix + zone.place.prefix() +
             TwoBytes(zone.target) + zone.origin.prefix();
  }
  return bytes;
}

StoredMap ParseStoredMap(std::string_view bytes) {
  Fields fields(bytes);
  if (const auto format = fields.Number<std::uint8_t>(); format != kFormat) {
    Fail(ErrorCode::kCodecMismatch, "the table's map is stored in format " +
                                        std::to_string(format) +
                                        ", and this version of hbsalt reads only format 1");
  }
  StoredMap map{.table_id = fields.Number<std::uint64_t>(),
                .revision = fields.Number<std::uint64_t>(),
                .author = fields.Number<std::uint64_t>(),
                .lease = std::chrono::milliseconds(fields.Number<std::uint32_t>()),
                .shards = fields.Number<std::uint16_t>(),
                .phase = MovePhase{fields.Number<std::uint8_t>()},
                .first_generation = fields.Number<std::uint32_t>(),
                .last_generation = fields.Number<std::uint32_t>()};
  for (auto count = fields.Number<std::uint32_t>(); count > 0; --count) {
    map.zones.push_back({.prefix = std::string(fields.Bytes(fields.Number<std::uint16_t>())),
                         .place = fields.NextPlace(),
                         .target = fields.Number<std::uint16_t>(),
                         .origin = fields.NextPlace()});
  }
  if (!fields.done()) FailDamaged("bytes follow its last entry");
  VerifyConsistent(map);
  return map;
}

}  // namespace hbase_client::internal
