#include "base/units.h"

#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, std::uint64_t>>;

std::optional<std::uint64_t> Scale(std::string_view text, Units units, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  for (const auto& [name, factor] : units) {
    if (name == text.substr(end - text.data()) && number <= most / factor) return number * factor;
  }
  return std::nullopt;
}

}  // namespace

std::chrono::milliseconds ParseDuration(std::string_view text) {
  constexpr std::uint64_t kDay = 86'400'000;
  const auto millis = Scale(
      text, {{"ms", 1}, {"s", 1000}, {"m", 60'000}, {"h", 3'600'000}, {"d", kDay}}, 36'525 * kDay);
  if (!millis) {
    Fail(ErrorCode::kInvalidArgument,
         keycodec::Quote(text) +
             " is not a duration: use a whole number and ms, s, m, h or d, such as "
             "500ms or 7d, up to 100 years");
  }
  return std::chrono::milliseconds(*millis);
}

std::size_t ParseSize(std::string_view text) {
  constexpr std::uint64_t kK = 1 << 10;
  constexpr std::uint64_t kM = 1 << 20;
  constexpr std::uint64_t kG = 1 << 30;
  // clang-format off
  const auto bytes = Scale(boost::to_lower_copy(std::string(text)),
                           {{"", 1}, {"b", 1},
                            {"k", kK}, {"kb", kK}, {"kib", kK},
                            {"m", kM}, {"mb", kM}, {"mib", kM},
                            {"g", kG}, {"gb", kG}, {"gib", kG}}, SIZE_MAX / 2);
  // clang-format on
  if (!bytes) {
    Fail(ErrorCode::kInvalidArgument,
         keycodec::Quote(text) +
             " is not a size: use a whole number of bytes, K, M or G, such as 64M");
  }
  return *bytes;
}

}  // namespace hbase_client::internal
