#pragma once

#include <poll.h>

#include <cstddef>
#include <cstdint>
#include <future>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "base/clock.h"
#include "base/errors.h"
#include "net/url.h"

namespace hbase_client::internal {

/// Gives a deadline to a library call that has none. `call` runs on a thread of its own, and must
/// own all that it uses, since it is left to finish alone if the deadline passes.
template <typename Call>
auto RunBlocking(std::string_view what, Deadline deadline, Call call) {
  std::packaged_task<decltype(call())()> task(std::move(call));
  auto result = task.get_future();
  std::thread thread(std::move(task));
  if (result.wait_for(deadline - Clock::now()) == std::future_status::timeout) {
    thread.detach();
    Fail(ErrorCode::kTimeout, "timed out " + std::string(what));
  }
  thread.join();
  return result.get();
}

/// Waits until one of `watched` has an event. False at the deadline.
bool Poll(std::span<pollfd> watched, Deadline deadline);

/// A TCP connection on which every wait has a deadline. Thrift's own socket applies its timeout to
/// each system call separately, and prints its errors. Failures are kConnection or kTimeout.
class Socket {
 public:
  /// Tries each address that the host has.
  static Socket Connect(const Address& address, Deadline deadline);
  /// Returns the index of a socket that is readable or closed, or nullopt at the deadline.
  static std::optional<std::size_t> AwaitAny(std::span<const Socket* const> sockets,
                                             Deadline deadline);

  Socket(Socket&& other) noexcept;
  Socket& operator=(Socket&&) = delete;
  ~Socket();

  /// Sends `head` and then `body`, in one system call if they fit.
  void Send(std::string_view head, std::string_view body, Deadline deadline);
  /// Waits for at least one byte, and returns those that have arrived. Throws at end of stream. If
  /// the caller knows that `expected` bytes will arrive, it may wait for up to half of them.
  std::string_view Receive(std::span<char> buffer, Deadline deadline, std::size_t expected = 0);

  /// False if the peer has closed the connection, or if unread bytes are waiting.
  bool IsOpenAndIdle() const;
  /// Whether the last Send wrote any bytes to the socket.
  bool sent() const { return sent_; }

 private:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}

  /// Returns 0, or the reason as an errno.
  int Dial(const void* address, std::uint32_t length, Deadline deadline);
  bool Await(short events, Deadline deadline) const;
  void SetLowWaterMark(int bytes);

  int descriptor_;
  int wake_at_ = 1;
  bool sent_ = false;
};

}  // namespace hbase_client::internal
