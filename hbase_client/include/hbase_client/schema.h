#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <keycodec/codec.h>

namespace hbase_client {

enum class Compression { kNone, kGzip, kSnappy, kLz4, kZstd, kBzip2, kLzo };

enum class BloomFilter { kNone, kRow, kRowColumn, kRowPrefix };

/// HBase's name for it, such as "GZ" or "ROWCOL"; empty for a value that the enum lacks.
std::string_view ToString(Compression compression);
std::string_view ToString(BloomFilter filter);

/// An unset member means HBase's default in a new family, and no change in an altered one.
struct FamilySettings {
  std::optional<int> versions{};
  /// How long a cell lives; kForever for no limit.
  std::optional<std::chrono::seconds> ttl{};
  std::optional<Compression> compression{};
  std::optional<BloomFilter> bloom_filter{};

  static constexpr std::chrono::seconds kForever{0x7fffffff};

  bool operator==(const FamilySettings&) const = default;
};

/// A column family: `"d"`, or `{"d", {.versions = 3}}`.
struct Family {
  Family(const char* name) : name(name) {}
  Family(std::string name, FamilySettings settings = {})
      : name(std::move(name)), settings(settings) {}

  std::string name;
  FamilySettings settings;

  bool operator==(const Family&) const = default;
};

inline constexpr std::chrono::seconds kDefaultLease{5};

struct TableOptions {
  std::vector<Family> families{};
  /// A directory needs its first map: Codec::Directory(shards).WithMap(map).
  keycodec::Codec codec{};
  /// In place of `families`: a table whose families to copy, with all their settings.
  std::string like{};
  /// Stored keys to split at, in place of the codec's own. For `reverse`, take them from
  /// Codec::SplitPoints(sample, regions).
  std::optional<std::vector<std::string>> split_points{};
  /// Open the table if it exists with this codec and these families. A directory keeps the map that
  /// it has, and gets this one if it has none.
  bool if_not_exists = false;
  /// For a directory: how long clients may route by a map without reading it again, from 10 ms to
  /// 1 h. A zone's writers wait for two leases when it moves.
  std::chrono::milliseconds lease = kDefaultLease;
};

/// Changes to a table's families. Whatever it does not name stays as it is.
struct Alteration {
  std::vector<Family> add{};
  std::vector<Family> modify{};
  /// The data in these families is deleted.
  std::vector<std::string> remove{};
};

struct Region {
  /// In stored keys. An empty bound is open.
  std::string start{};
  std::string stop{};
  /// "host:port".
  std::string server{};
};

struct TableDescription {
  std::string name{};
  keycodec::Codec codec{};
  /// Excludes the marker family, in which hbsalt records the codec.
  std::vector<Family> families{};
  bool enabled = true;
  /// In key order.
  std::vector<Region> regions{};
  /// When it was last created, truncated, enabled or disabled, in milliseconds by the master's
  /// clock; 0 if that is not known. It differs once the table has been replaced or restored.
  std::int64_t state_changed = 0;
};

struct AttachOptions {
  /// Attach though the rows can't prove the codec. Rows that contradict it always stop the call.
  bool force = false;
};

}  // namespace hbase_client
