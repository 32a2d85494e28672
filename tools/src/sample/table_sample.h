#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include "batching/stored_table.h"

namespace hbase_client::internal::tools {

struct SampledRow {
  /// As stored.
  std::string key{};
  /// The timestamp of its newest cell.
  Timestamp written = 0;
  /// How many of the table's rows it stands for.
  double weight = 1;
  std::uint32_t region = 0;
  /// Rows from the same probe are neighbours that were read together, so they are not independent.
  std::uint32_t probe = 0;
};

struct TableSample {
  /// In key order.
  std::vector<SampledRow> rows{};
  /// Whether `rows` holds every row of the table.
  bool whole = true;
};

struct SampleBudget {
  /// The most unread key ranges to follow at once, for a table with few regions.
  std::size_t stretches = 128;
  /// About how many cells a round reads, until the first unread range is dropped.
  std::size_t cells = 64'000;
  /// The rows per page once a range has been dropped.
  std::size_t page_rows = 32;
};

/// Samples a table without knowing how its keys are distributed, using only short scans.
///
/// It reads both ends of every region. Each round then halves every unread range between two known
/// keys, and reads a page on each side of the cut. When there are too many ranges it follows only
/// some, and weights those to make up for the others, so weighted sums are unbiased. The ranges
/// next to the newest rows are always followed, since rising keys are written there.
TableSample SampleTable(const StoredTable& table, const wire::Scan& scan,
                        const std::vector<Region>& regions, const SampleBudget& budget = {});

/// Converts a sum of weights to a number of rows. An estimate is rounded to two significant digits.
std::uint64_t RoundedRows(double weight, bool exact);

/// Whether rows were written in ascending or descending order of their stored keys. The order must
/// hold within regions too, which rules out a writer that merely sends one region's rows at a time.
bool WrittenInKeyOrder(const TableSample& sample);

}  // namespace hbase_client::internal::tools
