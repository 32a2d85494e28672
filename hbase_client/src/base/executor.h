#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hbase_client::internal {

/// A bounded pool of threads, which are started as work arrives. Tasks begin in the order given.
/// A task must not throw, wait for another task, or own the executor.
class Executor {
 public:
  explicit Executor(std::size_t max_threads) : max_threads_(max_threads) {}
  /// Runs what is queued, then joins the threads.
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  void Post(std::function<void()> task);

  /// Runs job(0) to job(count - 1) side by side, and returns what each threw, or null. The caller
  /// runs any that no thread has begun, so it never waits for the queue.
  std::vector<std::exception_ptr> Share(std::size_t count,
                                        const std::function<void(std::size_t)>& job);

  /// Whether the caller is one of this executor's tasks.
  bool IsCallersThread() const;

 private:
  void Work();

  const std::size_t max_threads_;
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::thread> threads_;
  std::size_t idle_ = 0;
  bool stopping_ = false;
};

}  // namespace hbase_client::internal
