#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <hbase_client/error.h>
#include <hbase_client/log.h>
#include <hbase_client/stats.h>
#include "backend/retry.h"
#include "backends/thrift/dialer.h"
#include "base/fork_guard.h"
#include "net/url.h"

namespace hbase_client::internal {

/// Lends connections, spread over a URL's gateways. It avoids a gateway that has failed until that
/// gateway answers again. It starts no thread: callers open connections on their own.
class ConnectionPool final : public BackendPool {
 public:
  /// Makes one connection. Throws once every gateway has failed, but retries those that time out.
  ConnectionPool(Url url, Logger logger);
  ~ConnectionPool() override;

  std::unique_ptr<Borrowed> Borrow(Deadline deadline, const void* avoid) override;
  Capabilities capabilities() const override;
  std::vector<GatewayStats> stats() const override;

 private:
  struct Endpoint;
  class BorrowedConnection;
  using Lock = std::unique_lock<std::mutex>;

  Endpoint* AwaitTurn(Lock& lock, Deadline deadline, const void* avoid);
  Endpoint* Choose(const void* avoid);
  Endpoint* MakeRoom(Endpoint& chosen, const void* avoid);
  Deadline NextRetry(Deadline limit) const;
  void WakeNext();
  Deadline DialDeadline(const Endpoint& endpoint, Deadline deadline) const;
  static std::unique_ptr<Connection> TakeIdle(Endpoint& endpoint, Lock& lock);
  std::unique_ptr<Connection> TryDial(Endpoint& endpoint, Lock& lock, Deadline deadline);
  void LogFailedDial(Endpoint& endpoint, const ErrorDetails& failure, Clock::duration wasted);
  void Release(Endpoint& endpoint, std::unique_ptr<Connection> connection);
  void MarkDown(Endpoint& endpoint, const ErrorDetails& failure, Clock::duration wasted);
  bool HasHealthyBesides(const Endpoint& endpoint) const;
  bool AllFailedForGood() const;
  [[noreturn]] void GiveUp() const;
  void Log(LogLevel level, const std::string& message) const;

  const ForkGuard fork_guard_;
  const Url url_;
  const Logger logger_;

  mutable std::mutex mutex_;
  /// First come, first served: a busy thread must not keep taking back what it has just released.
  std::deque<std::condition_variable*> waiters_;
  std::vector<std::unique_ptr<Endpoint>> endpoints_;
  std::size_t turn_;
  std::size_t failed_dials_ = 0;
  bool starting_ = true;
  /// Becomes kThrift1 once any gateway turns out to serve Thrift1.
  std::atomic<Api> least_api_ = Api::kThrift2;
};

}  // namespace hbase_client::internal
