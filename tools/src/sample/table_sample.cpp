#include "sample/table_sample.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <random>
#include <span>

#include "base/executor.h"
#include "sample/trend.h"
#include "scan/range_pager.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

/// Reads no values, and only the first 64 columns' timestamps of a wide row.
constexpr const char* kTimestampsOnly = "ColumnPaginationFilter(64, 0) AND KeyOnlyFilter()";
constexpr std::size_t kLargestPage = 4000;
/// Evenly distributed keys need about 25 rounds for a billion rows in one region.
constexpr int kMaxRounds = 64;

/// A row at the edge of what has been read.
struct Edge {
  std::string key;
  Timestamp written = 0;
};

/// The unread keys between two rows of one region.
struct UnreadRange {
  Edge low;
  Edge high;
  double weight = 1;
  std::uint32_t region = 0;

  Timestamp newest() const { return std::max(low.written, high.written); }
};

/// The result of reading two pages in an unread range.
struct Probe {
  std::vector<SampledRow> rows;
  std::vector<UnreadRange> unread;
};

/// A key above `low` and not above `high`, halfway in the first byte where they differ.
std::string Between(const std::string& low, const std::string& high) {
  const auto [a, b] = std::ranges::mismatch(low, high);
  const int below = a == low.end() ? -1 : static_cast<unsigned char>(*a);
  const int above = static_cast<unsigned char>(*b);
  return std::string(high.begin(), b) + static_cast<char>((below + above + 1) / 2);
}

class Sampler {
 public:
  Sampler(const StoredTable& table, const wire::Scan& scan, const SampleBudget& budget,
          std::size_t regions)
      : table_(table),
        scan_(scan),
        budget_(budget),
        most_unread_(std::clamp(4 * regions, budget.stretches, 4 * budget.stretches)),
        page_rows_(budget.page_rows) {}

  TableSample Run(const std::vector<Region>& regions) {
    Round(regions.size(), [&](std::uint32_t i) { return ReadEnds(regions[i], i); });
    for (int round = 0; round < kMaxRounds && !unread_.empty(); ++round) {
      if (unread_.size() > most_unread_) DropSomeUnread();
      page_rows_ = PageRows();
      Round(unread_.size(), [this](std::uint32_t i) { return Halve(unread_[i]); });
    }
    sample_.whole = sample_.whole && unread_.empty();
    std::ranges::sort(sample_.rows, {}, &SampledRow::key);
    return std::move(sample_);
  }

 private:
  void Round(std::size_t count, const std::function<Probe(std::uint32_t)>& read) {
    std::vector<Probe> probes(count);
    InParallel(count, table_.settings().connections, [&](std::size_t i, const auto&) {
      probes[i] = read(static_cast<std::uint32_t>(i));
    });
    unread_.clear();
    for (Probe& probe : probes) {
      for (SampledRow& row : probe.rows) row.probe = probes_;
      ++probes_;
      std::ranges::move(probe.rows, std::back_inserter(sample_.rows));
      std::ranges::move(probe.unread, std::back_inserter(unread_));
    }
  }

  /// Pages are large for as long as the whole table may yet be read.
  std::size_t PageRows() const {
    if (!sample_.whole) return budget_.page_rows;
    const std::size_t rows = budget_.cells * sample_.rows.size() / cells_;
    return std::clamp(rows / (2 * unread_.size()), budget_.page_rows, kLargestPage);
  }

  Probe ReadEnds(const Region& region, std::uint32_t index) {
    const RowRange keys = RowRange::FromScanBounds(region.start, region.stop, /*reversed=*/false);
    const UnreadRange whole{.low = {}, .high = {}, .region = index};
    Probe probe;
    const std::optional<Edge> low = Read(keys, /*reversed=*/false, whole, probe);
    if (!low) return probe;
    const RowRange rest = keys.Intersect(RowRange::Above(low->key));
    if (const auto high = Read(rest, /*reversed=*/true, whole, probe)) {
      probe.unread.push_back({*low, *high, 1, index});
    }
    return probe;
  }

