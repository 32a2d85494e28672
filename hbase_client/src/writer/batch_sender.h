#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "table/live_table.h"
#include "writer/batch.h"
#include "writer/failure_ledger.h"

namespace hbase_client::internal {

/// Sends a Writer's batches, and accounts for every mutation in them. Safe to share between
/// threads.
class BatchSender {
 public:
  BatchSender(std::shared_ptr<WriteTarget> table, Clock::duration timeout, bool client_timestamps)
      : table_(std::move(table)), timeout_(timeout), client_timestamps_(client_timestamps) {}

  /// The current route of a directory table, whose zones may be frozen; otherwise null.
  std::shared_ptr<const Route> DirectoryRoute() const;

  /// Each mutation ends up in applied() or in the ledger, or is returned unsent because a zone has
  /// just been frozen.
  Batch Send(Batch& batch) noexcept;
  /// Records as failed the writes that have waited a full timeout for a zone's move.
  void GiveUpFrozen(Batch& batch);

  std::uint64_t applied() const { return applied_; }
  /// Whether failures must be reported now: there are too many to keep, or a batch has used up its
  /// timeout. Nothing more is sent until the report, so a dead cluster costs only one timeout.
  bool stopped() const { return stopped_; }
  /// Calls FailureLedger::Report, and clears stopped().
  void Report(ThreadId thread);

 private:
  void SendPacked(Batch& batch, Batch& unsent);
  template <typename Write>
  void SendAll(std::vector<Write>& writes, const Batch& batch, Batch& unsent);
  template <typename Write>
  void RefuseBlocked(std::vector<Write>& writes, const Batch& batch);
  void Record(std::vector<std::string> keys, ErrorDetails cause, const ThreadIds& threads);

  const std::shared_ptr<WriteTarget> table_;
  const Clock::duration timeout_;
  const bool client_timestamps_;
  FailureLedger ledger_;
  std::mutex spare_mutex_;
  /// Reusable vectors for unpacking puts: at most one for each batch in flight.
  std::vector<std::vector<wire::Put>> spare_lists_;
  std::atomic<std::uint64_t> applied_ = 0;
  std::atomic<bool> stopped_ = false;
};

}  // namespace hbase_client::internal
