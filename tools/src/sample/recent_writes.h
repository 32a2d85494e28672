#pragma once

#include <span>
#include <vector>

#include "sample/table_sample.h"

namespace hbase_client::internal::tools {

/// The shortest gap between timestamps that separates two loads, and not two batches of one load.
Timestamp ShortestPause(bool plain);

/// The rows of a sample that count as recently written, newest first; none only if it is empty.
///
/// They must be few, or a hot spot that moves would be averaged away. But a batching writer sends
/// one bucket at a time, so the last few batches of an evenly written table look like a hot spot.
/// The window therefore goes back until it holds many batches, or a minute, or reaches a pause.
std::vector<const SampledRow*> RecentWrites(const TableSample& sample, std::size_t regions,
                                            bool plain);

/// The effective sample size of `rows`: the number of independent draws that they are worth.
double EffectiveSampleSize(std::span<const SampledRow* const> rows);

enum class Balance { kEven, kUnclear, kLopsided };

/// Judges the largest share among `parts` parts. It is lopsided if it is unlikely to be chance, and
/// reaches twice a fair share or the midpoint between a fair share and 100%, whichever is less.
Balance JudgeBalance(double largest_share, std::size_t parts, double evidence);

}  // namespace hbase_client::internal::tools
