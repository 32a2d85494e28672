#include "text/wording.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <ctime>

namespace hbase_client::internal::tools {

std::string WithCommas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string Counted(std::uint64_t number, std::string_view noun) {
  return WithCommas(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string Percent(double share) { return std::to_string(std::lround(share * 100)) + "%"; }

std::string TimeText(Timestamp timestamp) {
  constexpr Timestamp kYear2000 = 946'684'800'000;
  constexpr Timestamp kYear2200 = 7'258'118'400'000;
  if (timestamp < kYear2000 || timestamp >= kYear2200) return std::to_string(timestamp);
  const std::time_t seconds = timestamp / 1000;
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), "%F %T UTC", gmtime_r(&seconds, &parts))};
}

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-.,:/=+").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

}  // namespace hbase_client::internal::tools
