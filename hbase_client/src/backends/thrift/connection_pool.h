#pragma once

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
#include "backends/thrift/dialer.h"
#include "base/fork_guard.h"
#include "net/url.h"

namespace hbase_client::internal {

/// Lends connections to a URL's gateways: it spreads them, keeps away from a gateway that has
/// failed, and takes it back once it answers again. It starts no thread; callers do the dialling.
class ConnectionPool {
 public:
  struct Endpoint;

  /// A connection, until the end of the scope.
  class Lease {
   public:
    Lease(ConnectionPool& pool, Endpoint& endpoint, std::unique_ptr<Connection> connection);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    Backend& backend() { return connection_->backend(); }
    Api api() const { return connection_->api(); }
    const Endpoint* endpoint() const { return &endpoint_; }
    /// Whether another gateway was in good health when this one was chosen.
    bool has_fallback() const { return has_fallback_; }
    Clock::duration elapsed() const { return Clock::now() - start_; }

    /// Counts a failure to get an answer, and returns it with the gateway's address.
    ErrorDetails RecordFailure(ErrorDetails failure);
    void RecordRetry();

   private:
    ConnectionPool& pool_;
    Endpoint& endpoint_;
    std::unique_ptr<Connection> connection_;
    bool has_fallback_;
    Clock::time_point start_ = Clock::now();
  };

  /// Makes one connection. It fails as soon as every gateway has, unless by a timeout.
  ConnectionPool(Url url, Logger logger);
  ~ConnectionPool();

  /// Waits for a connection that is alive, to another gateway than `avoid` if there is one.
  Lease Acquire(Deadline deadline, const Endpoint* avoid = nullptr);

  std::vector<GatewayStats> stats() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  Endpoint* AwaitTurn(Lock& lock, Deadline deadline, const Endpoint* avoid);
  Endpoint* Choose(const Endpoint* avoid);
  Endpoint* MakeRoom(Endpoint& chosen, const Endpoint* avoid);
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
};

}  // namespace hbase_client::internal
