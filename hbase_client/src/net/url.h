#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings.h"

namespace hbase_client::internal {

enum class Api { kThrift1, kThrift2 };

/// What carries Thrift's messages.
enum class Transport { kSocket, kHttp, kHttps };

/// What SASL does for the messages after the handshake, weakest first.
enum class Protection { kAuthentication, kIntegrity, kPrivacy };

/// The transport, protocol and authentication that a gateway requires.
struct Mode {
  Transport transport = Transport::kSocket;
  bool framed = false;
  bool compact = false;
  /// SASL on a socket, SPNEGO over HTTP.
  bool kerberos = false;

  bool operator==(const Mode&) const = default;
};

struct Address {
  /// An IPv6 address has no brackets here.
  std::string host{};
  std::uint16_t port = 9090;
  /// Set if the URL named a scheme.
  std::optional<Transport> transport{};
  /// The path of an HTTP gateway. It is empty or begins with a slash.
  std::string path{};

  bool operator==(const Address&) const = default;
};

/// These return the value as it is written in a URL.
std::string_view ToString(Api api);
std::string_view ToString(Protection protection);
std::string ToString(const Address& address);

/// The settings of a URL that say how to connect. What is unset is detected.
struct ConnectOptions {
  std::optional<Api> api{};
  std::optional<bool> framed{};
  std::optional<bool> compact{};
  std::optional<bool> kerberos{};
  /// The weakest protection that the client accepts.
  std::optional<Protection> protection{};
  /// The first part of the gateway's principal. Empty means "hbase" for SASL, "HTTP" for SPNEGO.
  std::string service{};
  /// Each is "Name: value". They are secrets.
  std::vector<std::string> headers{};
  std::string do_as{};
  /// The certificates to trust in place of the system's.
  std::string ca_file{};
  /// The largest request that a framed gateway takes.
  std::size_t max_frame_size = 2 << 20;
  std::size_t max_reply_size = 256 << 20;
};

struct Url {
  Settings settings{};
  /// The NAME of mem://NAME, which may be empty. There are then no gateways.
  std::optional<std::string> memory{};
  std::vector<Address> gateways{};
  ConnectOptions connect{};
  /// The settings that can't be detected, as "&name=value" each, without the headers' values.
  std::string other_settings{};
};

/// Throws kInvalidArgument, which says what is allowed and quotes nothing that may be a secret.
Url ParseUrl(std::string_view text);

}  // namespace hbase_client::internal
