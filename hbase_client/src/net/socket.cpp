#include "net/socket.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// The socket's receive timeout. Because a read blocks no longer than this, it needs a poll before
/// it only near the deadline, which saves most reads a system call.
constexpr std::chrono::microseconds kLongestRead(200'000);
/// The smallest low-water mark (SO_RCVLOWAT) that is worth setting. A lower one saves no wake-ups.
constexpr std::size_t kMinMark = 16 << 10;

[[noreturn]] void FailWith(std::string_view what, int error) {
  Fail(error == ETIMEDOUT ? ErrorCode::kTimeout : ErrorCode::kConnection,
       std::string(what) + ": " + std::generic_category().message(error));
}

std::shared_ptr<addrinfo> Resolve(const Address& address, Deadline deadline) {
  const auto [status, found] = RunBlocking("looking up the host name", deadline, [address] {
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* list = nullptr;
    const int result =
        getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &list);
    return std::pair(result, result == 0 ? std::shared_ptr<addrinfo>(list, freeaddrinfo) : nullptr);
  });
  if (status != 0) {
    Fail(ErrorCode::kConnection, std::string("can't resolve the host: ") + gai_strerror(status));
  }
  return found;
}

iovec Piece(std::string_view bytes) { return {const_cast<char*>(bytes.data()), bytes.size()}; }

}  // namespace

bool Poll(std::span<pollfd> watched, Deadline deadline) {
  while (true) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    const int ready = poll(watched.data(), watched.size(),
                           static_cast<int>(std::clamp<std::int64_t>(left, 0, INT_MAX)));
    if (ready > 0) return true;
    if (ready < 0 && errno != EINTR) FailWith("can't wait for the socket", errno);
    if (Clock::now() >= deadline) return false;
  }
}

Socket Socket::Connect(const Address& address, Deadline deadline) {
  const std::shared_ptr<addrinfo> found = Resolve(address, deadline);
  int error = 0;
  for (const addrinfo* next = found.get(); next != nullptr; next = next->ai_next) {
    Socket socket(::socket(next->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    // An address that never answers must leave time to try the next one.
    const Deadline limit = next->ai_next ? HalfwayTo(deadline) : deadline;
    const int result =
        socket.descriptor_ < 0 ? errno : socket.Dial(next->ai_addr, next->ai_addrlen, limit);
    if (result == 0) return socket;
    // Report a refused connection in preference to, say, an unsupported address family.
    if (error != ECONNREFUSED) error = result;
  }
  FailWith("can't connect", error);
}

int Socket::Dial(const void* address, std::uint32_t length, Deadline deadline) {
  const int on = 1;
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const timeval longest_read{.tv_sec = 0, .tv_usec = kLongestRead.count()};
  if (setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &longest_read, sizeof longest_read) != 0 ||
      (connect(descriptor_, static_cast<const sockaddr*>(address), length) != 0 &&
       errno != EINPROGRESS) ||
      fcntl(descriptor_, F_SETFL, 0) != 0) {
    return errno;
  }
  if (!Await(POLLOUT, deadline)) return ETIMEDOUT;
  int error = 0;
  socklen_t size = sizeof error;
  return getsockopt(descriptor_, SOL_SOCKET, SO_ERROR, &error, &size) == 0 ? error : errno;
}

std::optional<std::size_t> Socket::AwaitAny(std::span<const Socket* const> sockets,
                                            Deadline deadline) {
  std::vector<pollfd> watched;
  for (const Socket* socket : sockets) watched.push_back({socket->descriptor_, POLLIN, 0});
  if (!Poll(watched, deadline)) return std::nullopt;
  return std::ranges::find_if(watched, &pollfd::revents) - watched.begin();
}

Socket::Socket(Socket&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), wake_at_(other.wake_at_) {}

Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

bool Socket::Await(short events, Deadline deadline) const {
  pollfd watched{descriptor_, events, 0};
  return Poll({&watched, 1}, deadline);
}

void Socket::Send(std::string_view head, std::string_view body, Deadline deadline) {
  sent_ = false;
  while (!head.empty() || !body.empty()) {
    if (Clock::now() >= deadline) Fail(ErrorCode::kTimeout, "timed out sending the request");
    std::array pieces = {Piece(head), Piece(body)};
    msghdr message{};
    message.msg_iov = pieces.data();
    message.msg_iovlen = pieces.size();
    const ssize_t count = sendmsg(descriptor_, &message, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0) {
      if (errno != EAGAIN && errno != EINTR) FailWith("can't send the request", errno);
      Await(POLLOUT, deadline);
      continue;
    }
    sent_ = true;
    const std::size_t of_head = std::min<std::size_t>(count, head.size());
    head.remove_prefix(of_head);
    body.remove_prefix(count - of_head);
  }
}

void Socket::SetLowWaterMark(int bytes) {
  if (bytes == wake_at_) return;
  if (setsockopt(descriptor_, SOL_SOCKET, SO_RCVLOWAT, &bytes, sizeof bytes) != 0) {
    FailWith("can't read the reply", errno);
  }
  wake_at_ = bytes;
}

std::string_view Socket::Receive(std::span<char> buffer, Deadline deadline, std::size_t expected) {
  // Use half, because Linux consumes what has arrived and then waits for the whole mark again.
  const std::size_t mark = std::min(expected, buffer.size()) / 2;
  SetLowWaterMark(mark < kMinMark ? 1 : static_cast<int>(mark));
  for (auto now = Clock::now(); now < deadline; now = Clock::now()) {
    if (deadline - now < 2 * kLongestRead && !Await(POLLIN, deadline)) break;
    const ssize_t count = recv(descriptor_, buffer.data(), buffer.size(), 0);
    if (count > 0) return {buffer.data(), static_cast<std::size_t>(count)};
    if (count == 0) Fail(ErrorCode::kConnection, "the gateway closed the connection");
    if (errno != EAGAIN && errno != EINTR) FailWith("can't read the reply", errno);
  }
  Fail(ErrorCode::kTimeout, "timed out waiting for the reply");
}

bool Socket::IsOpenAndIdle() const {
  char byte = 0;
  return recv(descriptor_, &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

}  // namespace hbase_client::internal
