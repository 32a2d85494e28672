#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <keycodec/codec_options.h>

namespace keycodec::internal {

class SpecReader;

/// The low `width` bytes of `number`, highest first.
std::string BigEndian(std::uint32_t number, std::size_t width);

/// Every prefix that a codec can put before a key, all of one width. They are written once, so
/// that encoding is a copy whatever their style.
class Prefixes {
 public:
  /// Makes an empty set of prefixes.
  explicit Prefixes(std::size_t width = 0) : width_(width) {}
  /// The numbers below `count`, big-endian.
  static Prefixes Binary(std::uint32_t count, std::size_t width);
  /// The numbers below `count`, as the options `prefix` and `sep` ask.
  static Prefixes Read(SpecReader& spec, std::uint32_t count);

  void Add(std::string_view prefix);

  std::size_t width() const { return width_; }
  std::uint32_t count() const { return count_; }
  std::string_view operator[](std::uint32_t index) const {
    return {bytes_.data() + index * width_, width_};
  }
  /// Whether `prefix`, of width() bytes, is one of these. Only for those that Read made.
  bool Contains(std::string_view prefix) const;

 private:
  std::size_t width_;
  std::uint32_t count_ = 0;
  std::string bytes_;
  PrefixStyle style_ = PrefixStyle::kByte;
  std::size_t digits_ = 0;
};

}  // namespace keycodec::internal
