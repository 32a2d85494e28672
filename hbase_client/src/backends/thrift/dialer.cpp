#include "backends/thrift/dialer.h"

#include <algorithm>
#include <string>

#include "backends/thrift/link/link.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// How long to wait for an answer in the mode that the URL states, before probing for another.
constexpr auto kStatedModeTimeout = std::chrono::seconds(1);

[[noreturn]] void FailAsUnauthenticated() {
  Fail(ErrorCode::kAuthentication,
       "the URL asks for Kerberos, but the gateway lets anyone in without it",
       {"secure the gateway, or leave out auth, qop and service"});
}

[[noreturn]] void FailToMatch(const std::string& setting, std::string_view right,
                              ErrorCode code = ErrorCode::kConnection) {
  const std::string proposed = setting + "=" + std::string(right);
  Fail(code, "the gateway does not match the URL's " + setting,
       {.advice = "use " + proposed + ", or leave it out", .setting = proposed});
}

/// The first connection. An HTTP gateway is tried without a ticket to learn whether it wants one.
std::unique_ptr<Connection> OpenFirst(const Address& address, const ConnectOptions& options,
                                      Mode mode, Deadline deadline) {
  if (mode.transport == Transport::kSocket)
    return std::make_unique<Connection>(address, options, mode, deadline);
  try {
    auto connection = std::make_unique<Connection>(address, options, mode, deadline);
    if (options.kerberos == true) FailAsUnauthenticated();
    return connection;
  } catch (const Error& error) {
    if (error.details().remedy.setting != kUseKerberos || options.kerberos == false) throw;
  }
  mode.kerberos = true;
  return std::make_unique<Connection>(address, options, mode, deadline);
}

/// The mode that the URL describes, if it says anything of one.
std::optional<Mode> StatedMode(const Address& address, const ConnectOptions& options) {
  if (address.transport) return Mode{.transport = *address.transport};
  if (!options.framed && !options.compact && options.kerberos != true) return std::nullopt;
  return Mode{.framed = options.framed == true,
              .compact = options.compact == true,
              .kerberos = options.kerberos == true};
}

void CheckMatch(const Address& address, const ConnectOptions& options, const Mode& found) {
  const bool socket = found.transport == Transport::kSocket;
  const bool socket_settings =
      options.framed == true || options.compact == true || options.protection;
  if (address.transport ? address.transport != found.transport : socket_settings && !socket) {
    const Address right{.host = address.host, .port = address.port, .transport = found.transport};
    const char* speaks = found.transport == Transport::kHttp ? "HTTP" : "HTTPS";
    Fail(ErrorCode::kConnection,
         std::string("the gateway speaks ") + (socket ? "Thrift on a bare socket" : speaks),
         {"use " + ToString(right) +
          (socket_settings ? ", without transport, protocol or qop" : "")});
  }
  if (!socket) return;
  if (options.kerberos == true && !found.kerberos) FailAsUnauthenticated();
  if (options.kerberos == false && found.kerberos) {
    FailToMatch("auth", "kerberos", ErrorCode::kAuthentication);
  }
  if (options.framed == !found.framed)
    FailToMatch("transport", found.framed ? "framed" : "buffered");
  if (options.compact == !found.compact && !found.kerberos) {
    FailToMatch("protocol", found.compact ? "compact" : "binary");
  }
}

/// Probes an http:// or https:// address. A proxy there may hang up on a probe, or answer in plain
/// HTTP on its TLS port. Neither shows that the URL is wrong, so its scheme is then kept.
Mode ProbeWebAddress(const Address& address, Deadline deadline) {
  try {
    const Mode found = ProbeMode(address, deadline);
    if (found.transport != Transport::kHttp) return found;
  } catch (const ConnectionError&) {
    return {.transport = *address.transport};
  }
  return {.transport = *address.transport};
}

/// A wrong mode shows as a hang or a reset, so the gateway is probed to name the right one.
std::unique_ptr<Connection> Detect(const Address& address, const ConnectOptions& options,
                                   Deadline deadline) {
  if (const auto stated = StatedMode(address, options)) {
    try {
      return OpenFirst(address, options, *stated, std::min(deadline, After(kStatedModeTimeout)));
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kAuthentication || Clock::now() >= deadline) throw;
    }
  }
  Mode found =
      address.transport ? ProbeWebAddress(address, deadline) : ProbeMode(address, deadline);
  CheckMatch(address, options, found);
  if (!found.kerberos) return OpenFirst(address, options, found, deadline);
  // Behind SASL the protocol can't be probed, but a gateway hangs up on the wrong one.
  found.compact = options.compact == true;
  try {
    return std::make_unique<Connection>(address, options, found, deadline);
  } catch (const ConnectionError& error) {
    if (error.code() == ErrorCode::kAuthentication) throw;
  }
  found.compact = !found.compact;
  auto connection = std::make_unique<Connection>(address, options, found, deadline);
  if (options.compact) FailToMatch("protocol", found.compact ? "compact" : "binary");
  return connection;
}

}  // namespace

Connection::Connection(const Address& address, const ConnectOptions& options, const Mode& mode,
                       Deadline deadline)
    : channel(address, mode, options, deadline),
      api(channel.AskApi(deadline)),
      backend(api == Api::kThrift1 ? NewThrift1Backend(channel) : NewThrift2Backend(channel)) {}

std::unique_ptr<Connection> Dial(const Address& address, const ConnectOptions& options,
                                 const std::optional<Mode>& known, Deadline deadline) {
  auto connection = known ? std::make_unique<Connection>(address, options, *known, deadline)
                          : Detect(address, options, deadline);
  if (options.api && options.api != connection->api) {
    FailToMatch("api", ToString(connection->api));
  }
  return connection;
}

}  // namespace hbase_client::internal
