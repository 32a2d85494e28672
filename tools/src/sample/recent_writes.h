#pragma once

#include <span>
#include <vector>

#include "sample/table_sample.h"

namespace hbase_client::internal::tools {

/// A shorter gap between timestamps may lie between the batches of one load.
Timestamp ShortestPause(bool plain);

/// The rows of a sample that count as recently written, newest first; none only if it is empty.
///
/// They must be few, or a hot spot that moves would be averaged away. But a batching writer sends
/// one bucket at a time, so the last few batches of an evenly written table look like a hot spot.
/// The window therefore goes back until it holds many batches, or a minute, or reaches a pause.
std::vector<const SampledRow*> RecentWrites(const TableSample& sample, std::size_t regions,
                                            bool plain);

/// How many independent draws would tell as much as these rows do.
double Evidence(std::span<const SampledRow* const> rows);

enum class Balance { kEven, kUnclear, kLopsided };

/// Judges the largest share among `parts` parts. It is lopsided from twice a fair share, or halfway
/// from that to all if that is less, provided that it is unlikely to be chance.
Balance JudgeBalance(double largest_share, std::size_t parts, double evidence);

}  // namespace hbase_client::internal::tools
