#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/client.h>
#include <hbase_client/heat_map.h>
#include <keycodec/codec.h>

namespace hbase_client::inline tools {

/// A part of a key.
struct KeyField {
  enum class Kind {
    kConstant,
    kSequential,  ///< A time or a counter: it rises, or falls, with the order of writing.
    kFewValues,
    kRepeated,  ///< Many values, each in several keys.
    kUnique,    ///< Most keys have a value of their own, in no order.
  };

  Kind kind = Kind::kUnique;
  /// Counted as in a codec's spec: in fields if the keys have a delimiter, otherwise in bytes.
  keycodec::Span position{};
  /// The number of distinct values among the keys that were replayed.
  std::size_t values = 0;
  std::string example{};
};

/// "constant", "sequential", "few values", "repeated" or "unique".
std::string_view ToString(KeyField::Kind kind);
/// "2", or "1-8".
std::string ToString(const keycodec::Span& position);

/// How one codec fared when the writes were replayed through it.
struct Candidate {
  keycodec::Codec codec{};
  /// The busiest server's share of the writes in each window of time, and the mean of those.
  std::vector<double> windows{};
  double busiest = 0;
  /// How many stored rows a get reads.
  std::size_t get_rows = 1;
  /// How many ranges an ordered scan reads, for Advice::prefix and for the whole table. Each is
  /// nullopt if the codec refuses that scan.
  std::optional<std::size_t> prefix_ranges{};
  std::optional<std::size_t> scan_ranges{};
};

/// "1 range", "8 ranges" or "refused".
std::string ScanCost(std::optional<std::size_t> ranges);

struct Advice {
  /// How many keys there were; an estimate for a table that was sampled.
  std::uint64_t keys = 0;
  std::size_t servers = 0;
  std::optional<char> delimiter{};
  std::vector<KeyField> fields{};
  /// A prefix that a reader of these keys is likely to scan.
  std::string prefix{};

  /// The first candidate stores the keys unchanged, in evenly split regions.
  std::vector<Candidate> candidates{};
  /// One of the candidates' codecs: a `range` where the keys need no salt.
  keycodec::Codec recommended{};
  /// Whether the table already has that codec or, for a `range`, regions that work as well.
  bool in_use = false;
  /// The reason for the recommendation, and further notes, as printable sentences.
  std::string reason{};
  std::vector<std::string> notes{};

  /// The writes with the keys unchanged, and under the recommended codec.
  HeatMap before{};
  HeatMap after{};
};

struct AdviseOptions {
  static constexpr std::size_t kMostServers = 4096;

  /// How many region servers will share the table: at least 2. If unset, as many as the table is on
  /// now, but at least 4.
  std::optional<std::size_t> servers{};
};

/// Recommends a codec for a file of keys, one per line in write order. A long file is sampled at
/// random. Throws kInvalidArgument for a bad line or fewer than 10 keys.
Advice AdviseOnKeys(std::istream& keys, const AdviseOptions& options = {});

/// The same for a table's keys, ordered by their cells' timestamps. It samples as CheckTable does,
/// and `codec` is as in CheckOptions. Throws kUnsupported for a table of fewer than 10 rows.
Advice AdviseOnTable(const Client& client, std::string_view table,
                     const AdviseOptions& options = {},
                     const std::optional<keycodec::Codec>& codec = {});

/// Returns a self-contained page without scripts. `subject` names the source of the keys.
std::string ToHtml(const Advice& advice, std::string_view subject);

}  // namespace hbase_client::inline tools
