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
#include "base/fork_guard.h"
#include "resilience/dialer.h"
#include "resilience/url.h"

namespace hbase_client::internal {

/// Lends connections to a URL's gateways: it spreads them, keeps away from a gateway that has
/// failed, and takes it back once it answers again. It starts no thread; callers do the dialling.
class ConnectionPool {
 public:
  struct Member;

  /// A connection, until the end of the scope.
  class Lease {
   public:
    Lease(ConnectionPool& pool, Member& member, std::unique_ptr<Connection> connection);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    Gateway& gateway() { return connection_->gateway(); }
    Api api() const { return connection_->api(); }
    const Member* member() const { return &member_; }
    /// Whether another gateway was in good health when this one was chosen.
    bool has_fallback() const { return has_fallback_; }
    Clock::duration elapsed() const { return Clock::now() - start_; }

    /// Counts a failure to get an answer, and returns it with the gateway's address.
    ErrorDetails RecordFailure(ErrorDetails failure);
    void RecordRetry();

   private:
    ConnectionPool& pool_;
    Member& member_;
    std::unique_ptr<Connection> connection_;
    bool has_fallback_;
    Clock::time_point start_ = Clock::now();
  };

  /// Makes one connection. It fails as soon as every gateway has, unless by a timeout.
  ConnectionPool(Url url, Logger logger);
  ~ConnectionPool();

  /// Waits for a connection that is alive, to another gateway than `avoid` if there is one.
  Lease Acquire(Deadline deadline, const Member* avoid = nullptr);

  std::vector<GatewayStats> stats() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  Member* AwaitTurn(Lock& lock, Deadline deadline, const Member* avoid);
  Member* Choose(const Member* avoid);
  Member* MakeRoom(Member& chosen, const Member* avoid);
  Deadline NextRetry(Deadline limit) const;
  void WakeNext();
  Deadline DialDeadline(const Member& member, Deadline deadline) const;
  static std::unique_ptr<Connection> TakeIdle(Member& member, Lock& lock);
  std::unique_ptr<Connection> TryDial(Member& member, Lock& lock, Deadline deadline);
  void LogFailedDial(Member& member, const ErrorDetails& failure, Clock::duration wasted);
  void Release(Member& member, std::unique_ptr<Connection> connection);
  void MarkDown(Member& member, const ErrorDetails& failure, Clock::duration wasted);
  bool HasHealthyBesides(const Member& member) const;
  bool IsHopeless() const;
  [[noreturn]] void GiveUp() const;
  void Log(LogLevel level, const std::string& message) const;

  const ForkGuard fork_guard_;
  const Url url_;
  const Logger logger_;

  mutable std::mutex mutex_;
  /// First come, first served: a busy thread must not keep taking back what it has just released.
  std::deque<std::condition_variable*> waiters_;
  std::vector<std::unique_ptr<Member>> members_;
  std::size_t turn_;
  std::size_t failed_dials_ = 0;
  bool starting_ = true;
};

}  // namespace hbase_client::internal
