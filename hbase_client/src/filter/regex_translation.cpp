#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/java_text.h"

namespace hbase_client::internal {
namespace {

using CharRange = std::pair<wchar_t, wchar_t>;
using CharSet = std::vector<CharRange>;

constexpr wchar_t kLast = 0x10FFFF;
constexpr int kMaxGroupDepth = 100;
constexpr std::size_t kMaxPatternLength = 100'000;

/// Java's `$`: at the end, or before a final line end, but never inside \r\n.
constexpr std::wstring_view kEndOfInput =
    LR"((?=(?:\r\n|(?<!\r)\n|[\r\x{85}\x{2028}\x{2029}])?\z))";

struct Obstacle {
  std::string construct;
};

bool IsOneOf(wchar_t c, std::wstring_view set) { return set.find(c) != std::wstring_view::npos; }

/// The characters of \d, \s, \w and their opposites; none for any other letter.
CharSet NamedClass(wchar_t letter) {
  switch (letter) {
    case 'd':
      return {{'0', '9'}};
    case 'D':
      return {{0, '0' - 1}, {'9' + 1, kLast}};
    case 's':
      return {{'\t', '\r'}, {' ', ' '}};
    case 'S':
      return {{0, '\t' - 1}, {'\r' + 1, ' ' - 1}, {' ' + 1, kLast}};
    case 'w':
      return {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    case 'W':
      return {{0, '/'}, {':', '@'}, {'[', '^'}, {'`', '`'}, {'{', kLast}};
    default:
      return {};
  }
}

class Translator {
 public:
  Translator(std::string_view pattern, bool ignore_case)
      : source_(pattern), text_(DecodeAsJava(pattern)), rest_(text_), ignore_case_(ignore_case) {
    out_.imbue(std::locale::classic());
  }

  std::wstring Run() {
    if (text_.size() > kMaxPatternLength) throw Obstacle{"over 100,000 characters"};
    if (Take(L"(?i)")) ignore_case_ = true;
    Alternatives(0);
    if (!rest_.empty()) Reject("a ) closes nothing");
    return out_.str();
  }

 private:
  void Alternatives(int depth) {
    while (!rest_.empty() && !rest_.starts_with(')')) {
      if (Take(L"|")) {
        out_ << '|';
      } else if (Anchor()) {
        if (AtQuantifier()) throw Obstacle{"a repeated anchor"};
      } else {
        Atom(depth);
        if (AtQuantifier()) Quantifier();
      }
    }
  }

  bool Anchor() {
    if (Take(L"^") || Take(L"\\A")) {
      out_ << L"\\A";
    } else if (Take(L"$") || Take(L"\\Z")) {
      out_ << kEndOfInput;
    } else if (Take(L"\\z")) {
      out_ << L"\\z";
    } else {
      return false;
    }
    return true;
  }

  void Atom(int depth) {
    if (rest_.starts_with('{')) throw Obstacle{"a count that follows nothing"};
    if (AtQuantifier()) Reject("a *, + or ? follows nothing that it could repeat");
    if (Take(L"(")) {
      Group(depth + 1);
    } else if (Take(L"[")) {
      Class();
    } else if (Take(L".")) {
      out_ << '.';
    } else if (Take(L"\\Q")) {
      Quotation();
    } else {
      Emit(Element());
    }
  }

  void Group(int depth) {
    if (depth > kMaxGroupDepth) throw Obstacle{"groups nested over 100 deep"};
    if (!Take(L"?:") && rest_.starts_with('?')) throw Obstacle{"a (? group other than (?:"};
    out_ << L"(?:";
    Alternatives(depth);
    if (!Take(L")")) Reject("a ( is never closed");
    out_ << ')';
  }

  void Quotation() {
    if (rest_.empty() || rest_.starts_with(L"\\E")) throw Obstacle{"an empty \\Q"};
    while (!rest_.empty() && !Take(L"\\E")) Emit(Single(Next()));
  }

  void Class() {
    const bool negated = Take(L"^");
    CharSet set;
    // A ] that comes first stands for itself.
    while (set.empty() || !Take(L"]")) {
      CharSet element = ClassElement();
      const bool single = element.size() == 1 && element[0].first == element[0].second;
      if (single && !rest_.starts_with(L"-]") && Take(L"-"))
        element[0] = RangeFrom(element[0].first);
      set.insert(set.end(), element.begin(), element.end());
    }
    Emit(set, negated);
  }

  CharSet ClassElement() {
    if (rest_.empty()) Reject("a [ is never closed");
    if (rest_.starts_with('[') || rest_.starts_with(L"&&")) throw Obstacle{"[ or && in a class"};
    return Element();
  }

  CharRange RangeFrom(wchar_t first) {
    const CharSet end = ClassElement();
    const wchar_t last = end[0].first;
    if (end != Single(last) || last < first) Reject("a range in a class runs backwards");
    // Java may try a match in the middle of a surrogate pair.
    if (first < 0xD800 && last > 0xDFFF) throw Obstacle{"a range across U+D800"};
    return {first, last};
  }

  /// One character, or an escape for one of several.
  CharSet Element() {
    if (!Take(L"\\")) return Single(Next());
    if (rest_.empty()) Reject("it ends in a backslash");
    const wchar_t letter = Next();
    if (CharSet named = NamedClass(letter); !named.empty()) return named;
    if (const std::size_t i = std::wstring_view(L"tnrfae").find(letter); i != std::wstring::npos) {
      return Single(L"\t\n\r\f\a\x1B"[i]);
    }
    if (letter == 'u') return Single(Hex(4));
    if (letter == 'x' && !rest_.starts_with('{')) return Single(Hex(2));
    const std::string escape = {'\\', static_cast<char>(letter)};
    if (IsOneOf(letter, L"CEFIJKLMOTUYgijlmoqy")) Reject(escape + " is no escape");
    if (IsOneOf(letter, L"0123456789ABGHNPQRVXZbchkpvxz")) throw Obstacle{escape};
    return Single(letter);
  }

  wchar_t Hex(std::size_t digits) {
    const std::wstring number(rest_.substr(0, digits));
    if (number.size() < digits ||
        number.find_first_not_of(L"0123456789abcdefABCDEF") != std::wstring::npos) {
      Reject("\\x takes two hex digits, and \\u four");
    }
    rest_.remove_prefix(digits);
    const auto point = static_cast<wchar_t>(std::stoi(number, nullptr, 16));
    if (point >= 0xD800 && point <= 0xDFFF) throw Obstacle{"a surrogate"};
    return point;
  }

  bool AtQuantifier() const { return !rest_.empty() && IsOneOf(rest_.front(), L"*+?{"); }

  void Quantifier() {
    if (Take(L"{")) {
      Counts();
    } else {
      out_ << Next();
    }
    if (rest_.starts_with('+')) throw Obstacle{"a possessive quantifier"};
    if (Take(L"?")) out_ << '?';
  }

  void Counts() {
    const std::optional<int> least = Count();
    const std::optional<int> most = Take(L",") ? Count() : least;
    if (!least || !Take(L"}") || most.value_or(*least) < *least) {
      Reject("a count must be {n}, {n,} or {n,m} with n <= m");
    }
    out_ << std::dec << '{' << *least << ',';
    if (most) out_ << *most;
    out_ << '}';
  }

  std::optional<int> Count() {
    const std::wstring digits(rest_.substr(0, rest_.find_first_not_of(L"0123456789")));
    if (digits.empty()) return std::nullopt;
    if (digits.size() > 5) throw Obstacle{"a count of over five digits"};
    rest_.remove_prefix(digits.size());
    return std::stoi(digits);
  }

  static CharSet Single(wchar_t c) { return {{c, c}}; }

  void Emit(const CharSet& set, bool negated = false) {
    out_ << (negated ? L"[^" : L"[");
    for (const auto& [first, last] : set) {
      EmitRange(first, last);
      if (!ignore_case_) continue;
      EmitRange(std::max(first, L'A') + 32, std::min(last, L'Z') + 32);
      EmitRange(std::max(first, L'a') - 32, std::min(last, L'z') - 32);
    }
    out_ << ']';
  }

  void EmitRange(int first, int last) {
    if (first <= last) out_ << std::hex << L"\\x{" << first << L"}-\\x{" << last << '}';
  }

  wchar_t Next() {
    const wchar_t c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool Take(std::wstring_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  [[noreturn]] void Reject(const std::string& fault) const {
    Fail(ErrorCode::kInvalidArgument,
         "bad filter: in the regex " + keycodec::Quote(source_) + ", " + fault);
  }

  std::string_view source_;
  std::wstring text_;
  std::wstring_view rest_;
  bool ignore_case_;
  std::wostringstream out_;
};

}  // namespace

RegexTranslation TranslateRegex(std::string_view java_pattern, bool ignore_case) {
  try {
    return {.pattern = Translator(java_pattern, ignore_case).Run()};
  } catch (const Obstacle& obstacle) {
    return {.obstacle = obstacle.construct};
  }
}

}  // namespace hbase_client::internal
