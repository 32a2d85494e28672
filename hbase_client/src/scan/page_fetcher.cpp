#include "scan/page_fetcher.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/errors.h"

namespace hbase_client::internal {

/// The part of a fetcher that background tasks keep alive.
class PageFetcher::Shared : public std::enable_shared_from_this<Shared> {
 public:
  Shared(ScanContext context, const std::vector<keycodec::StoredRange>& ranges)
      : context_(std::move(context)) {
    lanes_.reserve(ranges.size());
    for (const keycodec::StoredRange& range : ranges) lanes_.push_back({{context_, range}});
  }

  std::size_t ranges() const { return lanes_.size(); }

  void Prefetch(std::size_t range) {
    context_.table->fork_guard().Check();
    Lane& lane = lanes_[range];
    {
      const std::scoped_lock lock(mutex_);
      if (lane.state != State::kIdle || lane.reader.done()) return;
      lane.state = State::kQueued;
    }
    context_.table->executor().Post([self = shared_from_this(), &lane] {
      std::unique_lock lock(self->mutex_);
      if (lane.state == State::kQueued && !self->cancelled_ && !self->failure_) {
        self->Fetch(lock, lane);
      }
    });
  }

  /// The range's next page, which may be empty; nullopt at its end.
  std::optional<Rows> Take(std::size_t range) {
    context_.table->fork_guard().Check();
    Lane& lane = lanes_[range];
    std::unique_lock lock(mutex_);
    while (lane.state != State::kReady) {
      if (failure_) Fail(*failure_);
      if (lane.state == State::kFetching) {
        awaited_ = &lane;
        arrived_.wait(lock);
      } else if (lane.reader.done()) {
        return std::nullopt;
      } else if (lane.resting) {
        WakeResting(lock);
      } else {
        Fetch(lock, lane);
      }
    }
    awaited_ = nullptr;
    lane.state = State::kIdle;
    Rows page = std::move(lane.page);
    const bool useful = lane.reader.worth_prefetching();
    lane.resting = useful && !outrun_ && lane.reader.has_likely_share();
    const bool prefetch = useful && !lane.resting;
    lock.unlock();
    if (prefetch) Prefetch(range);
    return page;
  }

  void Cancel() {
    if (context_.table->fork_guard().forked()) return;
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
  }

 private:
  enum class State { kIdle, kQueued, kFetching, kReady };

  /// While a lane is kFetching, its reader belongs to the thread that fetches. Only the thread
  /// that takes pages uses `resting`.
  struct Lane {
    RangeReader reader;
    State state = State::kIdle;
    Rows page{};
    /// It waits to see whether the reader goes on past the rows that it was expected to take.
    bool resting = false;
  };

  /// The reader has gone on, and would otherwise wait for the ranges one after another.
  void WakeResting(std::unique_lock<std::mutex>& lock) {
    outrun_ = true;
    lock.unlock();
    for (std::size_t range = 0; range < lanes_.size(); ++range) {
      if (std::exchange(lanes_[range].resting, false)) Prefetch(range);
    }
    lock.lock();
  }

  void Fetch(std::unique_lock<std::mutex>& lock, Lane& lane) {
    lane.state = State::kFetching;
    lock.unlock();
    Rows page;
    std::optional<ErrorDetails> failure;
    try {
      page = lane.reader.Read();
    } catch (const Error& error) {
      failure = error.details();
    } catch (const std::exception& error) {
      failure = {.reason = error.what()};
    }
    lock.lock();
    lane.page = std::move(page);
    lane.state = failure ? State::kIdle : State::kReady;
    if (!failure_) failure_ = std::move(failure);
    if (awaited_ == &lane || failure_) arrived_.notify_one();
  }

  const ScanContext context_;
  std::vector<Lane> lanes_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  const Lane* awaited_ = nullptr;
  std::optional<ErrorDetails> failure_;
  bool cancelled_ = false;
  bool outrun_ = false;
};

PageFetcher::PageFetcher(ScanContext context, const std::vector<keycodec::StoredRange>& ranges,
                         std::function<void()> after_page)
    : shared_(MakeSharedInProcess<Shared>(std::move(context), ranges)),
      after_page_(std::move(after_page)) {}

PageFetcher::~PageFetcher() { shared_->Cancel(); }

std::size_t PageFetcher::ranges() const { return shared_->ranges(); }

void PageFetcher::Start(std::size_t range) { shared_->Prefetch(range); }

Rows PageFetcher::Take(std::size_t range) try {
  while (std::optional<Rows> page = shared_->Take(range)) {
    if (after_page_) after_page_();
    if (!page->empty()) return std::move(*page);
  }
  return {};
} catch (const Error& error) {
  // The row may be just where it belongs, in a table that has replaced this one.
  if (error.code() == ErrorCode::kMisplacedRow && after_page_) after_page_();
  throw;
}

}  // namespace hbase_client::internal
