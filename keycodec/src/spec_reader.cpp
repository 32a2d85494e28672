#include "spec_reader.h"

#include <algorithm>
#include <utility>

#include <keycodec/escape.h>

#include "text.h"

namespace keycodec::internal {
namespace {

using Kind = Codec::Kind;

struct Grammar {
  std::string_view name;
  Kind kind;
  bool takes_buckets;
  std::string_view options;
};

constexpr std::array<Grammar, 10> kGrammars{{
    {"none", Kind::kNone, false, ""},
    {"hash", Kind::kHash, true, "bytes delim fields fn prefix sep spread"},
    {"salt", Kind::kSalt, true, "prefix sep"},
    {"reverse", Kind::kReverse, false, "bytes delim fields"},
    {"range", Kind::kRange, false, "splits"},
    {"directory", Kind::kDirectory, true, ""},
    {"phoenix", Kind::kPhoenix, true, "write"},
    {"hbasewd", Kind::kHbasewd, true, ""},
    {"opentsdb", Kind::kOpentsdb, true, "metric_bytes width"},
    {"custom", Kind::kCustom, true, "name prefix sep"},
}};

const Grammar& GrammarOf(std::string_view kind) {
  std::vector<std::string_view> known;
  for (const Grammar& grammar : kGrammars) {
    if (grammar.name == kind) return grammar;
    known.push_back(grammar.name);
  }
  throw Error("unknown codec " + Quote(kind) +
              "; a spec is kind[:buckets][,option=value...], such as hash:16, and the kinds are " +
              Join(known, ", "));
}

std::optional<Span> ParseSpan(std::string_view text) {
  const std::vector<std::string_view> ends = Split(text, '-');
  const std::uint32_t first = ParseNumber(ends.front()).value_or(0);
  const std::uint32_t last = ParseNumber(ends.back()).value_or(0);
  if (ends.size() > 2 || first < 1 || last < first || last > kMaxKeySize) return std::nullopt;
  return Span{first, last};
}

}  // namespace

std::string FormatSpans(std::span<const Span> spans) {
  std::vector<std::string> items;
  for (const Span& span : spans) {
    items.push_back(std::to_string(span.first));
    if (span.last != span.first) items.back() += "-" + std::to_string(span.last);
  }
  return Join(items, "+");
}

SpecReader::SpecReader(Spec spec) : given_(std::move(spec)), canonical_{.kind = given_.kind} {
  const Grammar& grammar = GrammarOf(given_.kind);
  kind_ = grammar.kind;
  const std::vector<std::string_view> allowed = Split(grammar.options, ' ');
  const std::string options =
      grammar.options.empty() ? "it has no options" : "its options are " + Join(allowed, ", ");
  if (given_.buckets && !grammar.takes_buckets) Refuse("it takes no bucket count, and " + options);
  for (const auto& [name, value] : given_.options) {
    if (name.empty() || std::ranges::find(allowed, name) == allowed.end()) {
      Refuse("unknown option " + Quote(name) + "; " + options);
    }
  }
}

std::uint32_t SpecReader::Buckets(std::uint32_t most, std::optional<std::uint32_t> fallback) {
  const std::string what = kind_ == Kind::kDirectory ? "shard count" : "bucket count";
  if (!given_.buckets && !fallback) {
    Refuse("it needs a " + what + " from 1 to " + std::to_string(most) + ", as in " + given_.kind +
           ":16");
  }
  const std::uint32_t buckets =
      given_.buckets ? InRange("the " + what, *given_.buckets, most) : *fallback;
  canonical_.buckets = std::to_string(buckets);
  return buckets;
}

std::uint32_t SpecReader::Number(const std::string& name, std::uint32_t most,
                                 std::uint32_t fallback) {
  const std::optional<std::string> text = Given(name);
  const std::uint32_t number = text ? InRange(name, *text, most) : fallback;
  if (number != fallback) canonical_.options[name] = {std::to_string(number)};
  return number;
}

std::size_t SpecReader::Choice(const std::string& name, std::span<const std::string_view> choices) {
  const std::optional<std::string> text = Given(name);
  if (!text) return 0;
  const auto choice = std::ranges::find(choices, *text);
  if (choice == choices.end()) {
    Refuse(name + " must be one of " + Join(choices, ", ") + ", not " + Quote(*text));
  }
  if (choice != choices.begin()) canonical_.options[name] = {*text};
  return choice - choices.begin();
}

std::string SpecReader::Bytes(const std::string& name, std::size_t least, std::size_t most) {
  const std::optional<std::string> bytes = Given(name);
  if (!bytes) return "";
  if (bytes->size() < least || bytes->size() > most) {
    Refuse(name + " must be " + (least == most ? "" : std::to_string(least) + " to ") +
           Count(most, "byte") + ", not " + Quote(*bytes) + " (write any byte as \\xNN)");
  }
  if (!bytes->empty()) canonical_.options[name] = {*bytes};
  return *bytes;
}

std::vector<Span> SpecReader::Spans(const std::string& name) {
  const std::optional<std::string> text = Given(name);
  if (!text) return {};
  std::vector<Span> spans;
  for (const std::string_view item : Split(*text, '+')) {
    const std::optional<Span> span = ParseSpan(item);
    if (!span || (!spans.empty() && span->first <= spans.back().last)) {
      Refuse(name + " must be rising positions from 1 to " + std::to_string(kMaxKeySize) +
             ", such as 2, 1-8 or 1+3-4, not " + Quote(*text));
    }
    if (!spans.empty() && span->first == spans.back().last + 1) {
      spans.back().last = span->last;
    } else {
      spans.push_back(*span);
    }
  }
  canonical_.options[name] = {FormatSpans(spans)};
  return spans;
}

std::vector<std::string> SpecReader::Keys(const std::string& name, std::size_t most) {
  const auto option = given_.options.find(name);
  if (option == given_.options.end()) return {};
  std::vector<std::string> keys = option->second;
  if (keys.size() > most) Refuse(name + " takes at most " + Count(most, "key"));
  for (const std::string& key : keys) {
    if (key.empty() || key.size() > kMaxKeySize) {
      Refuse("each of " + name + " must be 1 to " + Count(kMaxKeySize, "byte") + ", not " +
             Quote(key));
    }
  }
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
    Refuse(name + " holds " + Quote(*twice) + " twice");
  }
  canonical_.options[name] = keys;
  return keys;
}

void SpecReader::Refuse(const std::string& reason) const {
  throw Error("codec " + given_.kind + ": " + reason);
}

std::optional<std::string> SpecReader::Given(const std::string& name) const {
  const auto option = given_.options.find(name);
  if (option == given_.options.end()) return std::nullopt;
  // In an option that is not a list, a slash is an ordinary byte.
  return Join(option->second, "/");
}

std::uint32_t SpecReader::InRange(const std::string& what, std::string_view text,
                                  std::uint32_t most) const {
  const std::uint32_t number = ParseNumber(text).value_or(0);
  if (number < 1 || number > most) {
    Refuse(what + " must be a number from 1 to " + std::to_string(most) + ", not " + Quote(text));
  }
  return number;
}

}  // namespace keycodec::internal
