#include "writer/batch_sender.h"

#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {

std::shared_ptr<const MapRevision> BatchSender::CurrentMap() const {
  if (!table_->route()->map || stopped_) return nullptr;
  try {
    return table_->router().Acquire(After(timeout_ / 4)).route->map;
  } catch (const Error&) {
    return nullptr;  // The batch will look for the map itself, and account for the failure.
  }
}

void BatchSender::GiveUpFrozen(Batch& batch) {
  batch.Unpack();
  const ErrorDetails cause = StillFrozen(table_->name());
  Record(KeyList(batch.writes<wire::Put>()).Strings(), cause, batch.threads());
  Record(KeyList(batch.writes<wire::Delete>()).Strings(), cause, batch.threads());
  Record(KeyList(batch.writes<wire::RowMutations>()).Strings(), cause, batch.threads());
  stopped_ = true;
}

Batch BatchSender::Send(Batch& batch) noexcept {
  const ThreadIds& threads = batch.threads();
  Batch unsent;
  SendPacked(batch.packed_puts(), threads, unsent);
  SendAll(batch.writes<wire::Put>(), threads, unsent);
  SendAll(batch.writes<wire::Delete>(), threads, unsent);
  for (wire::RowMutations& mutations : batch.writes<wire::RowMutations>()) {
    std::vector<wire::RowMutations> single = One(std::move(mutations));
    SendAll(single, threads, unsent);
  }
  if (unsent.rows() != 0) unsent.AddThreads(threads);
  return unsent;
}

void BatchSender::SendPacked(PackedPuts& packed, const ThreadIds& threads, Batch& unsent) {
  std::vector<wire::Put> puts;
  std::unique_lock lock(spare_mutex_);
  if (!spare_lists_.empty()) {
    puts = std::move(spare_lists_.back());
    spare_lists_.pop_back();
  }
  lock.unlock();
  packed.UnpackInto(puts);
  SendAll(puts, threads, unsent);
  lock.lock();
  spare_lists_.push_back(std::move(puts));
}

template <typename Write>
void BatchSender::SendAll(std::vector<Write>& writes, const ThreadIds& threads, Batch& unsent) {
  if (ledger_.blocks_any()) RefuseBlocked(writes, threads);
  if (writes.empty()) return;
  const KeyList keys(writes);
  if (stopped_) {
    Record(keys.Strings(),
           {.code = ErrorCode::kBatch,
            .reason = "it was not sent, since earlier batches kept failing"},
           threads);
    return;
  }

  const std::size_t count = writes.size();
  const Deadline deadline = After(timeout_);
  try {
    const bool sent = InContext("write to", table_->name(), "", [&] {
      return table_->Apply(std::move(writes), deadline,
                           {.stamp = client_timestamps_, .unless_frozen = true});
    });
    if (sent) {
      applied_ += count;
      return;
    }
    for (Write& write : writes) {
      const WriteCost cost = CostOf(write);
      unsent.Add(std::move(write), cost);
    }
  } catch (const Error& error) {
    Record(keys.Strings(), error.details(), threads);
    if (Clock::now() > deadline - timeout_ / 4) stopped_ = true;
  } catch (const std::exception& error) {
    Record(keys.Strings(), {.code = ErrorCode::kOutcomeUnknown, .reason = error.what()}, threads);
  }
}

template <typename Write>
void BatchSender::RefuseBlocked(std::vector<Write>& writes, const ThreadIds& threads) {
  std::vector<std::string> refused;
  std::erase_if(writes, [&](const Write& write) {
    if (!ledger_.Blocks(write.row)) return false;
    refused.push_back(write.row);
    return true;
  });
  Record(std::move(refused),
         {.code = ErrorCode::kBatch,
          .reason = "it was not sent, since an earlier write to its key is unconfirmed"},
         threads);
}

void BatchSender::Record(std::vector<std::string> keys, ErrorDetails cause,
                         const ThreadIds& threads) {
  ledger_.Record(std::move(keys), std::move(cause), threads);
  if (ledger_.unreported() >= FailureLedger::kMostKeys) stopped_ = true;
}

void BatchSender::Report(ThreadId thread) {
  stopped_ = false;
  ledger_.Report(table_->name(), thread);
}

}  // namespace hbase_client::internal
