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
  /// Rows with one number are neighbours that were read together, and so are not independent.
  std::uint32_t probe = 0;
};

struct TableSample {
  /// In key order.
  std::vector<SampledRow> rows{};
  /// They are all the table's rows.
  bool whole = true;
};

struct SampleBudget {
  /// The most stretches of unread keys to follow at once, for a table of few regions.
  std::size_t stretches = 128;
  /// About how many cells a round reads while every stretch is still followed.
  std::size_t cells = 64'000;
  /// The rows of a page after that.
  std::size_t page_rows = 32;
};

/// Samples a table without knowing how its keys are distributed, and with no scan that may run
/// long.
///
/// It reads both ends of every region, and then halves the unread stretch between two known keys,
/// round after round, reading a page on each side of the cut. When there are too many stretches it
/// follows only some, with a weight that makes up for the others, so weighted sums are unbiased.
/// The stretches beside the newest rows are always followed: that is where a rising key writes.
TableSample SampleTable(const StoredTable& table, const wire::Scan& scan,
                        const std::vector<Region>& regions, const SampleBudget& budget = {});

/// A sum of weights as a number of rows. An estimate gets two digits, which is all that it is good
/// for.
std::uint64_t RoundedRows(double weight, bool exact);

/// Whether rows were written in the order of their stored keys, or in its reverse: across the
/// table, and also within its regions, which a writer that sends a region's rows at once does not
/// give.
bool WrittenInKeyOrder(const TableSample& sample);

}  // namespace hbase_client::internal::tools
