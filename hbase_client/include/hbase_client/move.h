#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace hbase_client {

/// The assignment of one of a directory's prefixes to a shard.
struct ZoneMove {
  std::string prefix{};
  /// The shard that held its keys: 0 for a new zone, and `to` where no row has to move.
  std::uint32_t from = 0;
  std::uint32_t to = 0;

  bool operator==(const ZoneMove&) const = default;
};

/// The stages of a move, in order. Writes to the moving zones wait from kFreezing until kSweeping.
enum class MoveStage {
  kMeasuring,  ///< A dry run reads the rows.
  kFreezing,   ///< A lease passes, after which no client writes to the old shard.
  kCopying,
  kComparing,
  kSwitching,  ///< A lease passes, after which no client reads the old shard.
  kSweeping,   ///< The old rows are deleted.
};

struct MoveProgress {
  MoveStage stage = MoveStage::kFreezing;
  /// Done in this stage so far.
  std::uint64_t rows = 0;
};

struct MoveOptions {
  /// Change nothing: read the rows that would move, and estimate the times from how long that took.
  bool dry_run = false;
  /// Runs on the caller's thread as each stage begins, and often within it. Its exceptions reach
  /// the caller: before kSwitching they cancel the move, and later they leave it unfinished.
  std::function<void(const MoveProgress&)> on_progress{};
};

struct MoveReport {
  /// Empty if there was nothing to do.
  std::vector<ZoneMove> moves{};
  /// The rows copied, and the bytes of their keys, qualifiers and values.
  std::uint64_t rows = 0;
  std::uint64_t bytes = 0;
  /// The time for copying and comparing them.
  std::chrono::milliseconds copy_time{};
  /// How long the zones took no writes.
  std::chrono::milliseconds writers_wait{};
};

}  // namespace hbase_client
