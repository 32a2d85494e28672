#pragma once

#include <cstdint>
#include <string_view>

namespace keycodec {

/// The `draw` for Codec::Encode that places the cells of `key` at `timestamp` under `salt`. Every
/// writer of a table must use it, so that one version is never stored in two buckets.
std::uint64_t SaltDraw(std::string_view key, std::int64_t timestamp);

}  // namespace keycodec
