#include "write/batch_sender.h"

#include "base/errors.h"
#include "base/key_list.h"
#include "base/one.h"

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
  Record(KeyList(batch.writes<wire::Put>()).Strings(), cause, batch.authors());
  Record(KeyList(batch.writes<wire::Delete>()).Strings(), cause, batch.authors());
  Record(KeyList(batch.writes<wire::RowMutations>()).Strings(), cause, batch.authors());
  stopped_ = true;
}

Batch BatchSender::Send(Batch& batch) noexcept {
  const Authors& authors = batch.authors();
  Batch unsent;
  SendPacked(batch.packed_puts(), authors, unsent);
  SendAll(batch.writes<wire::Put>(), authors, unsent);
  SendAll(batch.writes<wire::Delete>(), authors, unsent);
  for (wire::RowMutations& mutations : batch.writes<wire::RowMutations>()) {
    std::vector<wire::RowMutations> single = One(std::move(mutations));
    SendAll(single, authors, unsent);
  }
  if (unsent.rows() != 0) unsent.AddAuthors(authors);
  return unsent;
}

void BatchSender::SendPacked(PackedPuts& packed, const Authors& authors, Batch& unsent) {
  std::vector<wire::Put> puts;
  std::unique_lock lock(spare_mutex_);
  if (!spare_lists_.empty()) {
    puts = std::move(spare_lists_.back());
    spare_lists_.pop_back();
  }
  lock.unlock();
  packed.UnpackInto(puts);
  SendAll(puts, authors, unsent);
  lock.lock();
  spare_lists_.push_back(std::move(puts));
}

template <typename Write>
void BatchSender::SendAll(std::vector<Write>& writes, const Authors& authors, Batch& unsent) {
  if (ledger_.blocks_any()) RefuseBlocked(writes, authors);
  if (writes.empty()) return;
  const KeyList keys(writes);
  if (stopped_) {
    Record(keys.Strings(),
           {.code = ErrorCode::kBatch,
            .reason = "it was not sent, since earlier batches kept failing"},
           authors);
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
    Record(keys.Strings(), error.details(), authors);
    if (Clock::now() > deadline - timeout_ / 4) stopped_ = true;
  } catch (const std::exception& error) {
    Record(keys.Strings(), {.code = ErrorCode::kOutcomeUnknown, .reason = error.what()}, authors);
  }
}

template <typename Write>
void BatchSender::RefuseBlocked(std::vector<Write>& writes, const Authors& authors) {
  std::vector<std::string> refused;
  std::erase_if(writes, [&](const Write& write) {
    if (!ledger_.Blocks(write.row)) return false;
    refused.push_back(write.row);
    return true;
  });
  Record(std::move(refused),
         {.code = ErrorCode::kBatch,
          .reason = "it was not sent, since an earlier write to its key is unconfirmed"},
         authors);
}

void BatchSender::Record(std::vector<std::string> keys, ErrorDetails cause,
                         const Authors& authors) {
  ledger_.Record(std::move(keys), std::move(cause), authors);
  if (ledger_.unreported() >= FailureLedger::kMostKeys) stopped_ = true;
}

void BatchSender::Report(Author author) {
  stopped_ = false;
  ledger_.Report(table_->name(), author);
}

}  // namespace hbase_client::internal
