#include "advise/field_values.h"

#include <algorithm>
#include <array>

#include <boost/regex.hpp>

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kValuesLookedAt = 200;

/// Whether 95% of the values, by an even sample of them, begin with a match.
bool MostBeginWith(const Values& values, const boost::regex& pattern) {
  const std::size_t count = std::min(values.size(), kValuesLookedAt);
  std::size_t matches = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view value = values[i * values.size() / count];
    if (boost::regex_search(value.begin(), value.end(), pattern, boost::match_continuous))
      ++matches;
  }
  return 20 * matches >= 19 * count;
}

/// Whether the byte at `position` takes many values, none far more often than the rest.
bool IsEvenAt(const Values& distinct, std::size_t position) {
  std::array<std::size_t, 256> counts{};
  for (const std::string_view value : distinct) {
    if (position >= value.size()) return false;
    ++counts[static_cast<unsigned char>(value[position])];
  }
  const std::size_t used = counts.size() - std::ranges::count(counts, 0);
  return used > 10 && std::ranges::max(counts) <= 2 * distinct.size() / used + 8;
}

Values WithoutCommonEnding(Values values) {
  std::string_view ending = values.front();
  for (const std::string_view value : values) {
    while (!value.ends_with(ending)) ending.remove_prefix(1);
  }
  for (std::string_view& value : values) value.remove_suffix(ending.size());
  return values;
}

}  // namespace

std::strong_ordering AsNumbers(std::string_view a, std::string_view b) {
  return a.size() == b.size() ? a <=> b : a.size() <=> b.size();
}

Values DistinctValues(Values values) {
  std::ranges::sort(values);
  const auto repeats = std::ranges::unique(values);
  values.erase(repeats.begin(), repeats.end());
  return values;
}

bool LooksLikeTime(const Values& values) {
  static const boost::regex kTime(
      R"((19|20)\d\d[-/]?(0[1-9]|1[0-2])[-/]?[0-3]\d)"  // A date.
      R"(|1\d{9}(\d{3}){0,3}(?!\d))"                    // Seconds to nanoseconds since 1970.
      R"(|922337\d{13})"                                // The largest long, less such a time.
      R"(|\x00\x00\x01[\x00-\xFF]{5})"                  // Milliseconds, big-endian.
      R"(|01[0-9A-Z]{24})"                              // A ULID.
      R"(|01[0-9a-f]{6}-[0-9a-f]{4}-7)");               // A version 7 UUID.
  return MostBeginWith(values, kTime);
}

bool LooksLikeCounter(const Values& values) {
  const Values distinct = DistinctValues(WithoutCommonEnding(values));
  std::size_t close = 0;
  for (std::size_t i = 1; i < distinct.size(); ++i) {
    const std::string_view value = distinct[i];
    if (distinct[i - 1].starts_with(value.substr(0, std::max<std::size_t>(value.size(), 2) - 2)))
      ++close;
  }
  return 2 * distinct.size() > values.size() && 5 * close >= 4 * distinct.size();
}

bool LooksLikePhoneNumber(const Values& values) {
  static const boost::regex kPhone(R"(\+?([-. ()]{0,2}\d){7,15}\z)");
  return MostBeginWith(values, kPhone);
}

bool LooksRandom(const Values& values) {
  const Values distinct = DistinctValues(values);
  return IsEvenAt(distinct, 0) && IsEvenAt(distinct, 1) && IsEvenAt(distinct, 3);
}

}  // namespace hbase_client::internal::tools
