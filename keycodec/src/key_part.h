#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <keycodec/codec_options.h>

namespace keycodec::internal {

class SpecReader;

/// The part of a key that a codec hashes or reverses: all of it, some fields, or some bytes.
class KeyPart {
 public:
  /// Reads the options `delim`, `fields` and `bytes`.
  explicit KeyPart(SpecReader& spec);

  bool whole() const { return spans_.empty(); }
  /// Present exactly if the spans count fields.
  std::optional<char> delimiter() const { return delimiter_; }
  const std::vector<Span>& spans() const { return spans_; }

  /// Calls `visit` with the piece of `key` that each span covers, or with the whole key. Returns
  /// false, perhaps after some calls, if the key has too few fields or bytes.
  template <typename Visit>
  bool ForEachPiece(std::string_view key, Visit visit) const {
    if (whole()) visit(key);
    std::size_t at = 0;
    std::uint32_t position = 1;
    for (const Span& span : spans_) {
      const std::size_t begin = Skip(key, at, span.first - position);
      at = Skip(key, begin, span.last - span.first);
      position = span.last;
      if (delimiter_ ? at == kNowhere : at >= key.size()) return false;
      visit(key.substr(begin, (delimiter_ ? key.find(*delimiter_, at) : at + 1) - begin));
    }
    return true;
  }

  /// The shortest start of `prefix` that fixes the part for every key that begins with it: through
  /// the part's last byte or closing delimiter. nullopt if `prefix` is too short.
  std::optional<std::string_view> Pin(std::string_view prefix) const;
  /// Whether the part begins after the end of `bound`, so that a key's part never affects how the
  /// key compares with `bound`.
  bool LiesAfter(std::string_view bound) const;
  /// For a key that ForEachPiece refuses: "it has 1 field, split at '#', and needs 3".
  std::string Shortfall(std::string_view key) const;

 private:
  static constexpr std::size_t kNowhere = std::string_view::npos;

  // The offset `count` fields or bytes after `from`. kNowhere if the delimiters run out.
  std::size_t Skip(std::string_view key, std::size_t from, std::uint32_t count) const {
    if (!delimiter_) return from + count;
    for (; count > 0 && from != kNowhere; --count) {
      from = key.find(*delimiter_, from);
      if (from != kNowhere) ++from;
    }
    return from;
  }

  std::optional<char> delimiter_;
  std::vector<Span> spans_;
};

}  // namespace keycodec::internal
