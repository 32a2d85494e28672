#pragma once

#include <atomic>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "writer/batch_writer.h"

namespace hbase_client::internal {

/// Appends the puts that write `cells` under `key` with their own timestamps, which makes them safe
/// to resend. That is one put, unless the cells are too large for one batch.
void AppendPuts(std::string_view key, std::span<const Cell> cells, std::vector<wire::Put>& puts);
/// The same with one timestamp in each put, as Thrift1 and random salt need. The oldest come first.
void AppendPutsByTimestamp(std::string_view key, std::span<const Cell> cells,
                           std::vector<wire::Put>& puts);

/// Writes whole rows with their own timestamps, as copies and moves do. Thread-safe.
class RowWriter {
 public:
  struct Options {
    WriterOptions batches{};
    /// Rows a second; 0 for no limit.
    std::uint64_t rate = 0;
    /// The fence family that every write must include; empty for none. See kFencePrefix.
    std::string fence{};
  };

  RowWriter(const std::shared_ptr<WriteTarget>& target, Clock::duration timeout, Options options);

  /// Applies the deletes, and then writes the cells. Each call counts as one row toward the rate.
  void Write(std::string_view key, std::span<const Cell> cells,
             std::vector<wire::Delete> deletes = {});
  /// Waits until HBase has confirmed everything, or throws BatchError.
  void Close() { batches_.Close(); }

 private:
  void Throttle();
  template <typename Request>
  void Add(std::string_view key, Request write);

  const Options options_;
  const bool one_timestamp_a_put_;
  /// When the next row is due, under the rate.
  std::atomic<Clock::time_point> due_ = Clock::now();
  BatchWriter batches_;
};

}  // namespace hbase_client::internal
