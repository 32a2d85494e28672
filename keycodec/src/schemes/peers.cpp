// The salts of Apache Phoenix, HBaseWD and OpenTSDB, which all begin from Arrays.hashCode.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "../hash_functions.h"
#include "../scheme.h"
#include "../text.h"

namespace keycodec::internal {
namespace {

constexpr std::uint32_t kByteValues = 256;

class PhoenixScheme final : public Scheme {
 public:
  using Scheme::Scheme;

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    return AbsRemainder(JavaHash(key, 1), traits().buckets);
  }

  bool PlacesEveryKey() const override { return true; }
};

// HBaseWD takes Math.abs before the remainder, which leaves the smallest hash negative. If the
// resulting byte belongs to no bucket, it gets its own slot, counted with the last bucket.
class HbasewdScheme final : public Scheme {
 public:
  HbasewdScheme(const SpecReader& spec, Traits traits, Slot of_smallest_hash)
      : Scheme(spec, std::move(traits)), of_smallest_hash_(of_smallest_hash) {}

  static constexpr std::int32_t kSmallestHash = std::numeric_limits<std::int32_t>::min();

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    const std::int32_t hash = JavaHash(key, 1);
    return hash == kSmallestHash ? of_smallest_hash_ : AbsRemainder(hash, traits().buckets);
  }

  bool PlacesEveryKey() const override { return true; }

  std::uint32_t BucketOf(Slot slot) const override { return std::min(slot, traits().buckets - 1); }

 private:
  Slot of_smallest_hash_;
};

class OpentsdbScheme final : public Scheme {
 public:
  OpentsdbScheme(const SpecReader& spec, Traits traits, std::size_t metric_bytes)
      : Scheme(spec, std::move(traits)), metric_bytes_(metric_bytes) {}

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    if (key.size() < tags_offset() || key.find_first_not_of('\0') >= metric_bytes_) return kRefused;
    const std::int32_t of_metric = JavaHash(key.substr(0, metric_bytes_), 1);
    return AbsRemainder(JavaHash(key.substr(tags_offset()), of_metric), traits().buckets);
  }

  std::string Refusal(std::string_view key) const override {
    if (key.size() >= tags_offset()) return "its metric id is zero, which OpenTSDB does not salt";
    return "it has " + Count(key.size(), "byte") + " and needs at least " +
           std::to_string(tags_offset()) + ", for a metric id and a time";
  }

 private:
  static constexpr std::size_t kTimeBytes = 4;

  std::size_t tags_offset() const { return metric_bytes_ + kTimeBytes; }

  std::size_t metric_bytes_;
};

}  // namespace

SchemePtr MakePhoenix(SpecReader& spec) {
  constexpr std::array<std::string_view, 2> kWriteModes{"refuse", "raw"};
  const std::uint32_t buckets = spec.Buckets(kByteValues);
  Scheme::Traits traits{.buckets = buckets,
                        .prefixes = Prefixes::Binary(buckets, 1),
                        .writable = spec.Choice("write", kWriteModes) != 0};
  return std::make_shared<PhoenixScheme>(spec, std::move(traits));
}

SchemePtr MakeHbasewd(SpecReader& spec) {
  const std::uint32_t buckets = spec.Buckets(kByteValues);
  Scheme::Traits traits{.buckets = buckets, .prefixes = Prefixes::Binary(buckets, 1)};
  const std::uint32_t stray =
      (kByteValues - AbsRemainder(HbasewdScheme::kSmallestHash, buckets)) % kByteValues;
  if (stray >= buckets) traits.prefixes.Add(BigEndian(stray, 1));
  return std::make_shared<HbasewdScheme>(spec, std::move(traits), std::min(stray, buckets));
}

SchemePtr MakeOpentsdb(SpecReader& spec) {
  const OpentsdbOptions defaults;
  const std::uint32_t buckets = spec.Buckets(kMaxBuckets, 20);
  const std::uint32_t width = spec.Number("width", 4, defaults.width);
  const std::uint32_t metric_bytes = spec.Number("metric_bytes", 8, defaults.metric_bytes);
  if (width == 1 && buckets > kByteValues) spec.Refuse("over 256 buckets need width=2 or more");
  Scheme::Traits traits{.buckets = buckets, .prefixes = Prefixes::Binary(buckets, width)};
  return std::make_shared<OpentsdbScheme>(spec, std::move(traits), metric_bytes);
}

}  // namespace keycodec::internal
