#include "proxy/listener.h"

#include <atomic>
#include <list>

#include <boost/asio/connect_pipe.hpp>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <boost/lexical_cast.hpp>

#include <keycodec/escape.h>
#include "base/units.h"
#include "proxy/connection.h"

namespace hbase_client::internal::server {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using keycodec::Quote;

tcp::endpoint Resolve(asio::io_context& io, const std::string& address) {
  const std::size_t colon = address.rfind(':');
  const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || !ParseInteger<std::uint16_t>(port)) {
    Fail(ErrorCode::kInvalidArgument,
         Quote(address) + " is not an address to listen on: use HOST:PORT, as in 127.0.0.1:9095");
  }
  error_code error;
  const auto found = tcp::resolver(io).resolve(host, port, tcp::resolver::numeric_service, error);
  if (error) Fail(ErrorCode::kConnection, "can't resolve " + Quote(host) + ": " + error.message());
  // Where a name has both kinds of address, as "localhost" has, more clients can reach IPv4.
  for (const tcp::endpoint endpoint : found) {
    if (endpoint.address().is_v4()) return endpoint;
  }
  return *found.begin();
}

tcp::acceptor Listen(asio::io_context& io, const Listener::Options& options) try {
  const tcp::endpoint endpoint = Resolve(io, options.address);
  if (!options.allow_remote && !endpoint.address().is_loopback()) {
    Fail(ErrorCode::kInvalidArgument,
         Quote(options.address) +
             " is not a loopback address. Whoever reaches the proxy acts with its credentials, so "
             "listening there needs --allow-remote");
  }
  return {io, endpoint};
} catch (const boost::system::system_error& error) {
  Fail(ErrorCode::kConnection,
       "can't listen on " + Quote(options.address) + ": " + error.code().message());
}

std::optional<asio::ssl::context> LoadTls(const std::string& certificate, const std::string& key) {
  if (certificate.empty() != key.empty())
    Fail(ErrorCode::kInvalidArgument, "TLS needs both a certificate and its key");
  if (key.empty()) return std::nullopt;
  asio::ssl::context tls(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
  // Without this, an encrypted key would have OpenSSL ask at the terminal.
  tls.set_password_callback([](auto...) { return std::string(); });
  std::string what = "the certificate " + Quote(certificate);
  try {
    tls.use_certificate_chain_file(certificate);
    what = "the key " + Quote(key);
    tls.use_private_key_file(key, asio::ssl::context::pem);
  } catch (const boost::system::system_error& error) {
    // Asio has no message for a system error that OpenSSL passes on.
    const auto code = static_cast<unsigned>(error.code().value());
    Fail(ErrorCode::kInvalidArgument,
         "can't use " + what + ": " +
             (ERR_SYSTEM_ERROR(code) ? std::generic_category().message(ERR_GET_REASON(code))
                                     : error.code().message()));
  }
  if (SSL_CTX_check_private_key(tls.native_handle()) != 1)
    Fail(ErrorCode::kInvalidArgument, "can't use " + what + ": it is not the certificate's");
  return tls;
}

/// Asio leaves its descriptors open in any program that this process starts.
void CloseOnExec(auto& object) { fcntl(object.native_handle(), F_SETFD, FD_CLOEXEC); }

class AsioListener final : public Listener {
 public:
  explicit AsioListener(Options options) : options_(std::move(options)) {
    asio::connect_pipe(stop_, raise_stop_);
    CloseOnExec(stop_);
    CloseOnExec(raise_stop_);
    CloseOnExec(acceptor_);
    acceptor_.non_blocking(true);
    thread_ = std::jthread([this] { Run(); });
  }

  ~AsioListener() override {
    error_code ignored;
    raise_stop_.write_some(asio::buffer("!"), ignored);
  }

  const std::string& address() const override { return address_; }
  std::size_t open_connections() const override { return open_; }
  std::uint64_t refused_connections() const override { return refused_; }

 private:
  struct Worker {
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void Run() {
    std::array watched{pollfd{acceptor_.native_handle(), POLLIN, 0},
                       pollfd{stop_.native_handle(), POLLIN, 0}};
    std::uint64_t reported = 0;
    const auto tick = [&] {
      if (options_.tick) options_.tick(refused_ - std::exchange(reported, refused_));
    };
    for (Deadline next_tick = After(1s); !Poll(watched, next_tick) || watched[1].revents == 0;) {
      workers_.remove_if([](const Worker& worker) { return worker.done.load(); });
      if (watched[0].revents != 0) Accept();
      if (Clock::now() < next_tick) continue;
      tick();
      next_tick = After(1s);
    }
    acceptor_ = tcp::acceptor(io_);
    workers_.clear();
    tick();  // Report the connections refused since the last tick.
  }

  void Accept() {
    error_code error;
    tcp::endpoint from;
    tcp::socket socket = acceptor_.accept(from, error);
    // With no free descriptor the connection stays queued, so sleep to avoid a busy loop.
    if (error.value() == EMFILE || error.value() == ENFILE) Time().SleepUntil(After(100ms));
    if (error) return;
    CloseOnExec(socket);
    if (open_ >= options_.limits.connections) {
      ++refused_;
      return;
    }
    ++open_;
    Worker& worker = workers_.emplace_back();
    try {
      worker.thread = std::jthread([this, &worker, from, socket = std::move(socket)]() mutable {
        Serve(std::move(socket), from);
        --open_;
        worker.done = true;
      });
    } catch (const std::system_error&) {
      workers_.pop_back();
      --open_;
      ++refused_;
    }
  }

  void Serve(tcp::socket socket, const tcp::endpoint& from) {
    std::optional<Connection> connection;
    try {
      options_.serve(connection.emplace(
          TimedSocket(std::move(socket), options_.limits, stop_.native_handle()), tls_));
    } catch (const std::exception& error) {
      options_.warn("closed the connection from " + boost::lexical_cast<std::string>(from) + ": " +
                    error.what());
      if (connection) connection->Linger();
    }
  }

  const Options options_;
  /// It is never run, since each connection blocks a thread of its own.
  asio::io_context io_;
  std::optional<asio::ssl::context> tls_ = LoadTls(options_.tls_certificate, options_.tls_key);
  tcp::acceptor acceptor_ = Listen(io_, options_);
  const std::string address_ = boost::lexical_cast<std::string>(acceptor_.local_endpoint());
  asio::readable_pipe stop_{io_};
  asio::writable_pipe raise_stop_{io_};
  std::atomic<std::size_t> open_ = 0;
  std::atomic<std::uint64_t> refused_ = 0;
  /// Only the accepting thread uses it.
  std::list<Worker> workers_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Listener> Listener::Start(Options options) {
  return std::make_unique<AsioListener>(std::move(options));
}

}  // namespace hbase_client::internal::server
