#include <utility>

#include <boost/container/small_vector.hpp>

#include "../hash_functions.h"
#include "../key_part.h"
#include "../scheme.h"

namespace keycodec::internal {
namespace {

class HashScheme final : public Scheme {
 public:
  HashScheme(const SpecReader& spec, Traits traits, KeyPart part, Hasher hasher,
             std::uint32_t spread)
      : Scheme(spec, std::move(traits)), part_(std::move(part)), hasher_(hasher), spread_(spread) {}

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    if (part_.whole()) return hasher_(key, traits().buckets);
    const Slot slot = BucketOfPart(key);
    if (slot == kRefused || spread_ == 1) return slot;
    return (slot + hasher_(key, spread_)) % traits().buckets;
  }

  bool PlacesEveryKey() const override { return part_.whole(); }

  std::string Refusal(std::string_view key) const override { return part_.Shortfall(key); }

  ScanPlan Plan(const RowRange& range) const override {
    const std::optional<std::string_view> pin = part_.Pin(range.CommonPrefix());
    if (!pin || range.HoldsOneKey()) return Scheme::Plan(range);
    return PlanSlots(range, BucketOfPart(*pin), spread_);
  }

 private:
  Slot BucketOfPart(std::string_view key) const {
    if (part_.spans().size() > 1) return BucketOfJoinedPieces(key);
    Slot slot = kRefused;
    part_.ForEachPiece(key,
                       [&](std::string_view piece) { slot = hasher_(piece, traits().buckets); });
    return slot;
  }

  Slot BucketOfJoinedPieces(std::string_view key) const {
    boost::container::small_vector<char, 512> joined;
    bool first = true;
    const bool found = part_.ForEachPiece(key, [&](std::string_view piece) {
      if (!std::exchange(first, false) && part_.delimiter()) joined.push_back(*part_.delimiter());
      joined.insert(joined.end(), piece.begin(), piece.end());
    });
    return found ? hasher_({joined.data(), joined.size()}, traits().buckets) : kRefused;
  }

  KeyPart part_;
  Hasher hasher_;
  std::uint32_t spread_;
};

}  // namespace

SchemePtr MakeHash(SpecReader& spec) {
  const std::uint32_t buckets = spec.Buckets(kMaxBuckets);
  KeyPart part(spec);
  const std::uint32_t spread = spec.Number("spread", buckets, 1);
  if (spread > 1 && part.whole()) {
    spec.Refuse("spread needs fields or bytes, since whole keys are spread over every bucket");
  }
  const Hasher hasher = HasherFor(static_cast<HashFunction>(spec.Choice("fn", kFunctionNames)));
  Scheme::Traits traits{
      .buckets = buckets, .prefixes = Prefixes::Read(spec, buckets), .delimiter = part.delimiter()};
  return std::make_shared<HashScheme>(spec, std::move(traits), std::move(part), hasher, spread);
}

}  // namespace keycodec::internal
