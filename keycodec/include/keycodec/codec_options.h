#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The options of Codec's named constructors. Each member is the spec option of the same name,
// which docs/codecs.md describes.

namespace keycodec {

/// Fields or bytes `first` to `last`, both included, counted from 1. `{3}` is the third alone.
struct Span {
  std::uint32_t first = 1;
  std::uint32_t last = first;
};

enum class HashFunction { kXxh3, kMd5, kSha256, kCrc32, kJava };

/// How a bucket's number is written before the key.
enum class PrefixStyle { kByte, kHex, kDec, kLetter };

struct PrefixOptions {
  PrefixStyle prefix = PrefixStyle::kByte;
  /// Goes between the bucket's number and the key.
  std::string sep{};
};

/// With neither `fields` nor `bytes`, the whole key is hashed.
struct HashOptions {
  std::optional<char> delim{};
  /// `{{1}, {3, 4}}` is `fields=1+3-4`. Needs `delim`.
  std::vector<Span> fields{};
  /// `{{1, 8}}` is `bytes=1-8`.
  std::vector<Span> bytes{};
  /// How many adjacent buckets share the keys that have one hashed part.
  std::uint32_t spread = 1;
  HashFunction fn = HashFunction::kXxh3;
  PrefixStyle prefix = PrefixStyle::kByte;
  std::string sep{};
};

/// With neither `field` nor `bytes`, the whole key is reversed.
struct ReverseOptions {
  std::optional<char> delim{};
  /// The spec's `fields`, which here is a single one. Needs `delim`.
  std::optional<std::uint32_t> field{};
  std::optional<Span> bytes{};
};

struct PhoenixOptions {
  /// `write=raw`: allow writes, though they bypass Phoenix's indexes.
  bool write_raw = false;
};

struct OpentsdbOptions {
  /// tsd.storage.salt.width
  std::uint32_t width = 1;
  /// tsd.storage.uid.width.metric
  std::uint32_t metric_bytes = 3;
};

/// Returns a key's bucket. If the result is not below the codec's bucket count, the key is refused.
/// It must always give a key the same bucket, and be safe to call from many threads at once.
using BucketFunction = std::function<std::uint32_t(std::string_view key)>;

}  // namespace keycodec
