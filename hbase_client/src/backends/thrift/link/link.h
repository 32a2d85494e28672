#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include <hbase_client/error.h>
#include "base/clock.h"
#include "net/url.h"

namespace hbase_client::internal {

/// One connection, as a carrier of requests and replies: it adds and removes frames, encryption or
/// HTTP, and knows nothing of what the bytes say. After it has thrown, it is only fit to destroy.
class Link {
 public:
  virtual ~Link() = default;

  /// `request` must stay as it is until the reply has ended.
  virtual void Send(std::string_view request, Deadline deadline) = 0;
  /// Sends a frame for each byte, where there are frames. Channel::ProtectBinaryValues says why.
  virtual void SendBytewise(std::string_view request, Deadline deadline) {
    Send(request, deadline);
  }
  /// The next bytes of the reply, at least one. They are good until the next call.
  virtual std::string_view Receive(Deadline deadline) = 0;
  /// Says that at least `bytes` of the reply are yet to come, so the next Receive may wait for more
  /// than the first few.
  virtual void Expect(std::size_t /*bytes*/) {}
  /// Called when the reply has been read to its end.
  virtual void EndReply(Deadline /*deadline*/) {}

  /// Between calls: false if the gateway has hung up. It does not wait.
  virtual bool IsAlive() const = 0;
  /// False only if the gateway can't have acted on the last request.
  virtual bool sent() const = 0;
  /// What was agreed, if the link uses SASL.
  virtual std::optional<Protection> protection() const { return std::nullopt; }
};

/// Connects, and authenticates if the mode does so once for a connection.
std::unique_ptr<Link> OpenLink(const Address& address, const Mode& mode,
                               const ConnectOptions& options, Deadline deadline);

/// Throws kTooLarge if a reply, or a part of one, of `size` bytes is over the limit.
void CheckReplySize(std::size_t size, std::size_t limit);

/// Each request is a POST, with a fresh SPNEGO token if the mode has Kerberos. It connects when
/// the first is sent. HTTPS checks the certificate and the host name, always.
std::unique_ptr<Link> NewHttpLink(const Address& address, const Mode& mode,
                                  const ConnectOptions& options);

/// The Remedy::setting of such a link's failure, if the gateway asked for a Kerberos ticket.
inline constexpr const char* kUseKerberos = "auth=kerberos";

/// Connects and authenticates with Kerberos, from the caller's ticket cache or client keytab as it
/// is now. It takes the strongest protection on offer, and fails if that is below what `options`
/// ask for, or the gateway does not prove who it is.
std::unique_ptr<Link> OpenSaslLink(const Address& address, const ConnectOptions& options,
                                   Deadline deadline);

/// Detects a gateway's mode from the first bytes of its answer to a harmless call. It sends no
/// credentials, and can't tell whether an HTTP gateway wants any. If the port is not a gateway's,
/// the error says what seems to be listening there.
Mode ProbeMode(const Address& address, Deadline deadline);

}  // namespace hbase_client::internal
