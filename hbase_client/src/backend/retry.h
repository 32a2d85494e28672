#pragma once

#include <memory>
#include <vector>

#include <hbase_client/error.h>
#include "backend/backend.h"

namespace hbase_client::internal {

/// A pool of back ends that all reach the same HBase. Each is lent to one thread at a time. The
/// pool is safe to share between threads.
class BackendPool {
 public:
  /// A borrowed back end. Destroying this object returns it to the pool.
  class Borrowed {
   public:
    virtual ~Borrowed() = default;
    virtual Backend& backend() = 0;
    /// An opaque identity of the server, to pass to Borrow as `avoid`.
    virtual const void* server() const { return nullptr; }
    /// Whether another server was in good health when this one was chosen.
    virtual bool has_fallback() const { return false; }
    /// Counts a transient failure, and returns it with the server's address added.
    virtual ErrorDetails RecordFailure(ErrorDetails failure) { return failure; }
    virtual void RecordRetry() {}
  };

  virtual ~BackendPool() = default;

  /// Waits for a free back end, and prefers one whose server is not `avoid`.
  virtual std::unique_ptr<Borrowed> Borrow(Deadline deadline, const void* avoid) = 0;
  /// What all the servers that have answered so far can do.
  virtual Capabilities capabilities() const = 0;
  virtual std::vector<GatewayStats> stats() const { return {}; }
};

/// A back end that tries a call again, within its deadline, while the failure is transient and the
/// call is safe to repeat: a read, anything that was not sent, and a write that carries all its own
/// timestamps. A write's permit is checked before each try.
std::shared_ptr<Backend> WithRetries(std::shared_ptr<BackendPool> pool);
/// The same for a back end that any number of threads may call.
std::shared_ptr<Backend> WithRetries(std::shared_ptr<Backend> backend);

/// How long to wait after `failures` in a row: nothing after the first, then from 20 ms doubling up
/// to a second. It is cut at random by up to half, so that clients don't all come back together.
Clock::duration Backoff(int failures);

}  // namespace hbase_client::internal
