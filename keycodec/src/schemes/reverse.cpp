#include <algorithm>
#include <utility>

#include "../key_part.h"
#include "../scheme.h"

namespace keycodec::internal {
namespace {

// A field holds no delimiter, so reversing it moves none: the part lies at the same place in the
// logical and the stored key, and one step both encodes and decodes.
class ReverseScheme final : public Scheme {
 public:
  ReverseScheme(const SpecReader& spec, KeyPart part)
      : Scheme(spec, {.delimiter = part.delimiter()}), part_(std::move(part)) {}

  Slot Place(std::string_view key, std::uint64_t /*draw*/) const override {
    return part_.ForEachPiece(key, [](std::string_view) {}) ? 0 : kRefused;
  }

  std::string Refusal(std::string_view key) const override { return part_.Shortfall(key); }

  void Rearrange(std::span<char> key) const override {
    part_.ForEachPiece({key.data(), key.size()}, [key](std::string_view piece) {
      std::ranges::reverse(key.subspan(piece.data() - key.data(), piece.size()));
    });
  }

  ScanPlan Plan(const RowRange& range) const override {
    if (range.HoldsOneKey()) {
      if (range.start().empty() || Place(range.start(), 0) == kRefused) return {};
      const std::string stored = Rearranged(range.start());
      return {.ranges = {{.keys = RowRange::Closed(stored, stored)}}};
    }
    // Keys that share the pinned prefix differ only in unreversed bytes, so they stay in order.
    if (const std::optional<std::string_view> pin = part_.Pin(range.CommonPrefix())) {
      return {.ranges = {{.keys = range.WithoutPrefix(*pin).WithPrefix(Rearranged(*pin))}}};
    }
    const bool exact = part_.LiesAfter(range.start()) && part_.LiesAfter(range.stop().value_or(""));
    return {.ranges = {{.keys = exact ? range : RowRange::All()}},
            .order = ScanPlan::Order::kNone,
            .full_scan = !exact,
            .reason = WhyUnordered()};
  }

 private:
  std::string Rearranged(std::string_view key) const {
    std::string stored(key);
    Rearrange(stored);
    return stored;
  }

  std::string WhyUnordered() const {
    std::string reason = "codec " + spec_text() + " does not store keys in order";
    if (part_.whole()) return reason;
    const std::string last = std::to_string(part_.spans().back().last);
    return reason + ", except within one prefix that runs through " +
           (part_.delimiter() ? "the delimiter after field " : "byte ") + last;
  }

  KeyPart part_;
};

}  // namespace

SchemePtr MakeReverse(SpecReader& spec) {
  KeyPart part(spec);
  const std::vector<Span>& spans = part.spans();
  if (spans.size() > 1 || (part.delimiter() && spans.front().first != spans.front().last)) {
    spec.Refuse("it reverses one field or one run of bytes, as in fields=2 or bytes=1-8");
  }
  return std::make_shared<ReverseScheme>(spec, std::move(part));
}

}  // namespace keycodec::internal
