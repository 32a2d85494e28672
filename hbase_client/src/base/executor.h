#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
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

  /// Whether the calling thread is one of this executor's threads.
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

using Job = std::function<void(std::size_t index, const std::stop_token& stop)>;

/// Runs `job` for each index below `count`, at most `threads` at once. The caller's thread is one
/// of them. The others are the `executor`'s; without one they are started for this call, and then a
/// job may wait for the client's executor. The caller runs any job that no thread has begun, so it
/// never waits for the queue.
///
/// Once a job has thrown, `stop` is raised and no other begins. The exception passes to the caller
/// when those that had begun have returned.
void InParallel(std::size_t count, std::size_t threads, const Job& job,
                Executor* executor = nullptr);

}  // namespace hbase_client::internal
