#include <algorithm>

#include "check/diagnose.h"
#include "directory/map_store.h"
#include "scan/open_scan.h"
#include "table/misplaced_rows.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::uint64_t kRowsBetweenReports = 1024;

std::optional<StoredMap> MapIfDirectory(const Survey& survey) try {
  if (!survey.codec || survey.codec->kind() != keycodec::Codec::Kind::kDirectory) {
    return std::nullopt;
  }
  const std::shared_ptr<StoredTable>& table = survey.table;
  return MapStore(table, *survey.codec).Read(After(table->settings().timeout));
} catch (const CodecMismatchError&) {
  return std::nullopt;  // A table without a readable map can still be checked.
}

class Counter {
 public:
  Counter(const Survey& survey, std::size_t most_listed)
      : regions_(survey.regions),
        codec_(survey.codec.value_or(keycodec::Codec())),
        bucket_starts_(codec_.SplitPoints()),
        map_(MapIfDirectory(survey)),
        most_listed_(most_listed) {
    if (map_ && map_->phase != MovePhase::kSettled) moving_map_ = map_->Placed();
    counts_.moving = moving_map_.has_value();
    counts_.by_region.resize(regions_.size());
    counts_.by_bucket.resize(bucket_starts_.size() + 1);
  }

  void Count(std::string_view key, double weight) {
    if (IsSpareCopy(key)) return;
    counts_.rows += weight;
    const auto next_region = std::ranges::upper_bound(regions_, key, {}, &Region::start);
    counts_.by_region[next_region - regions_.begin() - 1] += weight;
    if (Fits(key)) {
      const auto next_bucket = std::ranges::upper_bound(bucket_starts_, key);
      counts_.by_bucket[next_bucket - bucket_starts_.begin()] += weight;
    } else if (++counts_.misplaced_rows <= most_listed_) {
      counts_.misplaced.emplace_back(key);
    }
  }

  RowCounts Finish(bool exact) {
    counts_.exact = exact;
    return std::move(counts_);
  }

 private:
  bool Fits(std::string_view key) const {
    return codec_.Fits(key) && !(map_ && IsMisplaced(*map_, key));
  }

  bool IsSpareCopy(std::string_view key) const {
    if (!moving_map_ || !Fits(key)) return false;
    const auto* zone = moving_map_->Find(key.substr(codec_.prefix_size()));
    return zone == nullptr || !key.starts_with(Place{zone->shard, zone->generation}.prefix());
  }

  const std::vector<Region>& regions_;
  const keycodec::Codec codec_;
  const std::vector<std::string> bucket_starts_;
  const std::optional<StoredMap> map_;
  /// Where clients find each zone, if a move is unfinished.
  std::optional<keycodec::DirectoryMap> moving_map_;
  const std::size_t most_listed_;
  RowCounts counts_;
};

}  // namespace

RowCounts CountStoredRows(const Survey& survey, const CheckOptions& options) {
  Counter counter(survey, options.most_listed);
  if (survey.sample.whole || !options.full) {
    for (const SampledRow& row : survey.sample.rows) counter.Count(row.key, row.weight);
    return counter.Finish(survey.sample.whole);
  }
  const std::unique_ptr<Cursor> keys = OpenStoredScan(
      survey.table, {keycodec::RowRange::All()},
      {.scan = survey.scan, .keys_only = true, .page_timeout = survey.table->settings().timeout});
  for (std::uint64_t rows = 1; const Row* row = keys->Next(); ++rows) {
    counter.Count(row->key(), 1);
    if (rows % kRowsBetweenReports == 0 && options.on_progress) options.on_progress(rows);
  }
  return counter.Finish(/*exact=*/true);
}

}  // namespace hbase_client::internal::tools
