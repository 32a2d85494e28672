#pragma once

// The proxy's sockets. Failures are kConnection or kTimeout, unless it says otherwise.

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/clock.h"

struct ssl_st;
struct ssl_ctx_st;

namespace hbase_client::internal::server {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int get() const { return number_; }

 private:
  int number_;
};

/// Ends the waits of any number of threads, for good.
class StopSignal {
 public:
  StopSignal();

  void Raise() const;
  int descriptor() const { return event_.get(); }

 private:
  Descriptor event_;
};

struct Readiness {
  bool ready = false;
  bool stopped = false;
};

/// Waits for poll's `events`, the deadline, or `stop` if there is one.
Readiness Await(const Descriptor& socket, short events, Deadline deadline, const StopSignal* stop);

using TlsContext = std::shared_ptr<ssl_ctx_st>;

/// Throws kInvalidArgument if the PEM files can't be read or don't go together.
TlsContext LoadTls(const std::string& certificate, const std::string& key);

/// An accepted connection, for a thread that has blocked SIGPIPE.
class Peer {
 public:
  /// Without a context it is plain TCP.
  Peer(Descriptor socket, const TlsContext& tls);

  /// The next bytes, good until the next call. None if the peer has hung up, or `stop` is raised
  /// and nothing has come; nullopt at the deadline.
  std::optional<std::string_view> Receive(Deadline deadline, const StopSignal* stop = nullptr);
  /// Fails if no byte leaves for `timeout`, or at the deadline.
  void Send(std::string_view bytes, Clock::duration timeout, Deadline deadline);
  /// Says that nothing more will be sent, and drops what comes for a moment. Closing a socket with
  /// unread bytes resets it, and the peer might never see what it was last told.
  void Linger();

  /// Whether a Receive has seen its `stop` raised.
  bool stopped() const { return stopped_; }

 private:
  /// One try at I/O: the bytes that moved, or else what to wait for. Neither means the end.
  struct Step {
    std::size_t bytes = 0;
    short await = 0;
  };

  Step TryReceive();
  Step TrySend(std::string_view bytes);
  Step TlsStep(int result) const;

  Descriptor socket_;
  std::shared_ptr<ssl_st> tls_;
  bool stopped_ = false;
  /// Left untouched, so that a connection with small requests takes little memory.
  std::array<char, 64 << 10> buffer_;
};

}  // namespace hbase_client::internal::server
