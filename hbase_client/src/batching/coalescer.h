#pragma once

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "backend/backend.h"
#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {

/// Joins the single-row calls of many threads into batches, since a call costs HBase as much as
/// dozens of extra rows. While few calls are in flight, each is sent at once on its caller's
/// thread. Otherwise the first caller to wait becomes the leader of a batch that others join. It
/// sends the batch when a call ends, or after kBatchDelay if there are connections to spare.
///
/// One caller's bad request never fails another's: if a batch is refused, each caller resends its
/// own request. If a batch of writes has an unknown outcome, every caller in it gets that error.
template <typename Request>
class Coalescer {
 public:
  /// Returns a row for each get, or no rows for writes. A batch is sent with its leader's context,
  /// of which reads use only the deadline.
  using Send = std::function<Rows(const std::vector<Request>&, const WriteContext&)>;

  /// `connections` is how many the client has for all its work.
  Coalescer(Send send, std::size_t connections)
      : send_(std::move(send)), spare_connections_(connections / 2) {}

  /// `single` must hold exactly one request.
  Rows Call(std::vector<Request> single, const WriteContext& context) {
    std::unique_lock lock(mutex_);
    if (!gathering_ && MaySend(1)) return SendCounted(lock, single, context);
    if (!gathering_) return GatherAndSend(lock, std::move(single.front()), context);
    // A batch goes under its leader's permit, which may be for a table that has replaced this one.
    const bool permitted = context.permit == nullptr || !context.permit->expired();
    if (permitted && gathering_->Admits(single.front(), context.deadline)) {
      return JoinBatch(lock, std::move(single.front()), context);
    }
    return SendCounted(lock, single, context);
  }

 private:
  static constexpr bool kWrites = std::is_same_v<Request, wire::Put>;
  static constexpr std::size_t kMaxCallsInFlight = 3;
  static constexpr std::size_t kMaxRequests = 256;
  /// How long a leader waits for others to join. A longer wait costs more than an extra call.
  static constexpr auto kBatchDelay = std::chrono::milliseconds(1);
  /// A call that has been in flight this long counts as stalled, and no longer delays others.
  static constexpr auto kStalledCallTimeout = std::chrono::milliseconds(20);
  /// The most delay that batching may add to a caller's request.
  static constexpr auto kMaxAddedDelay = std::chrono::seconds(1);

  struct Batch {
    bool Admits(const Request& request, Deadline callers_deadline) const {
      if (requests.size() >= kMaxRequests || bytes + WireSize(request) > kMaxBatchBytes) {
        return false;
      }
      return !kWrites ||
             (callers_deadline < deadline + kMaxAddedDelay &&
              std::ranges::find(requests, request.row, &Request::row) == requests.end());
    }

    std::size_t Add(Request request) {
      bytes += WireSize(request);
      requests.push_back(std::move(request));
      return requests.size() - 1;
    }

    std::vector<Request> requests;
    std::size_t bytes = 0;
    Deadline deadline;

    // The outcome has a lock of its own, so that waking callers don't hold up arriving ones.
    std::mutex mutex;
    std::condition_variable answered;
    bool done = false;
    Rows rows;
    std::optional<ErrorDetails> failure;
  };

  struct CallInFlight {
    Clock::time_point sent;
    std::size_t requests;
  };

  /// Whether a call of this size may be sent now. It must be as large as the calls in flight, or
  /// the callers would split into ever smaller batches. Stalled calls are ignored.
  bool MaySend(std::size_t requests) const {
    const Clock::time_point stuck =
        in_flight_.empty() ? Clock::time_point() : Clock::now() - kStalledCallTimeout;
    std::size_t recent = 0;
    for (auto call = in_flight_.rbegin(); call != in_flight_.rend() && call->sent > stuck; ++call) {
      if (++recent == kMaxCallsInFlight || requests < call->requests) return false;
    }
    return true;
  }

  /// Sends as one of the calls in flight. Releases `lock`.
  Rows SendCounted(std::unique_lock<std::mutex>& lock, const std::vector<Request>& requests,
                   const WriteContext& context) {
    const auto call = in_flight_.insert(in_flight_.end(), {Clock::now(), requests.size()});
    lock.unlock();
    const auto end_call = [&] {
      const std::scoped_lock ending(mutex_);
      in_flight_.erase(call);
      may_send_.notify_one();
    };
    try {
      Rows rows = send_(requests, context);
      end_call();
      return rows;
    } catch (...) {
      end_call();
      throw;
    }
  }

  Rows GatherAndSend(std::unique_lock<std::mutex>& lock, Request request,
                     const WriteContext& context) {
    const Deadline deadline = context.deadline;
    const auto batch = gathering_ = std::make_shared<Batch>();
    batch->Add(std::move(request));
    batch->deadline = deadline;
    const auto its_turn = [&] { return MaySend(batch->requests.size()); };
    WaitUntil(may_send_, lock, std::min(After(kBatchDelay), deadline), its_turn);
    WaitUntil(may_send_, lock, std::min(After(kStalledCallTimeout), deadline),
              [&] { return in_flight_.size() < spare_connections_ || its_turn(); });
    gathering_ = nullptr;
    if (batch->requests.size() == 1) return SendCounted(lock, batch->requests, context);

    // Reads give up early on a batch, so that one stuck region does not hold up the other rows.
    const WriteContext shared =
        kWrites ? context : WriteContext(std::min(deadline, After(kMaxAddedDelay)));
    try {
      batch->rows = SendCounted(lock, batch->requests, shared);
    } catch (const Error& error) {
      batch->failure = error.details();
    } catch (const std::exception& error) {
      batch->failure = {.code = kWrites ? ErrorCode::kOutcomeUnknown : ErrorCode::kServer,
                        .reason = error.what()};
    }
    {
      const std::scoped_lock answering(batch->mutex);
      batch->done = true;
    }
    batch->answered.notify_all();
    return Answer(*batch, 0, context);
  }

  Rows JoinBatch(std::unique_lock<std::mutex>& lock, Request request, const WriteContext& context) {
    const std::shared_ptr<Batch> batch = gathering_;
    const std::size_t index = batch->Add(std::move(request));
    const bool large_enough = MaySend(index + 1);
    lock.unlock();
    if (large_enough) may_send_.notify_one();
    {
      std::unique_lock waiting(batch->mutex);
      if (!WaitUntil(batch->answered, waiting, context.deadline, [&] { return batch->done; })) {
        Fail(kWrites ? ErrorCode::kOutcomeUnknown : ErrorCode::kTimeout,
             "the gateway did not answer within the deadline");
      }
    }
    return Answer(*batch, index, context);
  }

  Rows Answer(const Batch& batch, std::size_t index, const WriteContext& context) {
    if (!batch.failure) return kWrites ? Rows{} : Rows{batch.rows[index]};
    if (batch.failure->code == ErrorCode::kOutcomeUnknown || Clock::now() >= context.deadline) {
      Fail(*batch.failure);
    }
    return send_({batch.requests[index]}, context);
  }

  const Send send_;
  const std::size_t spare_connections_;
  std::mutex mutex_;
  std::condition_variable may_send_;
  /// Oldest first.
  std::list<CallInFlight> in_flight_;
  std::shared_ptr<Batch> gathering_;
};

}  // namespace hbase_client::internal
