#include "base/executor.h"

#include <algorithm>
#include <exception>
#include <memory>
#include <utility>

namespace hbase_client::internal {
namespace {

thread_local const Executor* owner_of_thread = nullptr;

/// The state of one InParallel call. A task that starts late touches only this, so it is shared.
class SharedJobs {
 public:
  SharedJobs(std::size_t count, const Job& job) : count_(count), job_(job) {}

  void RunWhileAnyWaits() {
    std::unique_lock lock(mutex_);
    while (begun_ < count_ && !stop_.stop_requested()) {
      const std::size_t index = begun_++;
      lock.unlock();
      try {
        job_(index, stop_.get_token());
      } catch (...) {
        if (stop_.request_stop()) failure_ = std::current_exception();
      }
      lock.lock();
      if (++ended_ == begun_) all_ended_.notify_one();
    }
  }

  void AwaitAll() {
    std::unique_lock lock(mutex_);
    all_ended_.wait(lock, [this] { return ended_ == begun_; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  const std::size_t count_;
  const Job& job_;
  std::stop_source stop_;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable all_ended_;
  std::size_t begun_ = 0;
  std::size_t ended_ = 0;
};

}  // namespace

Executor::~Executor() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  work_arrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Executor::Post(std::function<void()> task) {
  {
    const std::scoped_lock lock(mutex_);
    if (tasks_.size() >= idle_ && threads_.size() < max_threads_) {
      threads_.emplace_back(&Executor::Work, this);
    }
    tasks_.push_back(std::move(task));
  }
  work_arrived_.notify_one();
}

bool Executor::IsCallersThread() const { return owner_of_thread == this; }

void Executor::Work() {
  owner_of_thread = this;
  std::unique_lock lock(mutex_);
  while (true) {
    ++idle_;
    work_arrived_.wait(lock, [this] { return stopping_ || !tasks_.empty(); });
    --idle_;
    if (tasks_.empty()) return;
    std::function<void()> task = std::move(tasks_.front());
    tasks_.pop_front();
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
  }
}

void InParallel(std::size_t count, std::size_t threads, const Job& job, Executor* executor) {
  const auto jobs = std::make_shared<SharedJobs>(count, job);
  Executor own(threads);
  try {
    for (std::size_t helper = 1; helper < std::min(count, threads); ++helper) {
      (executor != nullptr ? *executor : own).Post([jobs] { jobs->RunWhileAnyWaits(); });
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the caller runs the rest.
  }
  jobs->RunWhileAnyWaits();
  jobs->AwaitAll();
}

}  // namespace hbase_client::internal
