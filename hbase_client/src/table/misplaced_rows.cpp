#include "table/misplaced_rows.h"

#include <algorithm>
#include <vector>

#include "base/big_endian.h"
#include "directory/map_store.h"
#include "scan/open_scan.h"
#include "scan/range_reader.h"

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using keycodec::RowRange;

/// Where a shard's rows may be, with those that moves have yet to use or to delete. The margin is
/// for the moves that begin after the route was read.
RowRange GenerationsOf(const StoredMap& map, std::uint32_t shard) {
  constexpr std::uint32_t kMargin = 1 << 16;
  return RowRange::HalfOpen(DirectoryMap::StoredPrefix(shard, 1),
                            DirectoryMap::StoredPrefix(shard, map.last_generation + kMargin));
}

std::vector<RowRange> GapsBetween(std::vector<RowRange> buckets) {
  std::ranges::sort(buckets, {}, &RowRange::start);
  std::vector<RowRange> gaps;
  // No key is below this one.
  std::optional<std::string> start = std::string(1, '\0');
  for (const RowRange& bucket : buckets) {
    if (*start < bucket.start()) gaps.push_back(RowRange::HalfOpen(*start, bucket.start()));
    start = bucket.stop();
  }
  if (start) gaps.push_back(RowRange::AtLeast(*start));
  return gaps;
}

std::vector<RowRange> GapsOfRoute(const Route& route) {
  if (route.map) return GapsOf(route.map->stored());
  std::vector<RowRange> buckets;
  for (const auto& range : route.codec().Plan(RowRange::All()).ranges)
    buckets.push_back(range.keys);
  return GapsBetween(std::move(buckets));
}

bool IsOpenEnded(const RowRange& range, bool reversed) {
  return !range.empty() && (reversed ? range.start().empty() : !range.stop());
}

class GapCheckingCursor final : public Cursor {
 public:
  GapCheckingCursor(std::unique_ptr<Cursor> rows, std::shared_ptr<StoredTable> table,
                    CurrentRoute current, ScanRequest request)
      : rows_(std::move(rows)),
        table_(std::move(table)),
        current_(std::move(current)),
        request_(std::move(request)) {}

  const Row* Next() override {
    if (const Row* row = rows_->Next()) {
      ++request_.rows_given;
      return row;
    }
    if (!std::exchange(checked_, true)) CheckIfAtEnd();
    return nullptr;
  }

 private:
  void CheckIfAtEnd() const {
    const std::shared_ptr<const Route> route = current_();
    if (request_.rows_given >= LimitOf(route->codec(), request_).value_or(SIZE_MAX) ||
        !IsOpenEnded(RangeOf(route->codec(), request_), request_.scan.reversed)) {
      return;
    }
    CheckGaps(table_, *route, request_.scan, request_.page_timeout);
  }

  const std::unique_ptr<Cursor> rows_;
  const std::shared_ptr<StoredTable> table_;
  const CurrentRoute current_;
  ScanRequest request_;
  bool checked_ = false;
};

}  // namespace

std::vector<RowRange> GapsOf(const StoredMap& map) {
  std::vector<RowRange> shards;
  for (std::uint32_t shard = 1; shard <= map.shards; ++shard)
    shards.push_back(GenerationsOf(map, shard));
  return GapsBetween(std::move(shards));
}

bool IsMisplaced(const Route& route, std::string_view stored) {
  return !route.codec().Fits(stored) && (!route.map || IsMisplaced(route.map->stored(), stored));
}

bool IsMisplaced(const StoredMap& map, std::string_view stored) {
  if (stored.size() <= DirectoryMap::kStoredPrefixSize) return !MapStore::HoldsMap(stored);
  const std::uint32_t shard = FromBigEndian<std::uint16_t>(stored);
  return shard == 0 || shard > map.shards || !GenerationsOf(map, shard).Contains(stored);
}

void CheckGaps(const std::shared_ptr<StoredTable>& table, const Route& route,
               const wire::Scan& selection, Clock::duration timeout) {
  ScanRequest request{.unordered = true, .keys_only = true, .page_timeout = timeout};
  if (!selection.columns.empty()) request.scan.__set_columns(selection.columns);
  if (selection.__isset.authorizations) request.scan.__set_authorizations(selection.authorizations);
  const std::unique_ptr<Cursor> rows =
      OpenStoredScan(table, GapsOfRoute(route), std::move(request));
  while (const Row* row = rows->Next()) {
    if (IsMisplaced(route, row->key())) FailAsMisplaced(route.codec(), row->key());
  }
}

std::unique_ptr<Cursor> WithGapCheck(std::unique_ptr<Cursor> rows,
                                     std::shared_ptr<StoredTable> table,
                                     const keycodec::Codec& codec, CurrentRoute current,
                                     ScanRequest request) {
  if (codec.prefix_size() == 0 || !IsOpenEnded(request.range, request.scan.reversed)) return rows;
  return std::make_unique<GapCheckingCursor>(std::move(rows), std::move(table), std::move(current),
                                             std::move(request));
}

}  // namespace hbase_client::internal
