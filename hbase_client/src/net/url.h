#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings.h"
#include "net/endpoint.h"

namespace hbase_client::internal {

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
