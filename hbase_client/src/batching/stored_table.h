#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backend/backend.h"
#include "base/executor.h"
#include "base/fork_guard.h"
#include "base/settings.h"
#include "batching/bucket_meter.h"

namespace hbase_client::internal {

template <typename Request>
class Coalescer;
class PutSplitter;

/// One table in stored keys, with all that a client's handles on it share. Safe to share between
/// threads. Background tasks may own it, since it does not own the executor.
class StoredTable {
 public:
  /// Batches are split (see PutSplitter) only if the back end is remote.
  StoredTable(std::string name, std::shared_ptr<Backend> backend, Executor& executor,
              const Settings& settings);
  ~StoredTable();

  const std::string& name() const { return name_; }
  Backend& backend() const { return *backend_; }
  Executor& executor() const { return executor_; }
  const Settings& settings() const { return settings_; }
  const ForkGuard& fork_guard() const { return fork_guard_; }
  BucketMeter& meter() { return meter_; }

  /// Like Backend::Get and Backend::Put, but a single row may be batched with other threads' rows,
  /// and a large batch of puts may be split into parallel calls.
  Rows Get(std::vector<wire::Get> gets, Deadline deadline);
  void Put(std::vector<wire::Put>&& puts, const WriteContext& context);

  /// The memory that a row took in the latest scan; 0 before the first.
  std::size_t typical_row_bytes() const { return typical_row_bytes_; }
  void set_typical_row_bytes(std::size_t bytes) { typical_row_bytes_ = bytes; }

  /// Rises whenever there is reason to think that the table's descriptor or state has changed.
  std::uint64_t schema_epoch() const;
  void ExpireSchema() { ++schema_epoch_; }
  /// ExpireSchema for every table that is not remote. Only this process can change such a table, so
  /// it can notify the clients directly instead of waiting for their leases to end.
  static void ExpireLocalSchemas();

 private:
  const ForkGuard fork_guard_;
  const std::string name_;
  const bool remote_;
  const std::shared_ptr<Backend> backend_;
  Executor& executor_;
  const Settings settings_;
  const std::unique_ptr<Coalescer<wire::Get>> gets_;
  /// Kept apart, since a batch can be resent only if all its puts have timestamps.
  const std::unique_ptr<Coalescer<wire::Put>> unstamped_puts_;
  const std::unique_ptr<Coalescer<wire::Put>> stamped_puts_;
  const std::shared_ptr<PutSplitter> splitter_;
  BucketMeter meter_;
  std::atomic<std::size_t> typical_row_bytes_ = 0;
  std::atomic<std::uint64_t> schema_epoch_ = 0;
};

}  // namespace hbase_client::internal
