#include <algorithm>
#include <array>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <keycodec/escape.h>
#include "backends/thrift/link/link.h"
#include "base/errors.h"
#include "net/socket.h"
#include "protocol/message_buffer.h"

namespace hbase_client::internal {
namespace {

using namespace std::string_literals;
using namespace std::string_view_literals;

/// A gateway that requires SASL never answers a plain call. After this long a SASL probe is sent
/// too, while the first probe stays open in case the gateway is only slow.
constexpr auto kAnswerTimeout = std::chrono::milliseconds(700);

constexpr Mode kPlain{};
constexpr Mode kSasl{.kerberos = true};

/// getThriftServerType, or the start of a SASL handshake with a mechanism that does not exist.
std::string ProbeRequest(const Mode& mode) {
  if (mode.kerberos) return "\x01" + FrameHeader(1) + "X";
  const std::string call = mode.compact ? "\x82\x21\0\x13getThriftServerType\0"s
                                        : "\x80\x01\0\x01\0\0\0\x13getThriftServerType\0\0\0\0\0"s;
  return mode.framed ? FrameHeader(call.size()) + call : call;
}

/// How many bytes of an answer Recognize needs.
constexpr std::size_t kBytesToRecognize = 6;

[[noreturn]] void FailAsWrongPort(const std::string& cause) {
  Fail(ErrorCode::kConnection, cause,
       {"give the port of a Thrift gateway; `hbase thrift2 start` starts one on port 9090"});
}

/// ZooKeeper answers its own four-letter command, if only to say that it is not allowed.
bool IsZooKeeper(const Address& address, Deadline deadline) {
  std::array<char, 64> buffer{};
  try {
    Socket socket = Socket::Connect(address, deadline);
    socket.Send({}, "srvr", deadline);
    const std::string_view answer = socket.Receive(buffer, deadline);
    return answer.starts_with("Zookeeper") || answer.starts_with("srvr is not");
  } catch (const Error&) {
    return false;
  }
}

Mode Recognize(const Mode& asked, std::string_view answer) {
  if (answer.starts_with("HTTP/")) return {.transport = Transport::kHttp};
  if (answer.starts_with("\x15\x03")) return {.transport = Transport::kHttps};  // A TLS alert.
  if (answer.starts_with("\x03\0"sv) || answer.starts_with("\x04\0"sv)) return kSasl;
  const std::string_view message = answer.substr(asked.framed ? 4 : 0);
  if (message.starts_with(asked.compact ? "\x82" : "\x80\x01")) return asked;
  FailAsWrongPort("this is not a Thrift gateway: it answered " +
                  keycodec::Quote(answer.substr(0, 32)));
}

/// Sends probes in several modes, each on a connection of its own.
class Prober {
 public:
  Prober(const Address& address, Deadline deadline) : address_(address), deadline_(deadline) {}

  void Ask(const Mode& mode) {
    open_.push_back({mode, Socket::Connect(address_, deadline_)});
    try {
      open_.back().socket.Send({}, ProbeRequest(mode), deadline_);
    } catch (const ConnectionError&) {
      open_.pop_back();
    }
  }

  /// Waits for an answer to any probe, until `limit` or until the probe in `mode` is disconnected.
  std::optional<Mode> Await(const Mode& mode, Deadline limit) {
    while (IsOpen(mode)) {
      std::vector<const Socket*> sockets;
      for (const Probe& probe : open_) sockets.push_back(&probe.socket);
      const auto ready = Socket::AwaitAny(sockets, std::min(limit, deadline_));
      if (!ready || Clock::now() >= deadline_) break;
      if (const auto found = Read(std::next(open_.begin(), static_cast<int>(*ready)))) return found;
    }
    if (Clock::now() < deadline_) return std::nullopt;
    Fail(ErrorCode::kTimeout,
         "timed out: the connection is accepted, but nothing answers. The gateway's "
         "thread pool may be full, since each open connection holds a thread",
         {"check the port, close idle clients, or raise hbase.thrift.maxWorkerThreads"});
  }

  bool IsOpen(const Mode& mode) const { return std::ranges::count(open_, mode, &Probe::mode) > 0; }

 private:
  struct Probe {
    Mode mode;
    Socket socket;
    std::string answer{};
  };

  std::optional<Mode> Read(std::list<Probe>::iterator probe) {
    std::array<char, 512> buffer{};
    try {
      probe->answer += probe->socket.Receive(buffer, deadline_);
    } catch (const ConnectionError&) {
      open_.erase(probe);
      return std::nullopt;
    }
    if (probe->answer.size() < kBytesToRecognize) return std::nullopt;
    return Recognize(probe->mode, probe->answer);
  }

  const Address& address_;
  Deadline deadline_;
  std::list<Probe> open_;
};

}  // namespace

// The order matters. Every kind of gateway but SASL's answers or hangs up on an unframed binary
// call, whereas a framed call leaves an unframed gateway waiting for more.
Mode ProbeMode(const Address& address, Deadline deadline) {
  Prober prober(address, deadline);
  prober.Ask(kPlain);
  if (const auto found = prober.Await(kPlain, After(kAnswerTimeout))) return *found;
  if (prober.IsOpen(kPlain)) {
    prober.Ask(kSasl);
    if (const auto found = prober.Await(kPlain, deadline)) return *found;
  }
  for (const Mode& mode :
       {Mode{.framed = true}, Mode{.framed = true, .compact = true}, Mode{.compact = true}}) {
    prober.Ask(mode);
    if (const auto found = prober.Await(mode, deadline)) return *found;
  }
  if (IsZooKeeper(address, std::min(deadline, After(kAnswerTimeout)))) {
    FailAsWrongPort("this is ZooKeeper, not a Thrift gateway");
  }
  Fail(ErrorCode::kConnection,
       "it hangs up on every kind of Thrift call, as a master or a region server does, "
       "or a gateway whose thread pool and queue are full",
       {"give the port of a Thrift gateway, or raise its hbase.thrift.maxWorkerThreads"});
}

}  // namespace hbase_client::internal
