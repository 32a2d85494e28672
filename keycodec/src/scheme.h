#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <keycodec/codec.h>

#include "prefixes.h"
#include "spec_reader.h"

namespace keycodec::internal {

/// An index into a scheme's prefixes. For most kinds it is the bucket.
using Slot = std::uint32_t;
inline constexpr Slot kRefused = std::numeric_limits<Slot>::max();

/// What one kind of codec does. The defaults describe a prefix chosen by the whole key.
///
/// Codec checks sizes first: a key that reaches a scheme is neither empty nor too long, and
/// neither is a range empty.
class Scheme {
 public:
  struct Traits {
    std::uint32_t buckets = 1;
    Prefixes prefixes{0};
    std::optional<char> delimiter{};
    bool writable = true;
    bool complete = true;
  };

  /// `spec` has been read to its end.
  Scheme(const SpecReader& spec, Traits traits);
  virtual ~Scheme() = default;

  Codec::Kind kind() const { return kind_; }
  const Spec& spec() const { return spec_; }
  const std::string& spec_text() const { return spec_text_; }
  const Traits& traits() const { return traits_; }
  const Prefixes& prefixes() const { return traits_.prefixes; }
  bool AllowsSize(std::string_view key) const {
    return !key.empty() && key.size() <= kMaxKeySize - prefixes().width();
  }

  /// Returns the slot of `key`, or kRefused. Refusal is not an exception, as scans check every row.
  virtual Slot Place(std::string_view key, std::uint64_t draw) const = 0;
  /// True only if Place never refuses a key.
  virtual bool PlacesEveryKey() const { return false; }
  /// Why Place refused `key`.
  virtual std::string Refusal(std::string_view key) const;
  virtual std::uint32_t BucketOf(Slot slot) const { return slot; }
  /// Turns an accepted key into the bytes that follow the prefix. It is its own inverse.
  virtual void Rearrange(std::span<char> /*key*/) const {}
  /// Whether `key` may be stored behind `prefix`.
  virtual bool Accepts(std::string_view prefix, std::string_view key) const;
  virtual ScanPlan Plan(const RowRange& range) const;
  virtual std::vector<std::string> SplitPoints() const;
  virtual const DirectoryMap* map() const { return nullptr; }

 protected:
  StoredRange RangeIn(Slot slot, const RowRange& range) const;
  /// Reads `range` in `count` slots from `first`, going on from the last slot to slot 0.
  ScanPlan PlanSlots(const RowRange& range, Slot first, std::uint32_t count) const;
  ScanPlan PlanEverySlot(const RowRange& range) const;

 private:
  Codec::Kind kind_;
  Spec spec_;
  std::string spec_text_;
  Traits traits_;
};

using SchemePtr = std::shared_ptr<const Scheme>;

/// Throws Error unless `spec` names a codec.
SchemePtr MakeScheme(Spec spec);

// One for each kind, in schemes/.
SchemePtr MakePlain(SpecReader& spec);
SchemePtr MakeHash(SpecReader& spec);
SchemePtr MakeSalt(SpecReader& spec);
SchemePtr MakeReverse(SpecReader& spec);
SchemePtr MakePhoenix(SpecReader& spec);
SchemePtr MakeHbasewd(SpecReader& spec);
SchemePtr MakeOpentsdb(SpecReader& spec);
SchemePtr MakeCustom(SpecReader& spec, BucketFunction function);
SchemePtr MakeDirectory(SpecReader& spec, const std::optional<DirectoryMap>& map);

}  // namespace keycodec::internal
