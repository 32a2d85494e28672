#include "sample/recent_writes.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace hbase_client::internal::tools {
namespace {

constexpr Timestamp kSecond = 1000;
constexpr Timestamp kMinute = 60 * kSecond;
constexpr std::size_t kMinRows = 20;
constexpr std::size_t kAmpleRows = 2000;

/// The thresholds at which the window of recent writes stops growing.
struct WindowThresholds {
  std::size_t rows = 0;
  /// Besides `rows` rows, the window needs either this many batches or this span of time.
  std::size_t batches = 0;
  Timestamp span = kMinute;
  /// The window also ends at a gap this long that far exceeds the mean time between its rows. The
  /// mean time between batches is not used, since one late write would inflate it.
  Timestamp pause = 0;
};

WindowThresholds WhatIsEnough(const TableSample& sample, std::size_t regions, bool plain) {
  const std::size_t size = sample.rows.size();
  if (plain && WrittenInKeyOrder(sample)) {
    return {.rows = std::clamp(size / (8 * regions), kMinRows, kAmpleRows),
            .pause = ShortestPause(plain)};
  }
  return {.rows = std::clamp(size / 20, 5 * kMinRows, kAmpleRows),
          .batches = std::max<std::size_t>(100, 8 * regions),
          .pause = ShortestPause(plain)};
}

}  // namespace

Timestamp ShortestPause(bool plain) { return plain ? kSecond : kMinute; }

std::vector<const SampledRow*> RecentWrites(const TableSample& sample, std::size_t regions,
                                            bool plain) {
  std::vector<const SampledRow*> rows;
  rows.reserve(sample.rows.size());
  for (const SampledRow& row : sample.rows) rows.push_back(&row);
  std::ranges::sort(rows, std::greater(), &SampledRow::written);

  const WindowThresholds enough = WhatIsEnough(sample, regions, plain);
  Timestamp batches = 0;
  for (std::size_t taken = 1; taken < rows.size(); ++taken) {
    const Timestamp gap = rows[taken - 1]->written - rows[taken]->written;
    if (gap == 0) continue;
    ++batches;
    const Timestamp span = rows.front()->written - rows[taken - 1]->written;
    const bool paused = taken >= kMinRows && gap >= enough.pause &&
                        gap / 20 >= span / static_cast<Timestamp>(taken);
    const bool wide = span >= enough.span || std::cmp_greater_equal(batches, enough.batches);
    if (paused || (wide && taken >= enough.rows)) rows.resize(taken);
  }
  return rows;
}

// Kish's effective sample size, with each probe's rows as one draw. Rows of weight 1 stand only for
// themselves, so each of those is a draw.
double EffectiveSampleSize(std::span<const SampledRow* const> rows) {
  struct Draw {
    double total = 0;
    double weight = 1;
  };
  std::unordered_map<std::uint32_t, Draw> draws;
  double total = 0;
  for (const SampledRow* row : rows) {
    Draw& draw = draws[row->probe];
    draw = {draw.total + row->weight, row->weight};
    total += row->weight;
  }
  double variance = total;
  for (const auto& [probe, draw] : draws)
    variance += draw.total * draw.total * (1 - 1 / draw.weight);
  return total * total / variance;
}

Balance JudgeBalance(double largest_share, std::size_t parts, double evidence) {
  const double fair = 1 / static_cast<double>(parts);
  if (parts == 1 || largest_share < std::min(2 * fair, (1 + fair) / 2)) return Balance::kEven;
  // By Chernoff's bound, chance gives some part such a share less than once in a hundred times.
  const double rest = 1 - largest_share;
  const double divergence = largest_share * std::log(largest_share / fair) +
                            (rest > 0 ? rest * std::log(rest / (1 - fair)) : 0);
  return evidence * divergence >= std::log(100 / fair) ? Balance::kLopsided : Balance::kUnclear;
}

}  // namespace hbase_client::internal::tools
