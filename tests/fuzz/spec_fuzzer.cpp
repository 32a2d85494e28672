// Reads an input's first line as a spec and as a marker, and the rest as a key for the codec.
// Only keycodec::Error may come out, and only from the parsers and Encode.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <keycodec/codec.h>
#include <keycodec/escape.h>
#include "require.h"

namespace {

using keycodec::Codec;
using keycodec::RowRange;

// A plan has a range for each bucket, and long ones would take most of the fuzzer's time.
constexpr std::uint32_t kMaxBucketsToPlan = 300;

template <typename Call>
auto UnlessRefused(Call call) -> std::optional<decltype(call())> {
  try {
    return call();
  } catch (const keycodec::Error&) {
    return std::nullopt;
  }
}

void CheckNames(const Codec& codec) {
  Require(Codec::Parse(codec.spec()) == codec, "a canonical spec parses to itself");
  const auto marker = UnlessRefused([&] { return codec.Marker(); }).value_or(std::nullopt);
  if (!marker) return;
  Require(Codec::IsMarker(*marker), "a marker is known for one");
  Require(Codec::FromMarker(*marker) == codec, "a marker names its codec");
}

void CheckKey(const Codec& codec, std::string_view key) {
  Require(codec.TryDecode(key).has_value() == codec.Fits(key), "what fits decodes");
  const auto stored = UnlessRefused([&] { return codec.Encode(key, key.size()); });
  if (!stored) return;
  Require(codec.Decode(*stored) == key, "a stored key decodes to its key");
  if (codec.buckets() > kMaxBucketsToPlan) return;
  for (const RowRange& range : {RowRange::Closed(key, key), RowRange::Prefix(key),
                                RowRange::Closed(key.substr(0, key.size() / 2), key)}) {
    const auto holds = [&](const keycodec::StoredRange& in) { return in.keys.Contains(*stored); };
    Require(std::ranges::count_if(codec.Plan(range).ranges, holds) == 1, "a scan reads a key once");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::string_view name = input.substr(0, input.find('\n'));
  const std::string_view key = input.substr(std::min(name.size() + 1, size));

  Require(keycodec::Unescape(keycodec::Escape(input)) == input, "escaping loses nothing");
  if (const auto codec = UnlessRefused([&] { return Codec::Parse(name); })) {
    CheckNames(*codec);
    CheckKey(*codec, key);
  }
  if (const auto codec = UnlessRefused([&] { return Codec::FromMarker(name); })) {
    Require(codec->Marker() == name, "a codec has one marker");
    CheckNames(*codec);
  }
  return 0;
}
