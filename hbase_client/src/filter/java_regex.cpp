#include "filter/java_regex.h"

#include <boost/regex.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/java_text.h"

namespace hbase_client::internal {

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
