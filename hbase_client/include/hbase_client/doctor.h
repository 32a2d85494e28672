#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/error.h>

namespace hbase_client {

/// The findings for one gateway. A field is empty if a problem prevented finding it out.
struct GatewayDiagnosis {
  struct Problem {
    ErrorCode code = ErrorCode::kConnection;
    std::string cause{};
    /// What the user should do, as an instruction.
    std::string fix{};
  };

  std::string address{};
  /// "thrift1", "thrift2" or "memory".
  std::string api{};
  /// "buffered", "framed", "http" or "https".
  std::string transport{};
  /// "binary" or "compact".
  std::string protocol{};
  /// "none", "sasl" or "spnego". The last two are Kerberos.
  std::string authentication{};
  /// Under SASL: "authentication", "integrity" or "privacy".
  std::string qop{};
  /// A URL for this gateway with every detected setting spelled out. Header values are omitted.
  std::string url{};

  /// The median of a few calls that the gateway answers by itself, and of a few one-row reads.
  std::optional<std::chrono::microseconds> gateway_latency{};
  std::optional<std::chrono::microseconds> read_latency{};
  /// Unset if the gateway, HBase's master and a region server all answered.
  std::optional<Problem> problem{};
};

struct DiagnoseOptions {
  /// For how long to go on trying a gateway that has a problem.
  std::chrono::milliseconds wait{};
};

/// Examines each gateway of a URL, and changes nothing. Each attempt gives a gateway 4 s to answer
/// and HBase 15 s, or the URL's timeout if that is less. Throws only for a bad URL.
std::vector<GatewayDiagnosis> Diagnose(std::string_view url, const DiagnoseOptions& options = {});

}  // namespace hbase_client