  Probe Halve(const UnreadRange& unread_range) {
    const std::string cut = Between(unread_range.low.key, unread_range.high.key);
    const RowRange below = RowRange::Above(unread_range.low.key).Intersect(RowRange::Below(cut));
    const RowRange above = RowRange::HalfOpen(cut, unread_range.high.key);
    Probe probe;
    if (const auto edge = Read(below, /*reversed=*/true, unread_range, probe)) {
      probe.unread.push_back({unread_range.low, *edge, unread_range.weight, unread_range.region});
    }
    if (const auto edge = Read(above, /*reversed=*/false, unread_range, probe)) {
      probe.unread.push_back({*edge, unread_range.high, unread_range.weight, unread_range.region});
    }
    return probe;
  }

  /// Adds a page of `keys` to the probe. Returns its last row, unless no more follow.
  std::optional<Edge> Read(const RowRange& keys, bool reversed, const UnreadRange& unread_range,
                           Probe& probe) {
    RangePager pager(keys, reversed);
    wire::Scan scan = scan_;
    scan.__set_filter(kTimestampsOnly);
    scan.__set_reversed(reversed);
    const Rows rows =
        ReadStoredRows(table_, pager, scan, page_rows_, After(table_.settings().timeout));
    for (const Row& row : rows) {
      const Timestamp written = std::ranges::max(row.cells(), {}, &Cell::timestamp).timestamp;
      probe.rows.push_back(
          {std::string(row.key()), written, unread_range.weight, unread_range.region});
      cells_ += row.cells().size();
    }
    if (pager.done()) return std::nullopt;
    return Edge{probe.rows.back().key, probe.rows.back().written};
  }

  /// Keeps the newest quarter, and draws from the others in proportion to their weights, at even
  /// steps along the keys so that no part of the table is passed over.
  void DropSomeUnread() {
    sample_.whole = false;
    const std::size_t certain = most_unread_ / 4;
    std::ranges::sort(unread_, std::greater(), &UnreadRange::newest);
    const std::span<UnreadRange> others = std::span(unread_).subspan(certain);
    std::ranges::sort(
        others, {}, [](const UnreadRange& unread_range) -> auto& { return unread_range.low.key; });

    double total = 0;
    for (const UnreadRange& unread_range : others) total += unread_range.weight;
    const double step = total / static_cast<double>(most_unread_ - certain);
    double along = std::uniform_real_distribution<>(0, step)(random_);
    for (UnreadRange& unread_range : others) {
      if (unread_range.weight >= step) continue;
      along += unread_range.weight;
      unread_range.weight = along >= step ? step : 0;
      along -= unread_range.weight;
    }
    std::erase_if(unread_,
                  [](const UnreadRange& unread_range) { return unread_range.weight == 0; });
  }

  const StoredTable& table_;
  const wire::Scan& scan_;
  const SampleBudget budget_;
  const std::size_t most_unread_;
  std::size_t page_rows_;
  std::atomic<std::size_t> cells_ = 0;
  std::uint32_t probes_ = 0;
  std::vector<UnreadRange> unread_;
  TableSample sample_;
  SeededRandom random_;
};

/// Compares each row of the lower half with the row at the same position in the upper half.
void CompareHalves(std::span<const SampledRow> rows, Trend& trend) {
  const std::size_t half = rows.size() / 2;
  for (std::size_t i = 0; i < half; ++i) trend.Add(rows[i].written <=> rows[half + i].written);
}

}  // namespace

TableSample SampleTable(const StoredTable& table, const wire::Scan& scan,
                        const std::vector<Region>& regions, const SampleBudget& budget) {
  return Sampler(table, scan, budget, regions.size()).Run(regions);
}

std::uint64_t RoundedRows(double weight, bool exact) {
  const double unit = exact || weight < 100 ? 1 : std::pow(10, std::floor(std::log10(weight)) - 1);
  return std::llround(std::round(weight / unit) * unit);
}

bool WrittenInKeyOrder(const TableSample& sample) {
  Trend across;
  CompareHalves(sample.rows, across);
  Trend within;
  for (auto first = sample.rows.begin(); first != sample.rows.end();) {
    const auto last = std::ranges::upper_bound(sample.rows, first->region, {}, &SampledRow::region);
    CompareHalves({first, last}, within);
    first = last;
  }
  return across.steady() && within.steady();
}

}  // namespace hbase_client::internal::tools
