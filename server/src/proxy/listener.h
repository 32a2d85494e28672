#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <string>
#include <thread>

#include "proxy/peer.h"

namespace hbase_client::internal::server {

/// Accepts connections, and gives each a thread.
class Listener {
 public:
  struct Options {
    /// "HOST:PORT".
    std::string address{};
    bool allow_remote = false;
    std::size_t max_connections = 0;
    /// Serves a connection, and returns soon after `stop` is raised. It must not throw.
    std::function<void(Descriptor socket, const std::string& from, const StopSignal& stop)> serve{};
    /// Runs about once a second, with how many connections were turned away since it last ran.
    std::function<void(std::uint64_t refused)> tick{};
  };

  /// Throws kInvalidArgument for an address that is malformed or not allowed, and kConnection if it
  /// can't be bound.
  explicit Listener(Options options);
  /// Stops listening, and waits for the connections to end.
  ~Listener();
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  /// As bound.
  const std::string& address() const { return address_; }
  std::size_t open_connections() const { return open_; }
  std::uint64_t refused_connections() const { return refused_; }

 private:
  struct Worker {
    std::atomic<bool> done = false;
    std::jthread thread;
  };

  void Run();
  void Accept();

  const Options options_;
  Descriptor socket_;
  const std::string address_;
  const StopSignal stop_;
  std::atomic<std::size_t> open_ = 0;
  std::atomic<std::uint64_t> refused_ = 0;
  /// Only the acceptor uses it.
  std::list<Worker> workers_;
  std::jthread acceptor_;
};

}  // namespace hbase_client::internal::server
