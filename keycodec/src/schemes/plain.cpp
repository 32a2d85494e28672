#include <algorithm>
#include <utility>

#include "../scheme.h"

namespace keycodec::internal {
namespace {

// `none`, and `range`, which adds only split points.
class PlainScheme final : public Scheme {
 public:
  PlainScheme(const SpecReader& spec, std::vector<std::string> splits)
      : Scheme(spec, {.buckets = static_cast<std::uint32_t>(splits.size() + 1)}),
        splits_(std::move(splits)) {}

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    return static_cast<Slot>(std::ranges::upper_bound(splits_, key) - splits_.begin());
  }

  bool PlacesEveryKey() const override { return true; }

  bool Accepts(std::string_view /*prefix*/, std::string_view /*key*/) const override {
    return true;
  }

  ScanPlan Plan(const RowRange& range) const override { return {.ranges = {{.keys = range}}}; }

  std::vector<std::string> SplitPoints() const override { return splits_; }

 private:
  std::vector<std::string> splits_;
};

}  // namespace

SchemePtr MakePlain(SpecReader& spec) {
  std::vector<std::string> splits = spec.Keys("splits", kMaxBuckets - 1);
  if (spec.kind() == Codec::Kind::kRange && splits.empty()) {
    spec.Refuse("it needs split points, as in range:splits=g/n/t");
  }
  return std::make_shared<PlainScheme>(spec, std::move(splits));
}

}  // namespace keycodec::internal
