#include "advise/key_fields.h"

#include <algorithm>
#include <bit>

#include <boost/regex.hpp>

#include "advise/write_log.h"
#include "sample/trend.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::Span;

constexpr std::size_t kKeysLookedAt = 200;
constexpr std::size_t kMaxFields = 12;
constexpr std::size_t kMaxBytes = 64;
constexpr std::size_t kPairs = 4000;

/// Masks the dates, times and UUIDs in `key`, so that their punctuation does not split fields.
std::string WithTokensMasked(const std::string& key) {
  static const boost::regex kToken(
      R"(\d{4}([-/])\d\d\1\d\d(\1\d\d\b)*([T ]\d\d(:\d\d){0,2}([.,]\d+)?(Z|[-+]\d\d:\d\d)?)?)"
      R"(|[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})");
  std::string masked = key;
  for (boost::sregex_iterator match(key.begin(), key.end(), kToken), end; match != end; ++match) {
    masked.replace(match->position(), match->length(), match->length(), 'x');
  }
  return masked;
}

/// Returns the fields of one key. A masked token spans several fields as a codec counts them.
std::vector<Span> SpansOf(const std::string& key, const std::string& masked, char delimiter) {
  std::vector<Span> spans(1);
  for (std::size_t i = 0; i < key.size(); ++i) {
    if (key[i] != delimiter) continue;
    if (masked[i] == delimiter) {
      spans.push_back({spans.back().last + 1});
    } else {
      ++spans.back().last;
    }
  }
  spans.resize(std::min(spans.size(), kMaxFields));
  return spans;
}

/// A control byte suggests a binary number, whose other bytes may only look like delimiters.
bool IsText(std::string_view key, char delimiter) {
  return std::ranges::none_of(key, [&](char c) { return c != delimiter && c >= 0 && c < ' '; }) &&
         key.find(std::string(2, '\0')) == std::string_view::npos;
}

struct Division {
  char delimiter = 0;
  std::vector<Span> spans;
};

/// Finds the first delimiter that 95% of the keys have, and the fields into which it splits them.
std::optional<Division> FindDivision(const std::vector<std::string>& keys) {
  std::vector<std::pair<const std::string*, std::string>> some;
  const std::size_t count = std::min(keys.size(), kKeysLookedAt);
  SeededRandom random;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string& key = keys[random() % keys.size()];
    some.emplace_back(&key, WithTokensMasked(key));
  }
  for (const char delimiter : kDelimiters) {
    std::vector<std::vector<Span>> spans;
    spans.reserve(count);
    for (const auto& [key, masked] : some) {
      spans.push_back(IsText(*key, delimiter) ? SpansOf(*key, masked, delimiter)
                                              : std::vector<Span>());
    }
    std::ranges::sort(spans, {}, &std::vector<Span>::size);
    if (spans[count / 20].size() > 1) return Division{delimiter, spans[count / 20]};
  }
  return std::nullopt;
}

/// Where the field with this number, from 1, begins; past the end if the key lacks it.
std::size_t FieldStart(std::string_view key, char delimiter, std::uint32_t field) {
  std::size_t start = 0;
  for (; field > 1 && start <= key.size(); --field) {
    start = std::min(key.find(delimiter, start), key.size()) + 1;
  }
  return start;
}

std::string_view Slice(std::string_view key, std::size_t begin, std::size_t end) {
  return begin < key.size() ? key.substr(begin, end - begin) : std::string_view();
}

/// Returns random (earlier, later) index pairs. With `near`, short and long distances both occur.
std::vector<std::pair<std::size_t, std::size_t>> Pairs(std::size_t size, bool near) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  SeededRandom random;
  for (std::size_t i = 0; i < kPairs; ++i) {
    const std::size_t reach = near ? std::size_t{2} << (random() % std::bit_width(size)) : size;
    const std::size_t a = random() % size;
    pairs.emplace_back(std::minmax(a, (a + random() % reach) % size));
  }
  return pairs;
}

/// The first offset from which the keys rise or fall with time.
std::optional<std::size_t> SequenceStart(const std::vector<std::string>& keys, std::size_t width) {
  const auto pairs = Pairs(keys.size(), /*near=*/false);
  for (std::size_t offset = 0; offset < width; ++offset) {
    Trend trend;
    for (const auto& [a, b] : pairs) {
      trend.Add(Slice(keys[a], offset, width) <=> Slice(keys[b], offset, width));
    }
    if (trend.steady()) return offset;
  }
  return std::nullopt;
}

/// The first offset after `start` where keys that match so far no longer rise or fall with time.
std::size_t SequenceEnd(const std::vector<std::string>& keys, std::size_t start,
                        std::size_t width) {
  std::vector<Trend> trends(width);
  for (const auto& [a, b] : Pairs(keys.size(), /*near=*/true)) {
    const std::string_view earlier = Slice(keys[a], start, width);
    const std::string_view later = Slice(keys[b], start, width);
    const std::size_t alike = std::ranges::mismatch(earlier, later).in1 - earlier.begin();
    if (alike < earlier.size()) trends[start + alike].Add(earlier <=> later);
  }
  const auto disorder = [](const Trend& trend) { return trend.known() && !trend.steady(); };
  const auto end =
      std::find_if(trends.begin() + static_cast<std::ptrdiff_t>(start) + 1, trends.end(), disorder);
  return end - trends.begin();
}

KeyFields SplitByBytes(const std::vector<std::string>& keys) {
  const auto [shortest, longest] = std::ranges::minmax_element(keys, {}, &std::string::size);
  const std::size_t width = std::min(shortest->size(), kMaxBytes);
  std::vector<std::size_t> cuts = {0};
  if (const std::size_t start = SequenceStart(keys, width).value_or(0); start > 0) {
    cuts.push_back(start);
    const std::size_t end = SequenceEnd(keys, start, width);
    if (end < width && longest->size() == width) cuts.push_back(end);
  }
  cuts.push_back(longest->size());

  KeyFields fields;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    Column& column = fields.columns.emplace_back();
    column.position = {static_cast<std::uint32_t>(cuts[i - 1] + 1),
                       static_cast<std::uint32_t>(cuts[i])};
    for (const std::string& key : keys) column.values.push_back(Slice(key, cuts[i - 1], cuts[i]));
  }
  return fields;
}

}  // namespace

KeyFields SplitKeys(const std::vector<std::string>& keys) {
  const std::optional<Division> division = FindDivision(keys);
  if (!division) return SplitByBytes(keys);
  const char delimiter = division->delimiter;
  KeyFields fields{.delimiter = delimiter};
  for (const Span& span : division->spans) {
    Column& column = fields.columns.emplace_back(Column{.position = span});
    column.values.reserve(keys.size());
    for (const std::string& key : keys) {
      column.values.push_back(Slice(key, FieldStart(key, delimiter, span.first),
                                    FieldStart(key, delimiter, span.last + 1) - 1));
    }
  }
  return fields;
}

}  // namespace hbase_client::internal::tools
