#include "prefixes.h"

#include <array>

#include "spec_reader.h"

namespace keycodec::internal {
namespace {

constexpr std::size_t kLongestSeparator = 16;

std::uint32_t Radix(PrefixStyle style) {
  constexpr std::array<std::uint32_t, 4> kRadixes{256, 16, 10, 26};
  return kRadixes[static_cast<std::size_t>(style)];
}

char Digit(PrefixStyle style, std::uint32_t value) {
  if (style == PrefixStyle::kByte) return static_cast<char>(value);
  if (style == PrefixStyle::kLetter) return static_cast<char>('a' + value);
  return static_cast<char>(value < 10 ? '0' + value : 'a' + value - 10);
}

// The inverse of Digit. The result is arbitrary for a byte that Digit never returns.
std::uint32_t DigitValue(PrefixStyle style, char digit) {
  const std::uint32_t byte = static_cast<unsigned char>(digit);
  if (style == PrefixStyle::kByte) return byte;
  if (style == PrefixStyle::kLetter) return byte - 'a';
  return byte <= '9' ? byte - '0' : byte - 'a' + 10;
}

std::string Numeral(PrefixStyle style, std::uint32_t number, std::size_t digits) {
  std::string numeral(digits, '\0');
  for (; digits > 0; number /= Radix(style))
    numeral[--digits] = Digit(style, number % Radix(style));
  return numeral;
}

}  // namespace

std::string BigEndian(std::uint32_t number, std::size_t width) {
  return Numeral(PrefixStyle::kByte, number, width);
}

Prefixes Prefixes::Binary(std::uint32_t count, std::size_t width) {
  Prefixes prefixes(width);
  for (std::uint32_t i = 0; i < count; ++i) prefixes.Add(BigEndian(i, width));
  return prefixes;
}

Prefixes Prefixes::Read(SpecReader& spec, std::uint32_t count) {
  const auto style = static_cast<PrefixStyle>(spec.Choice("prefix", kStyleNames));
  const std::string separator = spec.Bytes("sep", 0, kLongestSeparator);
  if (style == PrefixStyle::kLetter && count > Radix(style)) {
    spec.Refuse("prefix=letter allows at most 26 buckets; use prefix=hex or prefix=dec for more");
  }
  std::size_t digits = 1;
  for (std::uint32_t rest = count - 1; rest >= Radix(style); rest /= Radix(style)) ++digits;

  Prefixes prefixes(digits + separator.size());
  prefixes.style_ = style;
  prefixes.digits_ = digits;
  for (std::uint32_t i = 0; i < count; ++i) prefixes.Add(Numeral(style, i, digits) + separator);
  return prefixes;
}

void Prefixes::Add(std::string_view prefix) {
  bytes_ += prefix;
  ++count_;
}

bool Prefixes::Contains(std::string_view prefix) const {
  std::uint32_t index = 0;
  for (std::size_t i = 0; i < digits_; ++i) {
    index = index * Radix(style_) + DigitValue(style_, prefix[i]);
  }
  return index < count_ && (*this)[index] == prefix;
}

}  // namespace keycodec::internal
