#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hbase_client::internal {

/// The code points that Java reads from `bytes` as UTF-8. Keys are often binary, so it matters just
/// how many U+FFFD stand for a malformed run, and Java counts them in its own way.
std::wstring DecodeAsJava(std::string_view bytes);

/// HBase's `substring:` test, which ignores case. Throws kUnsupported if `needle` holds a Greek
/// sigma, whose lower case in Java depends on where words end.
std::function<bool(std::string_view)> JavaSubstringSearch(std::string_view needle);

/// Throws kInvalidArgument for a pattern that Java is sure to reject.
void CheckJavaRegex(std::string_view pattern);

/// HBase's `regexstring:` test: a search of the decoded bytes, in which `.` matches line ends too
/// and only ASCII letters have case. Throws kUnsupported, naming the construct, for a pattern
/// outside the subset in docs/filters.md. The test throws the same if it backtracks without end.
std::function<bool(std::string_view)> JavaRegexSearch(std::string_view pattern, bool ignore_case);

struct RegexTranslation {
  /// In Boost.Regex's Perl syntax, with every class spelled out so that the locale has no effect.
  std::wstring pattern{};
  /// The first construct that has no exact translation; "" if there is none.
  std::string obstacle{};
};

/// Translates a Java regex. Throws kInvalidArgument for a fault that comes before any obstacle.
RegexTranslation TranslateRegex(std::string_view java_pattern, bool ignore_case);

}  // namespace hbase_client::internal
