#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <hbase_client/stats.h>
#include "base/latency.h"

namespace hbase_client::internal {

/// The rows of one call, by bucket. The call's time counts from when the tally was made.
class BucketTally {
 public:
  void Count(std::uint32_t bucket, std::uint64_t rows = 1) {
    std::uint32_t& run = latest_runs_[bucket % latest_runs_.size()];
    if (run >= runs_.size() || runs_[run].first != bucket) {
      run = static_cast<std::uint32_t>(runs_.size());
      runs_.emplace_back(bucket, 0);
    }
    runs_[run].second += rows;
  }

 private:
  friend class BucketMeter;
  Clock::time_point start_ = Clock::now();
  /// Pairs of bucket and row count. A bucket repeats only if it shares a slot in `latest_runs_`.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> runs_;
  std::array<std::uint32_t, 64> latest_runs_{};
};

/// One table's counters for each bucket. Safe to share between threads.
class BucketMeter {
 public:
  void RecordRead(BucketTally tally) { Record(std::move(tally), &Bucket::rows_read); }
  void RecordWrite(BucketTally tally) { Record(std::move(tally), &Bucket::rows_written); }

  void AppendStats(const std::string& table, std::vector<BucketStats>& stats) const;

 private:
  struct Bucket {
    std::uint64_t rows_read = 0;
    std::uint64_t rows_written = 0;
    LatencyRecorder latency;
  };

  void Record(BucketTally tally, std::uint64_t Bucket::* counter);

  mutable std::mutex mutex_;
  std::map<std::uint32_t, Bucket> buckets_;
};

}  // namespace hbase_client::internal
