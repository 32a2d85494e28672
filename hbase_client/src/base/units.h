#pragma once

#include <charconv>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string_view>

namespace hbase_client::internal {

/// nullopt unless all of `text` is a number that an Integer can hold.
template <typename Integer>
std::optional<Integer> ParseInteger(std::string_view text, int base = 10) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// Reads a whole number and a unit: `500ms`, `1s`, `5m`, `2h` or `7d`, up to 100 years.
/// Throws an Error with kInvalidArgument.
std::chrono::milliseconds ParseDuration(std::string_view text);

/// Reads a whole number of bytes, or of `K`, `M` or `G`, which are powers of 1024 and may also be
/// written `KB` or `KiB`, in either case. Throws an Error with kInvalidArgument.
std::size_t ParseSize(std::string_view text);

}  // namespace hbase_client::internal
