#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/client.h>
#include <hbase_client/heat_map.h>
#include <keycodec/codec.h>

namespace hbase_client::inline tools {

struct CheckOptions {
  /// The codec to assume if the table records none. If the table records a different codec, the
  /// check throws CodecMismatchError.
  std::optional<keycodec::Codec> codec{};
  /// Also read every key, to count the rows exactly and find all that are misplaced.
  bool full = false;
  /// Also draw Diagnosis::heat_maps.
  bool heat_maps = false;
  /// How many misplaced rows to list; all are counted.
  std::size_t most_listed = 1000;
  /// Called on the caller's thread with the number of keys that a `full` check has read.
  std::function<void(std::uint64_t rows)> on_progress{};
};

struct Diagnosis {
  enum class Verdict {
    kEmpty,
    kTooFewWrites,  ///< The writes are uneven, but so few that chance could explain it.
    kSpread,
    kHot,
  };

  struct RegionLoad {
    Region region{};
    std::uint64_t rows = 0;
    /// The region's share of the recent writes.
    double share = 0;
  };

  struct ServerLoad {
    std::string server{};
    std::size_t regions = 0;
    double share = 0;
  };

  struct Finding {
    enum class Kind {
      kBadMarker,
      kUnsplitBuckets,
      kSkewedBuckets,
      kMisplacedRows,
      kUnevenServers,
      kUnfinishedMove,
    };

    Kind kind = Kind::kBadMarker;
    std::string text{};
  };

  std::string table{};
  /// nullopt if the table's marker can't be read.
  std::optional<keycodec::Codec> codec{};
  /// Whether every key was read. If not, the numbers of rows are estimates.
  bool exact = true;
  std::uint64_t rows = 0;

  /// The recent writes: the rows whose newest cell lies between these two timestamps.
  std::uint64_t recent_rows = 0;
  Timestamp recent_from = 0;
  Timestamp recent_to = 0;
  /// Regions are sorted by key, and servers by name.
  std::vector<RegionLoad> regions{};
  std::vector<ServerLoad> servers{};

  /// Stored keys that are not where the codec puts them, among those that were read.
  std::uint64_t misplaced_rows = 0;
  std::vector<std::string> misplaced{};

  Verdict verdict = Verdict::kEmpty;
  /// The verdict and the findings are printable sentences.
  std::string summary{};
  std::vector<Finding> findings{};
  /// The command to run next; empty if there is nothing to do.
  std::string next{};

  /// Heat maps of the table as stored, and of the same writes replayed. A hot table is replayed
  /// under the codec that AdviseOnTable recommends; any other encoded table, without its codec.
  struct HeatMaps {
    HeatMap stored{};
    std::optional<HeatMap> replayed{};
    /// Caveats about the maps, as printable sentences.
    std::vector<std::string> notes{};
  };
  std::optional<HeatMaps> heat_maps{};

  bool hot() const { return verdict == Verdict::kHot; }
};

/// Names such as "too few writes" and "skewed buckets".
std::string_view ToString(Diagnosis::Verdict verdict);
std::string_view ToString(Diagnosis::Finding::Kind kind);

/// Finds where a table's recent writes fell, from its cells' timestamps, and what is wrong with its
/// layout. It changes nothing, and takes any enabled table, even one that OpenTable refuses.
///
/// A small table is read whole. Of a large one it reads a sample, in a number of small pages that
/// grows with the logarithm of its size. A row counts once, however often it was written.
Diagnosis CheckTable(const Client& client, std::string_view table,
                     const CheckOptions& options = {});

/// One self-contained page, without scripts.
std::string ToHtml(const Diagnosis& diagnosis);

}  // namespace hbase_client::inline tools
