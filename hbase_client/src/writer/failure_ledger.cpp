#include "writer/failure_ledger.h"

#include <atomic>
#include <utility>

#include <keycodec/escape.h>

namespace hbase_client::internal {
namespace {

std::string Summary(const std::vector<BatchFailure>& failures) {
  std::size_t unknown = 0;
  std::size_t refused = 0;
  for (const BatchFailure& failure : failures) {
    (failure.outcome_unknown ? unknown : refused) += failure.keys.size();
  }
  return std::to_string(unknown + refused) + " of the mutations are unconfirmed (" +
         std::to_string(refused) + " not applied, " + std::to_string(unknown) +
         " with outcome unknown); the first, to " + keycodec::Quote(failures.front().keys.front()) +
         ", failed because " + Explain(failures.front().cause);
}

}  // namespace

ThreadId ThisThreadId() {
  static std::atomic<ThreadId> last = 0;
  thread_local const ThreadId thread = ++last;
  return thread;
}

void FailureLedger::Record(std::vector<std::string> keys, ErrorDetails cause,
                           const ThreadIds& threads) {
  if (keys.empty()) return;
  const bool unknown = cause.code == ErrorCode::kOutcomeUnknown;
  const std::scoped_lock lock(mutex_);
  for (const std::string& key : keys) blocked_[key] |= unknown;
  unreported_ += keys.size();
  entries_.push_back(
      {.failure = {.keys = std::move(keys), .outcome_unknown = unknown, .cause = std::move(cause)},
       .threads_to_notify = threads});
}

bool FailureLedger::blocks_any() const {
  const std::scoped_lock lock(mutex_);
  return !blocked_.empty();
}

bool FailureLedger::Blocks(std::string_view key) const {
  const std::scoped_lock lock(mutex_);
  return blocked_.contains(key);
}

std::size_t FailureLedger::unreported() const {
  const std::scoped_lock lock(mutex_);
  return unreported_;
}

void FailureLedger::Report(const std::string& table, ThreadId thread) {
  const std::scoped_lock lock(mutex_);
  std::vector<BatchFailure> failures;
  for (Entry& entry : entries_) {
    const bool must_notify = entry.threads_to_notify.erase(thread) != 0;
    if (std::exchange(entry.reported, true) && !must_notify) continue;
    failures.push_back(entry.threads_to_notify.empty() ? std::move(entry.failure) : entry.failure);
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.threads_to_notify.empty(); });
  const auto forgotten = forgotten_.extract(thread);
  if (failures.empty() && !forgotten) return;
  unreported_ = 0;
  std::erase_if(blocked_, [](const auto& blocked) { return !blocked.second; });
  ForgetOldestKeys();

  std::string reason = failures.empty() ? "" : Summary(failures);
  if (forgotten) {
    reason += (reason.empty() ? "" : "; and ") +
              ("mutations that were listed to another thread failed because " +
               Explain(forgotten.mapped()));
    failures.push_back({.outcome_unknown = true, .cause = forgotten.mapped()});
  }
  throw BatchError({.code = ErrorCode::kBatch,
                    .reason = std::move(reason),
                    .operation = "write to",
                    .table = table},
                   std::move(failures));
}

/// Bounds memory: a thread that writes but never flushes never collects its failures.
void FailureLedger::ForgetOldestKeys() {
  std::size_t keys = 0;
  for (const Entry& entry : entries_) keys += entry.failure.keys.size();
  for (; keys > kMaxKeys; entries_.pop_front()) {
    keys -= entries_.front().failure.keys.size();
    for (const ThreadId thread : entries_.front().threads_to_notify)
      forgotten_.try_emplace(thread, entries_.front().failure.cause);
  }
}

}  // namespace hbase_client::internal
