#pragma once

#include <array>
#include <optional>
#include <thread>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>

#include <hbase_client/proxy.h>
#include "base/errors.h"
#include "handlers/stream.h"
#include "net/socket.h"

namespace hbase_client::internal::server {

namespace asio = boost::asio;
using boost::system::error_code;

/// A socket as a blocking Asio stream under the proxy's timeouts, which Asio's own blocking calls
/// lack. It throws kTimeout for a client that stalls.
class TimedSocket {
 public:
  using lowest_layer_type = asio::ip::tcp::socket::lowest_layer_type;
  using executor_type = asio::ip::tcp::socket::executor_type;

  /// `stop` is a descriptor that becomes readable when the listener stops.
  TimedSocket(asio::ip::tcp::socket socket, const ProxyLimits& limits, int stop)
      : socket_(std::move(socket)), limits_(limits), stop_(stop) {
    socket_.non_blocking(true);
    socket_.set_option(asio::ip::tcp::no_delay(true));
    socket_.set_option(asio::socket_base::keep_alive(true));
  }

  /// Between calls, the idle timeout and the listener's stop end the stream.
  void BeginIdle() { Begin(true, limits_.idle_timeout); }
  void BeginMessage() { Begin(false, kStallsPerMessage * limits_.stall_timeout); }
  /// Whether a read has seen the listener's stop.
  bool stopped() const { return stopped_; }

  lowest_layer_type& lowest_layer() { return socket_.lowest_layer(); }

  std::size_t read_some(const auto& room, error_code& error) {
    while (!idle_ || AwaitCallOrStop()) {
      const std::size_t size = socket_.read_some(room, error);
      if (error != asio::error::would_block) return size;
      if (!idle_ && !IsReadableSoon() && !Await(POLLIN, StallDeadline()))
        Fail(ErrorCode::kTimeout, "the request stalled");
    }
    error = asio::error::eof;
    return 0;
  }

  std::size_t write_some(const auto& bytes, error_code& error) {
    while (true) {
      const std::size_t size = socket_.write_some(bytes, error);
      if (error != asio::error::would_block) return size;
      if (!Await(POLLOUT, StallDeadline()))
        Fail(ErrorCode::kTimeout, "it stopped reading the reply");
    }
  }

  /// Shuts down the sending side, and briefly discards incoming bytes. Closing a socket that has
  /// unread bytes resets the connection, and the peer might then lose the last reply.
  void Linger(const asio::mutable_buffer& room) {
    ::shutdown(socket_.native_handle(), SHUT_WR);
    const Deadline deadline = After(std::chrono::seconds(1));
    for (error_code error; !error && Clock::now() < deadline && Await(POLLIN, deadline);)
      socket_.read_some(room, error);
  }

 private:
  /// A slow client gets this many stall timeouts in total for one request or reply.
  static constexpr int kStallsPerMessage = 10;

  void Begin(bool idle, Clock::duration timeout) {
    idle_ = idle;
    deadline_ = After(timeout);
  }

  Deadline StallDeadline() const { return std::min(After(limits_.stall_timeout), deadline_); }

  bool Await(short events, Deadline deadline) {
    pollfd watched{socket_.native_handle(), events, 0};
    return Poll({&watched, 1}, deadline);
  }

  bool AwaitCallOrStop() {
    std::array watched{pollfd{socket_.native_handle(), POLLIN, 0}, pollfd{stop_, POLLIN, 0}};
    Poll(watched, deadline_);
    stopped_ = watched[1].revents != 0;
    return watched[0].revents != 0;
  }

  /// Polls without sleeping, for about as long as a sleep and a wake-up would take. Many clients
  /// send a request 4 KiB at a time as they encode it, and a local client would otherwise pay for
  /// waking this thread on each send.
  bool IsReadableSoon() {
    for (const Deadline until = After(std::chrono::microseconds(25)); Clock::now() < until;) {
      std::this_thread::yield();
      if (Await(POLLIN, Deadline())) return true;
    }
    return false;
  }

  asio::ip::tcp::socket socket_;
  const ProxyLimits& limits_;
  const int stop_;
  Deadline deadline_;
  bool idle_ = false;
  bool stopped_ = false;
};

/// An accepted connection. Without a TLS context it is plain TCP.
class Connection final : public Stream {
 public:
  Connection(TimedSocket socket, std::optional<asio::ssl::context>& tls)
      : socket_(std::move(socket)) {
    if (tls) tls_.emplace(socket_, *tls);
  }

  // A call that had arrived when the listener stopped is the last to be served.
  std::string_view AwaitCall() override {
    if (socket_.stopped()) return {};
    socket_.BeginIdle();
    error_code error;
    if (tls_ && !std::exchange(shook_hands_, true))
      CheckTls(tls_->handshake(asio::ssl::stream_base::server, error));
    const std::string_view bytes = error ? "" : ReceiveMore();
    socket_.BeginMessage();
    return bytes;
  }

  std::string_view ReceiveMore() override {
    error_code error;
    const asio::mutable_buffer room = asio::buffer(buffer_);
    const std::size_t size = tls_ ? tls_->read_some(room, error) : socket_.read_some(room, error);
    CheckTls(error);
    return {buffer_.data(), size};
  }

  void Send(std::string_view reply) override {
    socket_.BeginMessage();
    for (error_code error; !reply.empty();) {
      const asio::const_buffer bytes = asio::buffer(reply);
      reply.remove_prefix(tls_ ? tls_->write_some(bytes, error) : socket_.write_some(bytes, error));
      if (error) Fail(ErrorCode::kConnection, "it hung up before it had read the reply");
    }
    socket_.BeginMessage();  // The next request may have begun already.
  }

  void Linger() { socket_.Linger(asio::buffer(buffer_)); }

 private:
  /// Throws for a TLS error. Other errors just end the stream, as most clients close abruptly.
  static void CheckTls(const error_code& error) {
    if (error.category() == asio::error::get_ssl_category())
      Fail(ErrorCode::kConnection, "TLS failed: " + error.message());
  }

  TimedSocket socket_;
  std::optional<asio::ssl::stream<TimedSocket&>> tls_;
  bool shook_hands_ = false;
  /// Left uninitialized, so that a connection with small requests takes little memory.
  std::array<char, 64 << 10> buffer_;
};

}  // namespace hbase_client::internal::server
