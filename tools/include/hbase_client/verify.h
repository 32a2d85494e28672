#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <hbase_client/table.h>

namespace hbase_client::inline tools {

struct RowDifference {
  enum class Kind {
    kMissing,    ///< Only the source has the row.
    kExtra,      ///< Only the target has it.
    kDifferent,  ///< Both have it, with different cells.
  };

  Kind kind = Kind::kMissing;
  std::string key{};
  /// For kDifferent: the first cell that differs, in printable words.
  std::string detail{};
};

/// "missing", "extra" or "different".
std::string_view ToString(RowDifference::Kind kind);

/// Both callbacks run on the caller's thread, and what they throw stops the comparison.
struct VerifyOptions {
  /// Called in key order if both tables can be scanned in key order.
  std::function<void(const RowDifference&)> on_difference{};
  std::function<void(std::uint64_t rows)> on_progress{};
};

/// Counts of rows.
struct VerifyResult {
  std::uint64_t equal = 0;
  std::uint64_t missing = 0;
  std::uint64_t extra = 0;
  std::uint64_t different = 0;

  bool same() const { return missing == 0 && extra == 0 && different == 0; }
};

/// Compares every version of every cell, timestamps included, of tables with any codecs and on any
/// clusters. Memory use does not grow with the tables. A scan is not a snapshot, so rows written
/// meanwhile may show as differences. Cells within five seconds of expiring under their family's
/// TTL are not reported.
VerifyResult VerifyTables(const Table& source, const Table& target,
                          const VerifyOptions& options = {});

}  // namespace hbase_client::inline tools
