#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/move.h>
#include <hbase_client/table.h>
#include <keycodec/directory_map.h>

namespace hbase_client::inline tools {

/// Reads a map from CSV with the columns `prefix`, `shard` and optionally `generation`, as people
/// and spreadsheets save it. Throws kInvalidArgument with the line and the reason.
keycodec::DirectoryMap ReadDirectoryMap(std::istream& csv, std::uint32_t shards);
/// Writes CSV that reads back as `map`. Text that a spreadsheet would run as a formula is escaped.
void WriteDirectoryMap(std::ostream& csv, const keycodec::DirectoryMap& map, bool with_generations);

struct DirectoryState {
  /// Where clients find each zone now.
  keycodec::DirectoryMap map;
  std::chrono::milliseconds lease{};
  /// The move that is running or was interrupted, if any.
  std::vector<ZoneMove> moves{};
  /// Whether writes to the moving zones are blocked. If not, only old rows are left to delete.
  bool frozen = false;
};

struct SurveyOptions {
  /// A row is recent if it has a cell whose timestamp is no older than this.
  std::chrono::milliseconds recent = std::chrono::hours(1);
  /// Called periodically on the caller's thread with the number of keys read.
  std::function<void(std::uint64_t keys)> on_progress{};
};

struct ZoneLoad {
  keycodec::DirectoryMap::Entry entry{};
  /// The "host:port" of each region server that holds a part of the zone.
  std::vector<std::string> servers{};
  std::uint64_t rows = 0;
  std::uint64_t recent_rows = 0;
};

struct DirectorySurvey {
  DirectoryState state;
  /// One for each entry of the map.
  std::vector<ZoneLoad> zones{};
};

struct BalanceOptions {
  /// Even out the recent rows, rather than all rows.
  bool by_recent = false;
  /// The byte that ends a subzone. By default, the byte that most prefixes end with.
  std::optional<char> delimiter{};
  SurveyOptions survey{};
};

/// A busy shard that shares its region server with another.
struct CrowdedShard {
  std::uint32_t shard = 0;
  std::uint32_t neighbour = 0;
  /// "host:port".
  std::string server{};
  /// For the HBase shell: moves the shard's region to another server.
  std::string command{};
};

struct BalanceProposal {
  /// For Directory::Apply.
  keycodec::DirectoryMap map;
  std::vector<ZoneMove> moves{};
  std::uint64_t rows_moved = 0;
  /// Each shard's rows, or recent rows, now and under `map`. Shard 1 is first.
  std::vector<std::uint64_t> before{};
  std::vector<std::uint64_t> after{};
  /// The shards that would be crowded under `map`.
  std::vector<CrowdedShard> crowded{};
};

/// The lookup table of a table with the `directory` codec. Cheap to copy, and safe to share between
/// threads. Each call to HBase gets the table's deadline; a move as a whole has none.
///
/// A move keeps every version and timestamp. While it copies, only writes to the moving zones wait.
/// One move runs at a time. A move that fails before it switches the map is cancelled. If it fails
/// later, or its process dies, call Resume or repeat the call to finish it.
class Directory {
 public:
  /// Throws CodecMismatchError if the table has another codec.
  explicit Directory(Table table);

  std::uint32_t shards() const;
  /// Reads the map.
  DirectoryState State() const;
  /// Also counts each zone's rows, which reads every key of the table.
  DirectorySurvey Survey(const SurveyOptions& options = {}) const;
  /// Proposes a map that evens out the shards and moves few rows; it changes nothing. A zone that
  /// is more than one shard's share is split by subzone. Reads every key of the table.
  BalanceProposal Balance(const BalanceOptions& options = {}) const;

  /// Gives `prefix` a shard, adding it to the map if it is new, and returns when its rows have
  /// moved and the old ones are deleted. The empty prefix stands for every other key.
  MoveReport Set(std::string_view prefix, std::uint32_t shard,
                 const MoveOptions& options = {}) const;
  /// Does what Set does for every entry of `wanted`, in one move. Other prefixes are unchanged, and
  /// the generations in `wanted` are ignored.
  MoveReport Apply(const keycodec::DirectoryMap& wanted, const MoveOptions& options = {}) const;
  /// Finishes an unfinished move, and stops its mover if that is still running. Does no harm if
  /// there is none.
  MoveReport Resume(const MoveOptions& options = {}) const;

 private:
  Table table_;
};

}  // namespace hbase_client::inline tools
