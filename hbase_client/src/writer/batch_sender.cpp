#include "writer/batch_sender.h"

#include "backend/requests.h"

namespace hbase_client::internal {
namespace {

/// One key for each original mutation in `writes`, counting the puts that `batch` merged.
template <typename Write>
KeyList KeysOf(const std::vector<Write>& writes, const Batch& batch) {
  KeyList keys(writes);
  for (const Write& write : writes) {
    for (std::size_t more = batch.merged(write.row); more > 0; --more) keys.Add(write.row);
  }
  return keys;
}

}  // namespace

std::shared_ptr<const Route> BatchSender::DirectoryRoute() const {
  if (const auto last = table_->route(); !last || !last->map || stopped_) return nullptr;
  try {
    return table_->Verified([](const RequestRules&) {}, After(timeout_ / 4)).route;
  } catch (const Error&) {
    return nullptr;  // Sending the batch reads the map again, and records any failure.
  }
}

void BatchSender::GiveUpFrozen(Batch& batch) {
  batch.Unpack();
  const ErrorDetails cause = StillFrozen(table_->stored()->name());
  Record(KeysOf(batch.writes<wire::Put>(), batch).Strings(), cause, batch.threads());
  Record(KeysOf(batch.writes<wire::Delete>(), batch).Strings(), cause, batch.threads());
  Record(KeysOf(batch.writes<wire::RowMutations>(), batch).Strings(), cause, batch.threads());
  stopped_ = true;
}

Batch BatchSender::Send(Batch& batch) noexcept {
  Batch unsent;
  SendPacked(batch, unsent);
  SendAll(batch.writes<wire::Put>(), batch, unsent);
  SendAll(batch.writes<wire::Delete>(), batch, unsent);
  for (wire::RowMutations& mutations : batch.writes<wire::RowMutations>()) {
    std::vector<wire::RowMutations> single = One(std::move(mutations));
    SendAll(single, batch, unsent);
  }
  if (unsent.rows() != 0) unsent.AddThreads(batch.threads());
  return unsent;
}

void BatchSender::SendPacked(Batch& batch, Batch& unsent) {
  std::vector<wire::Put> puts;
  std::unique_lock lock(spare_mutex_);
  if (!spare_lists_.empty()) {
    puts = std::move(spare_lists_.back());
    spare_lists_.pop_back();
  }
  lock.unlock();
  batch.packed_puts().UnpackInto(puts);
  SendAll(puts, batch, unsent);
  lock.lock();
  spare_lists_.push_back(std::move(puts));
}

template <typename Write>
void BatchSender::SendAll(std::vector<Write>& writes, const Batch& batch, Batch& unsent) {
  const ThreadIds& threads = batch.threads();
  if (ledger_.blocks_any()) RefuseBlocked(writes, batch);
  if (writes.empty()) return;
  const KeyList keys = KeysOf(writes, batch);
  if (stopped_) {
    Record(keys.Strings(),
           {.code = ErrorCode::kBatch,
            .reason = "it was not sent, since earlier batches kept failing"},
           threads);
    return;
  }

  const Deadline deadline = After(timeout_);
  try {
    const bool sent = InContext("write to", table_->stored()->name(), "", [&] {
      return table_->Apply(std::move(writes), deadline,
                           {.stamp = client_timestamps_, .unless_frozen = true});
    });
    if (sent) {
      applied_ += keys.size();
      return;
    }
    for (Write& write : writes) unsent.AddFrom(batch, std::move(write));
  } catch (const Error& error) {
    Record(keys.Strings(), error.details(), threads);
    if (Clock::now() > deadline - timeout_ / 4) stopped_ = true;
  } catch (const std::exception& error) {
    Record(keys.Strings(), {.code = ErrorCode::kOutcomeUnknown, .reason = error.what()}, threads);
  }
}

template <typename Write>
void BatchSender::RefuseBlocked(std::vector<Write>& writes, const Batch& batch) {
  std::vector<std::string> refused;
  std::erase_if(writes, [&](const Write& write) {
    if (!ledger_.Blocks(write.row)) return false;
    refused.insert(refused.end(), 1 + batch.merged(write.row), write.row);
    return true;
  });
  Record(std::move(refused),
         {.code = ErrorCode::kBatch,
          .reason = "it was not sent, since an earlier write to its key is unconfirmed"},
         batch.threads());
}

void BatchSender::Record(std::vector<std::string> keys, ErrorDetails cause,
                         const ThreadIds& threads) {
  ledger_.Record(std::move(keys), std::move(cause), threads);
  if (ledger_.unreported() >= FailureLedger::kMaxKeys) stopped_ = true;
}

void BatchSender::Report(ThreadId thread) {
  stopped_ = false;
  ledger_.Report(table_->stored()->name(), thread);
}

}  // namespace hbase_client::internal
