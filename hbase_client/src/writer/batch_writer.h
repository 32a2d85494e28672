#pragma once

#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include <hbase_client/writer.h>
#include "writer/batch_sender.h"

namespace hbase_client::internal {

/// The implementation of Writer, which takes Thrift requests.
///
/// Writes are sorted into queues called lanes, and a lane has one batch in flight at a time. A
/// key's lane never changes, which keeps its writes in order. Lanes follow the buckets, because a
/// batch for one region costs HBase a third less than a mixed one. Only small batches, such as a
/// flush produces, share a call. Repeated writes to a key wait in their batch until it is full, and
/// are then sent after it in as few further batches as possible.
///
/// Writes to a directory's frozen zone are held in their lane while other writes are sent. They
/// return to the front of the lane as soon as the route changes, so each key's order is kept.
class BatchWriter {
 public:
  BatchWriter(std::shared_ptr<WriteTarget> table, Clock::duration timeout, WriterOptions options);
  /// Closes, and hands any failure to the options' handler, if they have one.
  ~BatchWriter();
  BatchWriter(const BatchWriter&) = delete;
  BatchWriter& operator=(const BatchWriter&) = delete;

  const std::string& table_name() const { return table_->stored()->name(); }
  const ForkGuard& fork_guard() const { return table_->stored()->fork_guard(); }
  std::uint64_t applied() const { return sender_.applied(); }

  /// Takes an rvalue wire::Put, wire::Delete or wire::RowMutations.
  template <typename Write>
  void Add(Write&& write);
  void Flush();
  void Close();

 private:
  struct Queued {
    std::uint64_t number;
    Batch batch;
  };

  struct Lane {
    Batch open;
    std::deque<Queued> queued;
    /// Older than all of `queued`, and all frozen under `held_under`.
    std::deque<Queued> held;
    std::shared_ptr<const Route> held_under;
    /// In `ready_`, or being sent.
    bool scheduled = false;
  };

  template <typename Write>
  void Verify(std::unique_lock<std::mutex>& lock, const Write& write);
  Lane& LaneOf(std::string_view key, std::size_t key_hash);
  void WaitForMemory(std::unique_lock<std::mutex>& lock, std::size_t memory);
  void WaitForBatch(std::unique_lock<std::mutex>& lock, Deadline frozen_deadline);
  void Enqueue(Lane& lane);
  void EnqueueLargest();
  void Schedule(Lane& lane);
  void StartSender();
  void SendNext();
  std::vector<Lane*> TakeReady();
  void SendFrom(std::unique_lock<std::mutex>& lock, const std::vector<Lane*>& lanes);
  void FlushFor(ThreadId thread);
  void ReleaseHeld(Lane& lane);
  void GiveUpHeld();

  const std::shared_ptr<WriteTarget> table_;
  const Clock::duration timeout_;
  const WriterOptions options_;
  /// Its buckets choose the lanes. It is `none` if the key's hash chooses them instead.
  const keycodec::Codec lane_codec_;
  BatchSender sender_;

  std::mutex mutex_;
  std::condition_variable batch_ended_;
  std::shared_ptr<const Route> route_;
  std::vector<Lane> lanes_;
  std::deque<Lane*> ready_;
  std::size_t senders_ = 0;
  /// A sender task has been posted but has not yet taken its lanes, so `ready_` is not empty.
  bool sender_starting_ = false;
  /// The numbers of the queued batches that have not ended.
  std::set<std::uint64_t> pending_;
  std::uint64_t next_number_ = 0;
  std::size_t open_memory_ = 0;
  std::size_t queued_memory_ = 0;
  std::size_t held_memory_ = 0;
  /// When the lanes with held writes should next look at the map.
  Clock::time_point next_poll_;
  bool closed_ = false;
};

}  // namespace hbase_client::internal
