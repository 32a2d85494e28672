#include "proxy/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <memory>
#include <system_error>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal::server {
namespace {

using namespace std::chrono_literals;
using keycodec::Quote;

std::shared_ptr<addrinfo> Resolve(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (host.empty() || error != std::errc() || end != port.data() + port.size()) {
    Fail(ErrorCode::kInvalidArgument,
         Quote(address) + " is not an address to listen on: use HOST:PORT, as in 127.0.0.1:9095");
  }

  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int status = getaddrinfo(host.c_str(), port.c_str(), &hints, &found); status != 0) {
    Fail(ErrorCode::kConnection, "can't resolve " + Quote(host) + ": " + gai_strerror(status));
  }
  return {found, freeaddrinfo};
}

/// Where a name has both kinds of address, as "localhost" has, more clients can reach IPv4.
const addrinfo* Choose(const addrinfo* first) {
  for (const addrinfo* next = first; next != nullptr; next = next->ai_next) {
    if (next->ai_family == AF_INET) return next;
  }
  return first;
}

bool IsLoopback(const addrinfo& address) {
  if (address.ai_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(address.ai_addr)->sin6_addr);
  }
  const in_addr& host = reinterpret_cast<const sockaddr_in*>(address.ai_addr)->sin_addr;
  return ntohl(host.s_addr) >> 24 == IN_LOOPBACKNET;
}

void TurnOn(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

Descriptor Listen(const Listener::Options& options) {
  const std::shared_ptr<addrinfo> found = Resolve(options.address);
  const addrinfo& address = *Choose(found.get());
  if (!options.allow_remote && !IsLoopback(address)) {
    Fail(ErrorCode::kInvalidArgument,
         Quote(options.address) +
             " is not a loopback address. Whoever reaches the proxy acts with its credentials, so "
             "listening there needs --allow-remote");
  }
  Descriptor socket(::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (socket.get() >= 0) TurnOn(socket, SOL_SOCKET, SO_REUSEADDR);
  if (socket.get() < 0 || bind(socket.get(), address.ai_addr, address.ai_addrlen) != 0 ||
      listen(socket.get(), SOMAXCONN) != 0) {
    const std::string reason = std::generic_category().message(errno);
    Fail(ErrorCode::kConnection, "can't listen on " + Quote(options.address) + ": " + reason);
  }
  return socket;
}

/// `get` is getsockname or getpeername.
std::string NameOf(const Descriptor& socket, int (*get)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (get(socket.get(), address, &size) != 0 ||
      getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return "a client that has gone";
  }
  const std::string name = host.data();
  return (storage.ss_family == AF_INET6 ? "[" + name + "]" : name) + ":" + port.data();
}

}  // namespace

Listener::Listener(Options options)
    : options_(std::move(options)),
      socket_(Listen(options_)),
      address_(NameOf(socket_, getsockname)),
      acceptor_([this] { Run(); }) {}

Listener::~Listener() { stop_.Raise(); }

void Listener::Run() {
  // OpenSSL writes without MSG_NOSIGNAL. The workers inherit this.
  sigset_t broken_pipe;
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

  std::uint64_t reported = 0;
  for (Deadline tick = After(1s);;) {
    const Readiness readiness = Await(socket_, POLLIN, tick, &stop_);
    if (readiness.stopped) break;
    workers_.remove_if([](const Worker& worker) { return worker.done.load(); });
    if (readiness.ready) Accept();
    if (Clock::now() < tick) continue;
    if (options_.tick) options_.tick(refused_ - reported);
    reported = refused_;
    tick = After(1s);
  }
  socket_ = Descriptor();
  workers_.clear();
  if (options_.tick) options_.tick(refused_ - reported);  // What the last second has brought.
}

void Listener::Accept() {
  Descriptor socket(accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (socket.get() < 0) {
    // Out of descriptors, the connection stays queued and would wake this thread without end.
    if (errno == EMFILE || errno == ENFILE) std::this_thread::sleep_for(100ms);
    return;
  }
  if (open_ >= options_.max_connections) {
    ++refused_;
    return;
  }
  TurnOn(socket, IPPROTO_TCP, TCP_NODELAY);
  TurnOn(socket, SOL_SOCKET, SO_KEEPALIVE);
  ++open_;
  Worker& worker = workers_.emplace_back();
  try {
    worker.thread = std::jthread([this, &worker, socket = std::move(socket)]() mutable {
      const std::string from = NameOf(socket, getpeername);
      options_.serve(std::move(socket), from, stop_);
      --open_;
      worker.done = true;
    });
  } catch (const std::system_error&) {
    workers_.pop_back();
    --open_;
    ++refused_;
  }
}

}  // namespace hbase_client::internal::server
