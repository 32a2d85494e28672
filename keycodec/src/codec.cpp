#include <keycodec/codec.h>

#include <algorithm>
#include <utility>

#include <keycodec/escape.h>

#include "scheme.h"
#include "text.h"

namespace keycodec {
namespace {

using internal::Count;
using internal::kRefused;
using internal::Scheme;
using internal::Slot;

// HBase's limit on the name of a column family.
constexpr std::size_t kLongestMarker = 127;

// A range's spec can be very long, and its splits have no bearing on a refusal.
std::string Name(const Scheme& scheme) {
  return "codec " + (scheme.kind() == Codec::Kind::kRange ? "range" : scheme.spec_text());
}

[[noreturn]] void RefuseKey(const Scheme& scheme, std::string_view key) {
  if (key.empty()) throw Error("a key can't be empty");
  // `none` also checks keys for a table whose codec is not known yet, so it goes unnamed.
  if (scheme.kind() == Codec::Kind::kNone) {
    throw Error("the key " + Quote(key) + " is too long: HBase stores at most " +
                Count(kMaxKeySize, "byte"));
  }
  const std::size_t longest = kMaxKeySize - scheme.prefixes().width();
  throw Error(Name(scheme) + " can't encode the key " + Quote(key) + ": " +
              (key.size() > longest
                   ? "it is too long; a key has at most " + Count(longest, "byte") +
                         ", as HBase stores at most " + std::to_string(kMaxKeySize)
                   : scheme.Refusal(key)));
}

[[noreturn]] void RefuseBuffer(std::size_t size, std::size_t needed) {
  throw Error("the buffer holds " + Count(size, "byte") + ", but the stored key has " +
              std::to_string(needed));
}

inline Slot PlaceOrThrow(const Scheme& scheme, std::string_view key, std::uint64_t draw) {
  const Slot slot = scheme.AllowsSize(key) ? scheme.Place(key, draw) : kRefused;
  if (slot == kRefused) RefuseKey(scheme, key);
  return slot;
}

std::string WhyMisfit(const Scheme& scheme, std::string_view stored) {
  const std::size_t width = scheme.prefixes().width();
  if (stored.size() <= width) return "it is too short to hold a key";
  if (stored.size() > kMaxKeySize) return "it is longer than " + Count(kMaxKeySize, "byte");
  if (scheme.kind() == Codec::Kind::kSalt || !scheme.traits().complete) {
    return "the codec has no prefix " + Quote(stored.substr(0, width));
  }
  const std::string_view key = stored.substr(width);
  const Slot slot = scheme.Place(key, 0);
  if (slot == kRefused) return "the key " + Quote(key) + " is refused: " + scheme.Refusal(key);
  return "the key " + Quote(key) + " belongs behind the prefix " + Quote(scheme.prefixes()[slot]);
}

}  // namespace

bool Codec::IsMarker(std::string_view family) { return internal::IsMarkerName(family); }

std::optional<std::string> Codec::Marker() const {
  if (plain()) return std::nullopt;
  std::string family = internal::FormatMarker(scheme_->spec());
  if (family.size() > kLongestMarker) {
    throw Error(Name(*scheme_) + " can't be recorded in a table: its marker has " +
                Count(family.size(), "byte") + ", and a column family's name at most " +
                std::to_string(kLongestMarker) + "; use fewer or shorter options");
  }
  return family;
}

Codec::Kind Codec::kind() const { return scheme_->kind(); }

const std::string& Codec::spec() const { return scheme_->spec_text(); }

std::uint32_t Codec::buckets() const { return scheme_->traits().buckets; }

std::size_t Codec::prefix_size() const { return scheme_->prefixes().width(); }

bool Codec::keeps_key() const { return scheme_->kind() != Kind::kReverse; }

bool Codec::plain() const { return kind() == Kind::kNone || kind() == Kind::kRange; }

std::optional<char> Codec::delimiter() const { return scheme_->traits().delimiter; }

bool Codec::complete() const { return scheme_->traits().complete; }

const DirectoryMap* Codec::map() const { return scheme_->map(); }

bool Codec::writable() const { return scheme_->traits().writable; }

std::string Codec::Encode(std::string_view key, std::uint64_t draw) const {
  std::string stored(std::min(key.size() + prefix_size(), kMaxKeySize), '\0');
  EncodeTo(key, stored, draw);
  return stored;
}

std::string_view Codec::EncodeTo(std::string_view key, std::span<char> buffer,
                                 std::uint64_t draw) const {
  const Scheme& scheme = *scheme_;
  const std::string_view prefix = scheme.prefixes()[PlaceOrThrow(scheme, key, draw)];
  const std::size_t size = prefix.size() + key.size();
  if (buffer.size() < size) RefuseBuffer(buffer.size(), size);
  std::ranges::copy(key, std::ranges::copy(prefix, buffer.data()).out);
  if (scheme.kind() == Kind::kReverse) scheme.Rearrange(buffer.first(size));
  return {buffer.data(), size};
}

std::uint32_t Codec::EncodeInPlace(std::string& key, std::uint64_t draw) const {
  const Slot slot = PlaceOrThrow(*scheme_, key, draw);
  scheme_->Rearrange(key);
  key.insert(0, scheme_->prefixes()[slot]);
  return scheme_->BucketOf(slot);
}

std::uint32_t Codec::Bucket(std::string_view key, std::uint64_t draw) const {
  return scheme_->BucketOf(PlaceOrThrow(*scheme_, key, draw));
}

void Codec::CheckKey(std::string_view key) const {
  if (!scheme_->AllowsSize(key) || !scheme_->PlacesEveryKey()) PlaceOrThrow(*scheme_, key, 0);
}

bool Codec::Fits(std::string_view stored) const {
  const std::size_t width = scheme_->prefixes().width();
  return stored.size() > width && stored.size() <= kMaxKeySize &&
         scheme_->Accepts(stored.substr(0, width), stored.substr(width));
}

std::string Codec::Decode(std::string_view stored) const {
  std::optional<std::string> key = TryDecode(stored);
  if (!key) {
    throw Error("the stored key " + Quote(stored) + " does not fit " + Name(*scheme_) + ": " +
                WhyMisfit(*scheme_, stored));
  }
  return *std::move(key);
}

std::optional<std::string> Codec::TryDecode(std::string_view stored) const {
  if (!Fits(stored)) return std::nullopt;
  std::string key(stored.substr(prefix_size()));
  scheme_->Rearrange(key);
  return key;
}

ScanPlan Codec::Plan(const RowRange& range) const {
  if (range.empty()) return {};
  ScanPlan plan = scheme_->Plan(range);
  for (StoredRange& stored : plan.ranges) stored.keys = stored.keys.WithShortBounds();
  std::erase_if(plan.ranges, [](const StoredRange& stored) { return stored.keys.empty(); });
  return plan;
}

std::vector<std::string> Codec::SplitPoints() const { return scheme_->SplitPoints(); }

std::vector<std::string> Codec::SplitPoints(std::span<const std::string> sample,
                                            std::size_t regions) const {
  if (regions == 0) throw Error("the number of regions must be at least 1");
  std::vector<std::string> stored;
  stored.reserve(sample.size());
  for (const std::string& key : sample) stored.push_back(Encode(key, stored.size()));
  std::ranges::sort(stored);

  std::vector<std::string> points;
  regions = std::min(regions, stored.size());
  for (std::size_t i = 1; i < regions; ++i) {
    const std::string& point = stored[i * stored.size() / regions];
    if (point != (points.empty() ? stored.front() : points.back())) points.push_back(point);
  }
  return points;
}

bool Codec::StoresLike(const Codec& other) const {
  if (plain()) return other.plain();
  if (kind() == Kind::kPhoenix) return other.kind() == kind() && other.buckets() == buckets();
  return *this == other;
}

bool Codec::operator==(const Codec& other) const { return spec() == other.spec(); }

}  // namespace keycodec
