#include "filter/java_text.h"

#include <locale>

#include <boost/regex.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr wchar_t kReplacement = 0xFFFD;
static_assert(sizeof(wchar_t) == 4, "a wchar_t must hold any code point");

/// Whether `byte` may stand at `index` in a sequence that begins with `lead`.
bool Continues(unsigned lead, int index, unsigned byte) {
  if ((byte & 0xC0) != 0x80) return false;
  if (index > 1) return true;
  if (lead == 0xE0) return byte >= 0xA0;
  if (lead == 0xF0) return byte >= 0x90;
  return lead != 0xF4 || byte < 0x90;
}

wchar_t TakeCodePoint(std::string_view& bytes) {
  const unsigned lead = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(1);
  if (lead < 0x80) return static_cast<wchar_t>(lead);
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;
  const int length = 2 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
  unsigned point = lead & (0x7FU >> length);
  for (int index = 1; index < length; ++index) {
    const unsigned byte = bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front());
    if (!Continues(lead, index, byte)) return kReplacement;
    point = point << 6 | (byte & 0x3F);
    bytes.remove_prefix(1);
  }
  return point >= 0xD800 && point <= 0xDFFF ? kReplacement : static_cast<wchar_t>(point);
}

std::wstring DecodeInLowerCase(std::string_view bytes) {
  static const std::locale unicode("C.UTF-8");
  static const auto& letters = std::use_facet<std::ctype<wchar_t>>(unicode);
  std::wstring text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const wchar_t point = TakeCodePoint(bytes);
    text += letters.tolower(point);
    if (point == L'\u0130') text += L'\u0307';  // Java keeps the dot of a capital I.
  }
  return text;
}

}  // namespace

std::wstring DecodeAsJava(std::string_view bytes) {
  std::wstring text;
  text.reserve(bytes.size());
  while (!bytes.empty()) text += TakeCodePoint(bytes);
  return text;
}

std::function<bool(std::string_view)> JavaSubstringSearch(std::string_view needle) {
  std::wstring lower = DecodeInLowerCase(needle);
  if (lower.find_first_of(L"\u03C2\u03C3") != std::wstring::npos) {
    Fail(ErrorCode::kUnsupported, "the substring " + keycodec::Quote(needle) +
                                      " holds a sigma, which only Java can match as HBase does; "
                                      "use a regex");
  }
  return [lower = std::move(lower)](std::string_view bytes) {
    return DecodeInLowerCase(bytes).find(lower) != std::wstring::npos;
  };
}

void CheckJavaRegex(std::string_view pattern) { TranslateRegex(pattern, false); }

std::function<bool(std::string_view)> JavaRegexSearch(std::string_view pattern, bool ignore_case) {
  const std::string subject = "the regex " + keycodec::Quote(pattern);
  const RegexTranslation translation = TranslateRegex(pattern, ignore_case);
  if (!translation.obstacle.empty()) {
    Fail(ErrorCode::kUnsupported, subject + " has to be matched in the client, which can't match " +
                                      translation.obstacle + " as Java does");
  }
  const boost::wregex regex(translation.pattern, boost::wregex::perl | boost::wregex::mod_s);
  return [regex, subject](std::string_view bytes) {
    try {
      return boost::regex_search(DecodeAsJava(bytes), regex, boost::match_any);
    } catch (const std::runtime_error&) {
      Fail(ErrorCode::kUnsupported, subject + " backtracks too much on " + keycodec::Quote(bytes));
    }
  };
}

}  // namespace hbase_client::internal
