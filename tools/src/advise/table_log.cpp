#include "advise/table_log.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "advise/field_values.h"
#include "advise/key_fields.h"
#include "advise/replay.h"
#include "sample/recent_writes.h"
#include "sample/trend.h"

namespace hbase_client::internal::tools {
namespace {

/// Above this many rows per timestamp, timestamps show a writer's batches, not its write order.
constexpr std::size_t kLargestBatch = 100;

double TotalWeight(const TableSample& sample) {
  double total = 0;
  for (const SampledRow& row : sample.rows) total += row.weight;
  return total;
}

/// Resamples the rows so that each represents about the same number of table rows, and shuffles
/// them. No row is taken twice, since that would look like a hot key.
std::vector<const SampledRow*> EvenRows(const TableSample& sample) {
  const std::size_t wanted =
      std::min(sample.rows.size() / (sample.whole ? 1 : 8), kMaxKeysReplayed);
  std::uniform_real_distribution<> weights(0,
                                           TotalWeight(sample) / static_cast<double>(wanted + 1));
  SeededRandom random;
  std::vector<const SampledRow*> rows;
  for (const SampledRow& row : sample.rows) {
    if (weights(random) < row.weight) rows.push_back(&row);
  }
  std::ranges::shuffle(rows, random);
  return rows;
}

bool HasFineTimestamps(const TableSample& sample) {
  std::unordered_set<Timestamp> stamps;
  for (const SampledRow& row : sample.rows) stamps.insert(row.written);
  const std::size_t rows = sample.rows.size();
  return stamps.size() >=
         std::clamp(rows / 2, std::size_t{2}, std::max(rows / kLargestBatch, 2 * kLargestBatch));
}

/// Groups the rows into loads, split at gaps of `pause`, oldest first. Each load keeps its order.
void SortByLoad(std::vector<const SampledRow*>& rows, Timestamp pause) {
  std::vector<Timestamp> stamps(rows.size());
  std::ranges::transform(rows, stamps.begin(), &SampledRow::written);
  std::ranges::sort(stamps);
  std::vector<Timestamp> starts;
  for (std::size_t i = 1; i < stamps.size(); ++i) {
    if (stamps[i] - stamps[i - 1] >= pause) starts.push_back(stamps[i]);
  }
  std::vector<std::vector<const SampledRow*>> loads(starts.size() + 1);
  for (const SampledRow* row : rows) {
    loads[std::ranges::upper_bound(starts, row->written) - starts.begin()].push_back(row);
  }
  auto next = rows.begin();
  for (const auto& load : loads) next = std::ranges::copy(load, next).out;
}

template <typename T>
std::vector<T> Permuted(std::vector<T> items, const std::vector<std::size_t>& order) {
  std::vector<T> permuted;
  permuted.reserve(items.size());
  for (const std::size_t i : order) permuted.push_back(std::move(items[i]));
  return permuted;
}

/// Sorts the log by the first field that looks like a time, or else like a counter.
bool SortBySequenceField(TableLog& table) {
  const std::vector<std::string>& keys = table.log.keys;
  const KeyFields fields = SplitKeys(keys);
  auto clock = std::ranges::find_if(fields.columns, LooksLikeTime, &Column::values);
  const bool is_time = clock != fields.columns.end();
  if (!is_time) clock = std::ranges::find_if(fields.columns, LooksLikeCounter, &Column::values);
  if (clock == fields.columns.end()) return false;

  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    const Values& values = clock->values;
    return std::is_lt(is_time ? values[a] <=> values[b] : AsNumbers(values[a], values[b]));
  });
  table.log.keys = Permuted(std::move(table.log.keys), order);
  table.rows = Permuted(std::move(table.rows), order);
  table.log.times.clear();
  return true;
}

HeatMap DrawRows(const Survey& survey, const std::vector<const SampledRow*>& rows, bool timed) {
  ServerAssignment assignment{.servers = survey.servers.size()};
  std::vector<std::string> keys;
  std::vector<Timestamp> times;
  for (const SampledRow* row : rows) {
    assignment.server_of_write.push_back(survey.ServerOf(row->region));
    keys.push_back(row->key);
    if (timed) times.push_back(row->written);
  }
  HeatMap map = Draw(survey.codec.value_or(keycodec::Codec()), keys, times, assignment);
  if (!survey.codec) map.codec = "unknown";
  return map;
}

}  // namespace

TableLog LogOfTable(const Survey& survey) {
  const keycodec::Codec codec = survey.codec.value_or(keycodec::Codec());
  const bool fine = HasFineTimestamps(survey.sample);
  const bool timed = fine || (codec.prefix_size() == 0 && WrittenInKeyOrder(survey.sample));
  std::vector<const SampledRow*> rows = EvenRows(survey.sample);
  if (timed) {
    std::ranges::sort(rows, {}, &SampledRow::written);
  } else {
    SortByLoad(rows, ShortestPause(codec.prefix_size() == 0));
  }

  TableLog table;
  WriteLog& log = table.log;
  log.total = RoundedRows(TotalWeight(survey.sample), survey.sample.whole);
  if (!survey.sample.whole) {
    log.notes.emplace_back(
        "The table was sampled, in runs of adjacent rows, so the shares are rough.");
  }
  for (const SampledRow& row : survey.sample.rows) {
    if (const auto key = codec.TryDecode(row.key)) log.extremes.Add(*key);
  }
  for (const SampledRow* row : rows) {
    std::optional<std::string> key = codec.TryDecode(row->key);
    if (!key) continue;
    log.keys.push_back(*std::move(key));
    table.rows.push_back(row);
    if (timed) log.times.push_back(row->written);
  }
  if (fine || log.keys.size() < kMinKeys) return table;

  const std::string batches =
      "The rows were written in a few large batches, whose timestamps don't give their order";
  if (SortBySequenceField(table)) {
    log.notes.push_back(batches +
                        "; they are replayed in the order of the time or counter in their keys.");
  } else if (!timed) {
    table.shuffled = true;
    log.notes.push_back(
        batches +
        "; those between two pauses are replayed in random order. A file of keys in write order "
        "would tell more.");
  }
  return table;
}

HeatMap DrawAsStored(const Survey& survey, const TableLog& table) {
  return DrawRows(survey, table.rows, !table.log.times.empty());
}

HeatMap DrawAsStored(const Survey& survey) {
  std::vector<const SampledRow*> rows = EvenRows(survey.sample);
  std::ranges::sort(rows, {}, &SampledRow::written);
  return DrawRows(survey, rows, /*timed=*/true);
}

}  // namespace hbase_client::internal::tools
