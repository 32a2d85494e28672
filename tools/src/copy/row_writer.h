#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include <hbase_client/copy.h>
#include "copy/whole_rows.h"
#include "writer/batch_writer.h"

namespace hbase_client::internal::tools {

/// Writes whole rows to a copy's target, at the copy's rate.
class RowWriter {
 public:
  /// One thread's way into the writer.
  class Feed {
   public:
    explicit Feed(RowWriter& writer) : writer_(writer) {}

    /// Each call counts as one row toward the rate.
    void Write(std::string_view key, std::span<const Cell> cells,
               std::vector<wire::Delete> deletes = {});
    /// Hands on what is held back. It must follow the last Write.
    void Finish();

   private:
    void HoldBack(std::size_t round, wire::Put put);

    RowWriter& writer_;
    std::vector<wire::Put> puts_;
    /// A batch takes a key once, so a row's second put would end it. Instead, the second puts of
    /// many rows go together, then their third, and so on.
    std::vector<std::vector<wire::Put>> rounds_;
    std::size_t held_bytes_ = 0;
    std::size_t held_rows_ = 0;
  };

  /// Each write names `fence`, unless that is empty.
  RowWriter(const WholeRows& target, std::string fence, const CopyOptions& options);

  /// Waits until HBase has confirmed everything, or throws BatchError.
  void Close() { batches_.Close(); }

 private:
  void AwaitTurn();
  template <typename Write>
  void Add(Write write);

  /// Neither random salt nor Thrift1 takes several timestamps in a put.
  const bool one_timestamp_a_put_;
  const std::string fence_;
  const std::uint64_t rate_;
  /// When the next row is due, under `rate_`.
  std::atomic<Clock::time_point> due_ = Clock::now();
  BatchWriter batches_;
};

}  // namespace hbase_client::internal::tools
