#include "batching/bucket_meter.h"

#include <algorithm>

namespace hbase_client::internal {

void BucketMeter::Record(BucketTally tally, std::uint64_t Bucket::* counter) {
  const Clock::duration elapsed = Clock::now() - tally.start_;
  std::ranges::sort(tally.runs_);
  const std::scoped_lock lock(mutex_);
  const Bucket* previous = nullptr;
  for (const auto& [number, rows] : tally.runs_) {
    Bucket& bucket = buckets_[number];
    bucket.*counter += rows;
    if (&bucket != previous) bucket.latency.Record(elapsed);
    previous = &bucket;
  }
}

void BucketMeter::AppendStats(const std::string& table, std::vector<BucketStats>& stats) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [number, bucket] : buckets_) {
    stats.push_back({.table = table,
                     .bucket = number,
                     .rows_read = bucket.rows_read,
                     .rows_written = bucket.rows_written,
                     .latency = bucket.latency.Summary()});
  }
}

}  // namespace hbase_client::internal
