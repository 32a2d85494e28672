#include "base/executor.h"

#include <memory>

namespace hbase_client::internal {
namespace {

thread_local const Executor* owner_of_thread = nullptr;

/// The jobs of one Share. A task that begins after the last was taken touches only this.
class SharedJobs {
 public:
  SharedJobs(std::size_t count, const std::function<void(std::size_t)>& job)
      : count_(count), job_(job), failures_(count) {}

  void RunWhileAnyWaits() {
    std::unique_lock lock(mutex_);
    while (begun_ < count_) {
      const std::size_t number = begun_++;
      lock.unlock();
      try {
        job_(number);
      } catch (...) {
        failures_[number] = std::current_exception();
      }
      lock.lock();
      if (++ended_ == count_) all_ended_.notify_one();
    }
  }

  std::vector<std::exception_ptr> AwaitAll() {
    std::unique_lock lock(mutex_);
    all_ended_.wait(lock, [this] { return ended_ == count_; });
    return std::move(failures_);
  }

 private:
  const std::size_t count_;
  const std::function<void(std::size_t)>& job_;
  std::vector<std::exception_ptr> failures_;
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

std::vector<std::exception_ptr> Executor::Share(std::size_t count,
                                                const std::function<void(std::size_t)>& job) {
  const auto jobs = std::make_shared<SharedJobs>(count, job);
  try {
    for (std::size_t helper = 1; helper < count; ++helper) {
      Post([jobs] { jobs->RunWhileAnyWaits(); });
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the caller runs the rest.
  }
  jobs->RunWhileAnyWaits();
  return jobs->AwaitAll();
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

}  // namespace hbase_client::internal
