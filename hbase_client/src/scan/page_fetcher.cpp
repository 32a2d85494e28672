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
    ranges_.reserve(ranges.size());
    for (const keycodec::StoredRange& range : ranges) ranges_.push_back({{context_, range}});
  }

  std::size_t ranges() const { return ranges_.size(); }

  void Prefetch(std::size_t index) {
    context_.table->fork_guard().Check();
    Range& range = ranges_[index];
    {
      const std::scoped_lock lock(mutex_);
      if (range.state != State::kIdle || range.reader.done()) return;
      range.state = State::kQueued;
    }
    context_.table->executor().Post([self = shared_from_this(), &range] {
      std::unique_lock lock(self->mutex_);
      if (range.state == State::kQueued && !self->cancelled_ && !self->failure_) {
        self->Fetch(lock, range);
      }
    });
  }

  /// The range's next page, which may be empty; nullopt at its end.
  std::optional<Rows> Take(std::size_t index) {
    context_.table->fork_guard().Check();
    Range& range = ranges_[index];
    std::unique_lock lock(mutex_);
    while (range.state != State::kReady) {
      if (failure_) Fail(*failure_);
      if (range.state == State::kFetching) {
        awaited_ = &range;
        arrived_.wait(lock);
      } else if (range.reader.done()) {
        return std::nullopt;
      } else if (range.paused) {
        ResumePaused(lock);
      } else {
        Fetch(lock, range);
      }
    }
    awaited_ = nullptr;
    range.state = State::kIdle;
    Rows page = std::move(range.page);
    const bool useful = range.reader.worth_prefetching();
    range.paused = useful && !read_past_expected_ && range.reader.has_likely_share();
    const bool prefetch = useful && !range.paused;
    lock.unlock();
    if (prefetch) Prefetch(index);
    return page;
  }

  void Cancel() {
    if (context_.table->fork_guard().forked()) return;
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
  }

 private:
  enum class State { kIdle, kQueued, kFetching, kReady };

  /// While a range is kFetching, its reader belongs to the thread that fetches. Only the thread
  /// that takes pages uses `paused`.
  struct Range {
    RangeReader reader;
    State state = State::kIdle;
    Rows page{};
    /// Prefetching is paused until the reader goes past the rows that it was expected to take.
    bool paused = false;
  };

  /// Restarts prefetching on all paused ranges, so that the reader need not wait for each in turn.
  void ResumePaused(std::unique_lock<std::mutex>& lock) {
    read_past_expected_ = true;
    lock.unlock();
    for (std::size_t index = 0; index < ranges_.size(); ++index) {
      if (std::exchange(ranges_[index].paused, false)) Prefetch(index);
    }
    lock.lock();
  }

  void Fetch(std::unique_lock<std::mutex>& lock, Range& range) {
    range.state = State::kFetching;
    lock.unlock();
    Rows page;
    std::optional<ErrorDetails> failure;
    try {
      page = range.reader.Read();
    } catch (const Error& error) {
      failure = error.details();
    } catch (const std::exception& error) {
      failure = {.reason = error.what()};
    }
    lock.lock();
    range.page = std::move(page);
    range.state = failure ? State::kIdle : State::kReady;
    if (!failure_) failure_ = std::move(failure);
    if (awaited_ == &range || failure_) arrived_.notify_one();
  }

  const ScanContext context_;
  std::vector<Range> ranges_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  const Range* awaited_ = nullptr;
  std::optional<ErrorDetails> failure_;
  bool cancelled_ = false;
  bool read_past_expected_ = false;
};

PageFetcher::PageFetcher(ScanContext context, const std::vector<keycodec::StoredRange>& ranges,
                         std::function<void()> after_page)
    : shared_(MakeSharedInProcess<Shared>(std::move(context), ranges)),
      after_page_(std::move(after_page)) {}

PageFetcher::~PageFetcher() { shared_->Cancel(); }

std::size_t PageFetcher::ranges() const { return shared_->ranges(); }

void PageFetcher::Start(std::size_t index) { shared_->Prefetch(index); }

Rows PageFetcher::Take(std::size_t index) try {
  while (std::optional<Rows> page = shared_->Take(index)) {
    if (after_page_) after_page_();
    if (!page->empty()) return std::move(*page);
  }
  return {};
} catch (const Error& error) {
  // The row may look misplaced only because the table was replaced, which `after_page_` checks.
  if (error.code() == ErrorCode::kMisplacedRow && after_page_) after_page_();
  throw;
}

}  // namespace hbase_client::internal
