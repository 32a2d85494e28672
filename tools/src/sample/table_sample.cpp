#include "sample/table_sample.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <random>
#include <span>

#include "base/parallel.h"
#include "sample/trend.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

/// Values are never read, and of a very wide row only the first columns' timestamps.
constexpr const char* kTimestampsOnly = "ColumnPaginationFilter(64, 0) AND KeyOnlyFilter()";
constexpr std::size_t kLargestPage = 4000;
/// Even keys need about 25 rounds for a billion rows in one region.
constexpr int kMostRounds = 64;

/// A row at the edge of what has been read.
struct Edge {
  std::string key;
  Timestamp written = 0;
};

/// The unread keys between two rows of one region.
struct Stretch {
  Edge low;
  Edge high;
  double weight = 1;
  std::uint32_t region = 0;

  Timestamp newest() const { return std::max(low.written, high.written); }
};

/// What two pages gave.
struct Probe {
  std::vector<SampledRow> rows;
  std::vector<Stretch> unread;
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
  Sampler(const StoredReader& reader, const SampleBudget& budget, std::size_t regions)
      : reader_(reader),
        budget_(budget),
        most_stretches_(std::clamp(4 * regions, budget.stretches, 4 * budget.stretches)),
        page_rows_(budget.page_rows) {}

  TableSample Run(const std::vector<Region>& regions) {
    Round(regions.size(), [&](std::uint32_t i) { return ReadEnds(regions[i], i); });
    for (int round = 0; round < kMostRounds && !stretches_.empty(); ++round) {
      if (stretches_.size() > most_stretches_) Thin();
      page_rows_ = PageRows();
      Round(stretches_.size(), [this](std::uint32_t i) { return Halve(stretches_[i]); });
    }
    sample_.whole = sample_.whole && stretches_.empty();
    std::ranges::sort(sample_.rows, {}, &SampledRow::key);
    return std::move(sample_);
  }

 private:
  void Round(std::size_t count, const std::function<Probe(std::uint32_t)>& read) {
    std::vector<Probe> probes(count);
    InParallel(count, reader_.table()->settings().connections, [&](std::size_t i, const auto&) {
      probes[i] = read(static_cast<std::uint32_t>(i));
    });
    stretches_.clear();
    for (Probe& probe : probes) {
      for (SampledRow& row : probe.rows) row.probe = probes_;
      ++probes_;
      std::ranges::move(probe.rows, std::back_inserter(sample_.rows));
      std::ranges::move(probe.unread, std::back_inserter(stretches_));
    }
  }

  /// Pages are large for as long as the whole table may yet be read.
  std::size_t PageRows() const {
    if (!sample_.whole) return budget_.page_rows;
    const std::size_t rows = budget_.cells * sample_.rows.size() / cells_;
    return std::clamp(rows / (2 * stretches_.size()), budget_.page_rows, kLargestPage);
  }

  Probe ReadEnds(const Region& region, std::uint32_t index) {
    const RowRange keys = RowRange::FromScanBounds(region.start, region.stop, /*reversed=*/false);
    const Stretch whole{.low = {}, .high = {}, .region = index};
    Probe probe;
    const std::optional<Edge> low = Read(keys, /*reversed=*/false, whole, probe);
    if (!low) return probe;
    const RowRange rest = keys.Intersect(RowRange::Above(low->key));
    if (const auto high = Read(rest, /*reversed=*/true, whole, probe)) {
      probe.unread.push_back({*low, *high, 1, index});
    }
    return probe;
  }

  Probe Halve(const Stretch& stretch) {
    const std::string cut = Between(stretch.low.key, stretch.high.key);
    const RowRange below = RowRange::Above(stretch.low.key).Intersect(RowRange::Below(cut));
    const RowRange above = RowRange::HalfOpen(cut, stretch.high.key);
    Probe probe;
    if (const auto edge = Read(below, /*reversed=*/true, stretch, probe)) {
      probe.unread.push_back({stretch.low, *edge, stretch.weight, stretch.region});
    }
    if (const auto edge = Read(above, /*reversed=*/false, stretch, probe)) {
      probe.unread.push_back({*edge, stretch.high, stretch.weight, stretch.region});
    }
    return probe;
  }

  /// Adds a page of `keys` to the probe. Returns its last row, unless no more follow.
  std::optional<Edge> Read(const RowRange& keys, bool reversed, const Stretch& stretch,
                           Probe& probe) {
    RangePager pager(keys, reversed);
    wire::Scan scan = reader_.scan();
    scan.__set_filter(kTimestampsOnly);
    scan.__set_reversed(reversed);
    Rows rows;
    while (rows.empty() && !pager.done()) rows = reader_.Read(scan, pager, page_rows_);
    for (const Row& row : rows) {
      const Timestamp written = std::ranges::max(row.cells(), {}, &Cell::timestamp).timestamp;
      probe.rows.push_back({std::string(row.key()), written, stretch.weight, stretch.region});
      cells_ += row.cells().size();
    }
    if (pager.done()) return std::nullopt;
    return Edge{probe.rows.back().key, probe.rows.back().written};
  }

  /// Keeps the newest quarter, and draws from the others in proportion to their weights, at even
  /// steps along the keys so that no part of the table is passed over.
  void Thin() {
    sample_.whole = false;
    const std::size_t certain = most_stretches_ / 4;
    std::ranges::sort(stretches_, std::greater(), &Stretch::newest);
    const std::span<Stretch> others = std::span(stretches_).subspan(certain);
    std::ranges::sort(others, {}, [](const Stretch& stretch) -> auto& { return stretch.low.key; });

    double total = 0;
    for (const Stretch& stretch : others) total += stretch.weight;
    const double step = total / static_cast<double>(most_stretches_ - certain);
    double along = std::uniform_real_distribution<>(0, step)(random_);
    for (Stretch& stretch : others) {
      if (stretch.weight >= step) continue;
      along += stretch.weight;
      stretch.weight = along >= step ? step : 0;
      along -= stretch.weight;
    }
    std::erase_if(stretches_, [](const Stretch& stretch) { return stretch.weight == 0; });
  }

  const StoredReader& reader_;
  const SampleBudget budget_;
  const std::size_t most_stretches_;
  std::size_t page_rows_;
  std::atomic<std::size_t> cells_ = 0;
  std::uint32_t probes_ = 0;
  std::vector<Stretch> stretches_;
  TableSample sample_;
  Dice random_;
};

/// Compares each row of the lower half with its like in the upper half.
void CompareHalves(std::span<const SampledRow> rows, Trend& trend) {
  const std::size_t half = rows.size() / 2;
  for (std::size_t i = 0; i < half; ++i) trend.Add(rows[i].written <=> rows[half + i].written);
}

}  // namespace

TableSample SampleTable(const StoredReader& reader, const std::vector<Region>& regions,
                        const SampleBudget& budget) {
  return Sampler(reader, budget, regions.size()).Run(regions);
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
