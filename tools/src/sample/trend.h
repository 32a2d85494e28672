#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <random>

namespace hbase_client::internal::tools {

/// A generator with a fixed seed, so that the same input always gives the same report.
struct SeededRandom : std::mt19937_64 {
  SeededRandom() : std::mt19937_64(default_seed) {}  // NOLINT(bugprone-random-generator-seed)
};

/// Tells from pairs of values, each an earlier and a later one, whether they keep to one direction.
class Trend {
 public:
  void Add(std::strong_ordering order) {
    ++pairs_;
    if (std::is_lt(order)) ++rising_;
    if (std::is_gt(order)) ++falling_;
  }

  /// Whether enough of the pairs differ to tell anything.
  bool known() const { return unequal() >= std::max<std::size_t>(8, pairs_ / 50); }
  /// Whether 90% of the unequal pairs go the same way. The margin allows for concurrent writers.
  bool steady() const { return known() && 10 * std::max(rising_, falling_) >= 9 * unequal(); }

 private:
  std::size_t unequal() const { return rising_ + falling_; }

  std::size_t pairs_ = 0;
  std::size_t rising_ = 0;
  std::size_t falling_ = 0;
};

}  // namespace hbase_client::internal::tools
