// Random codecs on hostile binary keys, against a plain sorted set. RapidCheck draws each case, and
// shrinks one that fails.

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <keycodec/codec.h>
#include <keycodec/escape.h>

namespace keycodec {
namespace {

using namespace std::literals;
using Strings = std::vector<std::string>;

// Few bytes, so that keys share prefixes and meet delimiters. Some are neighbours, as a bound and
// the end of its prefix are.
constexpr std::string_view kAlphabet = "\0\1#$'\x7F\x80\xFE\xFF\xFF"sv;

// RapidCheck makes 100 runs by default, and each of them tries `property` this many times.
void Check(int rounds, void (*property)()) {
  EXPECT_TRUE(rc::check([=] {
    for (int i = 0; i < rounds; ++i) property();
  }));
}

std::uint32_t Between(std::uint32_t least, std::uint32_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

bool Maybe() { return Between(0, 1) == 1; }

template <typename Items>
auto OneOf(const Items& items) {
  return items[Between(0, static_cast<std::uint32_t>(items.size() - 1))];
}

std::string AnyBytes(std::uint32_t least, std::uint32_t most) {
  std::string bytes(Between(least, most), '\0');
  for (char& byte : bytes) byte = OneOf(kAlphabet);
  return bytes;
}

// Each key grows from a piece of an earlier one, so many are prefixes of each other.
Strings AnyKeys(char delimiter) {
  Strings keys{AnyBytes(0, 2) + delimiter + AnyBytes(0, 2) + delimiter + AnyBytes(0, 2) +
               delimiter};
  while (keys.size() < 16) {
    const std::string stem = OneOf(keys).substr(0, Between(0, 12));
    keys.push_back(stem + (Maybe() ? AnyBytes(0, 2) : delimiter + AnyBytes(0, 1)));
  }
  return keys;
}

RowRange AnyRange(const Strings& keys) {
  const std::string a = OneOf(keys).substr(0, Between(0, 12));
  const std::string b = OneOf(keys);
  return OneOf(std::array{RowRange::All(), RowRange::Prefix(a), RowRange::Prefix(a),
                          RowRange::Closed(b, b), RowRange::AtLeast(a), RowRange::Below(a),
                          RowRange::HalfOpen(std::min(a, b), std::max(a, b)),
                          RowRange::Closed(std::min(a, b), std::max(a, b)),
                          RowRange::Prefix(a).Intersect(RowRange::Above(b)),
                          RowRange::Prefix(a).Intersect(RowRange::AtMost(b))});
}

Span AnySpan(std::uint32_t from) {
  const std::uint32_t first = Between(from, from + 1);
  return {first, Between(first, first + 1)};
}

PrefixOptions AnyPrefix(std::uint32_t buckets) {
  return {static_cast<PrefixStyle>(Between(0, buckets > 26 ? 2 : 3)), AnyBytes(0, 2)};
}

Codec AnyHash(std::uint32_t buckets) {
  const PrefixOptions prefix = AnyPrefix(buckets);
  HashOptions options{
      .fn = static_cast<HashFunction>(Between(0, 4)), .prefix = prefix.prefix, .sep = prefix.sep};
  if (Between(0, 4) == 0) return Codec::Hash(buckets, options);
  if (Maybe()) options.delim = OneOf(kAlphabet);
  std::vector<Span>& spans = options.delim ? options.fields : options.bytes;
  spans.push_back(AnySpan(1));
  if (Between(0, 2) == 0) spans.push_back(AnySpan(spans.back().last + 1));
  if (Maybe()) options.spread = Between(1, buckets);
  return Codec::Hash(buckets, options);
}

Codec AnyReverse() {
  return Codec::Reverse(
      OneOf(std::array<ReverseOptions, 3>{{{},
                                           {.delim = OneOf(kAlphabet), .field = Between(1, 3)},
                                           {.bytes = AnySpan(Between(1, 2))}}}));
}

DirectoryMap AnyMap(std::uint32_t shards) {
  std::set<std::string> prefixes;
  for (int i = 0; i < 16; ++i) prefixes.insert(AnyBytes(i == 0 ? 0 : 1, 2));
  std::vector<DirectoryMap::Entry> entries;
  entries.reserve(prefixes.size());
  for (const std::string& prefix : prefixes) {
    entries.push_back({prefix, Between(1, shards), OneOf(std::array{1U, 2U, 255U, UINT32_MAX})});
  }
  return {shards, entries};
}

Codec AnyCodec() {
  const std::uint32_t buckets = Between(0, 19) == 0 ? Between(255, 257) : Between(1, 17);
  const std::uint32_t one_byte = std::min(buckets, 256U);
  switch (Between(0, 15)) {
    case 0:
      return Maybe() ? Codec() : Codec::Range({AnyBytes(1, 1), AnyBytes(2, 3)});
    case 1:
      return Codec::Salt(buckets, AnyPrefix(buckets));
    case 2:
      return Maybe() ? Codec::Hbasewd(one_byte) : Codec::Phoenix(one_byte, {.write_raw = Maybe()});
    case 3:
      return Codec::Opentsdb(one_byte, {.width = Between(1, 4), .metric_bytes = Between(1, 2)});
    case 4:
      return Codec::Custom(
          AnyBytes(1, 4), buckets,
          [](std::string_view key) { return static_cast<std::uint32_t>(key.size() % 5); },
          AnyPrefix(buckets));
    case 5:
    case 6:
      return Codec::Directory(buckets).WithMap(AnyMap(buckets));
    default:
      return Between(0, 2) == 0 ? AnyReverse() : AnyHash(buckets);
  }
}

std::optional<std::string> TryEncode(const Codec& codec, std::string_view key, std::uint64_t draw) {
  try {
    return codec.Encode(key, draw);
  } catch (const Error&) {
    return std::nullopt;
  }
}

// Stored keys, and the logical key of each.
using Table = std::map<std::string, std::string>;

// The logical keys that `range` holds, in stored order.
Strings Read(const Codec& codec, const Table& table, const StoredRange& range) {
  RC_ASSERT(!range.keys.empty());
  RC_ASSERT(range.bucket < codec.buckets());
  Strings keys;
  for (const auto& [stored, key] : table) {
    if (!range.keys.Contains(stored)) continue;
    RC_ASSERT(!codec.keeps_key() || stored == range.prefix + key);
    keys.push_back(key);
  }
  return keys;
}

// Scans as a client does, trusting the order that the plan claims.
Strings Scan(const Codec& codec, const Table& table, const RowRange& range) {
  const ScanPlan plan = codec.Plan(range);
  Strings found;
  for (const StoredRange& stored : plan.ranges) {
    const Strings keys = Read(codec, table, stored);
    // A merge sorts exactly when each of its inputs is sorted.
    RC_ASSERT(plan.order != ScanPlan::Order::kMerged || std::ranges::is_sorted(keys));
    found.insert(found.end(), keys.begin(), keys.end());
  }
  if (plan.full_scan) std::erase_if(found, [&](const auto& key) { return !range.Contains(key); });
  if (plan.order != ScanPlan::Order::kSequential) std::ranges::sort(found);
  RC_ASSERT((plan.order == ScanPlan::Order::kNone) == !plan.reason.empty());
  return found;
}

TEST(Property, APlanGivesExactlyTheKeysInRangeAndInOrder) {
  Check(15, [] {
    const Codec codec = AnyCodec();
    const Strings keys = AnyKeys(codec.delimiter().value_or('#'));
    Table table;
    Strings plain;
    for (const std::string& key : std::set(keys.begin(), keys.end())) {
      const std::optional<std::string> stored = TryEncode(codec, key, plain.size());
      if (!stored) continue;
      table[*stored] = key;
      plain.push_back(key);
    }
    for (int i = 0; i < 6; ++i) {
      const RowRange range = AnyRange(keys);
      RC_LOG() << codec.spec() << " over " << range.ToString() << '\n';
      Strings expected = plain;
      std::erase_if(expected, [&](const std::string& key) { return !range.Contains(key); });
      RC_ASSERT(Scan(codec, table, range) == expected);
    }
  });
}

TEST(Property, EveryWayToEncodeAgreesAndDecodes) {
  Check(4, [] {
    const Codec codec = AnyCodec();
    RC_LOG() << codec.spec() << '\n';
    const Strings splits = codec.SplitPoints();
    const std::uint64_t draw = Between(0, 1000);
    for (const std::string& key : AnyKeys(codec.delimiter().value_or('#'))) {
      const std::optional<std::string> stored = TryEncode(codec, key, draw);
      if (!stored) {
        RC_ASSERT_THROWS_AS(codec.Bucket(key, draw), Error);
        RC_ASSERT_THROWS_AS(codec.CheckKey(key), Error);
        continue;
      }
      codec.CheckKey(key);
      std::string buffer(key.size() + codec.prefix_size(), '?');
      RC_ASSERT(std::string(codec.EncodeTo(key, buffer, draw)) == *stored);
      std::string in_place = key;
      RC_ASSERT(codec.EncodeInPlace(in_place, draw) == codec.Bucket(key, draw));
      RC_ASSERT(in_place == *stored);
      RC_ASSERT(codec.Decode(*stored) == key);
      RC_ASSERT(!codec.plain() || *stored == key);
      const auto region = std::ranges::upper_bound(splits, *stored) - splits.begin();
      RC_ASSERT(codec.Bucket(key, draw) == static_cast<std::uint32_t>(region));
    }
  });
}

TEST(Property, OnlyWhatEncodeGivesFits) {
  Check(4, [] {
    const Codec codec = AnyCodec();
    RC_LOG() << codec.spec() << '\n';
    for (const std::string& key : AnyKeys(codec.delimiter().value_or('#'))) {
      std::string stored = TryEncode(codec, key, 0).value_or(key + "x");
      stored[Between(0, 6) % stored.size()] = OneOf(kAlphabet);
      const std::string logical = codec.keeps_key()
                                      ? stored.substr(std::min(codec.prefix_size(), stored.size()))
                                      : TryEncode(codec, stored, 0).value_or("");
      bool encodes_so = false;
      const std::uint32_t draws = codec.kind() == Codec::Kind::kSalt ? codec.buckets() : 1;
      for (std::uint32_t draw = 0; draw < draws; ++draw) {
        encodes_so = encodes_so || TryEncode(codec, logical, draw) == stored;
      }
      RC_ASSERT(codec.Fits(stored) == encodes_so);
    }
  });
}

TEST(Property, SpecsAndMarkersRoundTrip) {
  Check(5, [] {
    const Codec codec = AnyCodec();
    RC_ASSERT(Codec::Parse(codec.spec()).spec() == codec.spec());
    if (const std::optional<std::string> marker = codec.Marker()) {
      RC_ASSERT(Codec::IsMarker(*marker));
      RC_ASSERT(Codec::FromMarker(*marker).spec() == codec.spec());
    }
  });
}

TEST(Property, EscapesRoundTrip) {
  Check(5, [] {
    const auto bytes = *rc::gen::arbitrary<std::string>();
    RC_ASSERT(Unescape(Escape(bytes)) == bytes);
  });
}

TEST(Property, RangeOperationsAgreeWithMembership) {
  Check(5, [] {
    const Strings keys = AnyKeys('#');
    const RowRange a = AnyRange(keys);
    const RowRange b = AnyRange(keys);
    const std::string prefix = OneOf(keys).substr(0, Between(0, 3));
    RC_LOG() << a.ToString() << ", " << b.ToString() << ", " << Quote(prefix) << '\n';
    for (const std::string& key : keys) {
      RC_ASSERT(a.Intersect(b).Contains(key) == (a.Contains(key) && b.Contains(key)));
      RC_ASSERT(RowRange::Prefix(prefix).Contains(key) == key.starts_with(prefix));
      RC_ASSERT(a.WithoutPrefix(prefix).Contains(key) == a.Contains(prefix + key));
      RC_ASSERT(a.WithPrefix(prefix).Contains(key) ==
                (key.starts_with(prefix) && a.Contains(key.substr(prefix.size()))));
    }
    if (a.empty()) return;
    for (std::size_t size = 0; size <= a.start().size(); ++size) {
      const bool shared = a.Intersect(RowRange::Prefix(a.start().substr(0, size))) == a;
      RC_ASSERT(shared == (size <= a.CommonPrefix().size()));
    }
  });
}

TEST(Property, AMapFindsTheLongestPrefix) {
  Check(3, [] {
    const DirectoryMap map = AnyMap(4);
    for (const std::string& key : AnyKeys('#')) {
      const DirectoryMap::Entry* longest = nullptr;
      for (const DirectoryMap::Entry& entry : map.entries()) {
        const bool longer = !longest || entry.prefix.size() > longest->prefix.size();
        if (longer && key.starts_with(entry.prefix)) longest = &entry;
      }
      RC_ASSERT(map.Find(key) == longest);
    }
  });
}

}  // namespace
}  // namespace keycodec
