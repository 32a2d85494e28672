#pragma once

#include <string_view>

namespace hbase_client::internal::server {

/// A caller's bytes: a socket, or a SaltedTransport. Failures are Errors.
class Stream {
 public:
  virtual ~Stream() = default;

  /// Returns the first bytes of the next call, or none if no further call is coming for now. The
  /// bytes from this and from ReceiveMore are valid until the next read.
  virtual std::string_view AwaitCall() = 0;
  /// Further bytes of a call; none if the caller has gone.
  virtual std::string_view ReceiveMore() = 0;
  /// `reply` stays valid until another call has begun.
  virtual void Send(std::string_view reply) = 0;
};

/// How a caller writes its messages, and expects the replies.
struct Dialect {
  bool framed = false;
  bool compact = false;
};

}  // namespace hbase_client::internal::server
