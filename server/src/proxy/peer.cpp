#include "proxy/peer.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>
#include <thread>

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal::server {
namespace {

/// Takes this thread's errors from OpenSSL.
std::string TlsReason() {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(error)) return std::generic_category().message(ERR_GET_REASON(error));
  const char* reason = ERR_reason_error_string(error);
  return reason ? reason : "no reason was given";
}

bool WouldBlock() { return errno == EAGAIN || errno == EINTR; }

/// Many clients send a request 4 KiB at a time as they encode it, and one on this machine would pay
/// for waking us each time. So this watches for about as long as sleeping and waking would take.
bool IsReadableSoon(const Descriptor& socket, short events) {
  const Deadline until = After(std::chrono::microseconds(25));
  do {
    std::this_thread::yield();
    if (Await(socket, events, Deadline(), nullptr).ready) return true;
  } while (Clock::now() < until);
  return false;
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

StopSignal::StopSignal() : event_(eventfd(0, EFD_CLOEXEC)) {
  if (event_.get() < 0) Fail(ErrorCode::kConnection, std::generic_category().message(errno));
}

void StopSignal::Raise() const { eventfd_write(event_.get(), 1); }

Readiness Await(const Descriptor& socket, short events, Deadline deadline, const StopSignal* stop) {
  std::array watched{pollfd{socket.get(), events, 0},
                     pollfd{stop ? stop->descriptor() : -1, POLLIN, 0}};
  do {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    const int timeout = static_cast<int>(std::clamp<std::int64_t>(left, 0, INT_MAX));
    if (poll(watched.data(), watched.size(), timeout) > 0) {
      return {.ready = watched[0].revents != 0, .stopped = watched[1].revents != 0};
    }
  } while (Clock::now() < deadline);
  return {};
}

TlsContext LoadTls(const std::string& certificate, const std::string& key) {
  const auto require = [](bool done, const std::string& what) {
    if (!done) Fail(ErrorCode::kInvalidArgument, "can't use " + what + ": " + TlsReason());
  };
  TlsContext tls(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  require(tls != nullptr, "TLS");
  SSL_CTX_set_min_proto_version(tls.get(), TLS1_2_VERSION);
  SSL_CTX_set_mode(tls.get(), SSL_MODE_ENABLE_PARTIAL_WRITE);
  // A Thrift message says where it ends, and most clients hang up without a word.
  SSL_CTX_set_options(tls.get(), SSL_OP_IGNORE_UNEXPECTED_EOF);
  // Without this, an encrypted key would have OpenSSL ask at the terminal.
  SSL_CTX_set_default_passwd_cb(tls.get(), [](char*, int, int, void*) { return 0; });
  require(SSL_CTX_use_certificate_chain_file(tls.get(), certificate.c_str()) == 1,
          "the certificate " + keycodec::Quote(certificate));
  require(SSL_CTX_use_PrivateKey_file(tls.get(), key.c_str(), SSL_FILETYPE_PEM) == 1 &&
              SSL_CTX_check_private_key(tls.get()) == 1,
          "the key " + keycodec::Quote(key));
  return tls;
}

Peer::Peer(Descriptor socket, const TlsContext& tls) : socket_(std::move(socket)) {
  if (!tls) return;
  tls_.reset(SSL_new(tls.get()), SSL_free);
  if (!tls_ || SSL_set_fd(tls_.get(), socket_.get()) != 1) {
    Fail(ErrorCode::kConnection, "can't start TLS: " + TlsReason());
  }
  SSL_set_accept_state(tls_.get());
}

std::optional<std::string_view> Peer::Receive(Deadline deadline, const StopSignal* stop) {
  // Between calls the next request has seldom come yet, and the stop must be looked at anyway.
  const bool buffered = tls_ && SSL_has_pending(tls_.get()) == 1;
  Step step = stop && !buffered ? Step{.await = POLLIN} : TryReceive();
  if (!stop && step.await != 0 && IsReadableSoon(socket_, step.await)) step = TryReceive();
  while (step.await != 0) {
    const Readiness readiness = Await(socket_, step.await, deadline, stop);
    stopped_ = stopped_ || readiness.stopped;
    if (!readiness.ready && !readiness.stopped) return std::nullopt;
    step = readiness.ready ? TryReceive() : Step{};
  }
  return std::string_view(buffer_.data(), step.bytes);
}

void Peer::Send(std::string_view bytes, Clock::duration timeout, Deadline deadline) {
  while (!bytes.empty()) {
    const Step step = TrySend(bytes);
    bytes.remove_prefix(step.bytes);
    if (step.bytes != 0) continue;
    if (step.await == 0) Fail(ErrorCode::kConnection, "it hung up before it had read the reply");
    if (!Await(socket_, step.await, std::min(After(timeout), deadline), nullptr).ready) {
      Fail(ErrorCode::kTimeout, "it stopped reading the reply");
    }
  }
}

void Peer::Linger() {
  shutdown(socket_.get(), SHUT_WR);
  const Deadline deadline = After(std::chrono::seconds(1));
  while (Clock::now() < deadline && Await(socket_, POLLIN, deadline, nullptr).ready) {
    if (recv(socket_.get(), buffer_.data(), buffer_.size(), 0) <= 0) return;
  }
}

Peer::Step Peer::TryReceive() {
  if (tls_) return TlsStep(SSL_read(tls_.get(), buffer_.data(), static_cast<int>(buffer_.size())));
  const ssize_t count = recv(socket_.get(), buffer_.data(), buffer_.size(), 0);
  if (count >= 0) return {.bytes = static_cast<std::size_t>(count)};
  return WouldBlock() ? Step{.await = POLLIN} : Step{};
}

Peer::Step Peer::TrySend(std::string_view bytes) {
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  if (tls_) return TlsStep(SSL_write(tls_.get(), bytes.data(), size));
  const ssize_t count = send(socket_.get(), bytes.data(), size, MSG_NOSIGNAL);
  if (count >= 0) return {.bytes = static_cast<std::size_t>(count)};
  return WouldBlock() ? Step{.await = POLLOUT} : Step{};
}

Peer::Step Peer::TlsStep(int result) const {
  switch (SSL_get_error(tls_.get(), result)) {
    case SSL_ERROR_NONE:
      return {.bytes = static_cast<std::size_t>(result)};
    case SSL_ERROR_WANT_READ:
      return {.await = POLLIN};
    case SSL_ERROR_WANT_WRITE:
      return {.await = POLLOUT};
    case SSL_ERROR_SSL:
      Fail(ErrorCode::kConnection, "TLS failed: " + TlsReason());
    default:
      return {};
  }
}

}  // namespace hbase_client::internal::server
