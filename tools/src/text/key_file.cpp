#include <algorithm>
#include <cctype>

#include <boost/algorithm/string/replace.hpp>

#include <keycodec/codec.h>
#include <keycodec/escape.h>
#include "text/line_reader.h"

namespace hbase_client::internal::tools {
namespace {

std::string KeyOf(std::string_view line) {
  // A spreadsheet quotes a cell that holds a comma, a semicolon or a quote.
  const bool quoted = line.size() > 2 && line.starts_with('"') && line.ends_with('"');
  std::string key = keycodec::Unescape(quoted ? line.substr(1, line.size() - 2) : line);
  if (quoted) boost::replace_all(key, "\"\"", "\"");
  keycodec::Codec().CheckKey(key);
  return key;
}

bool IsWords(std::string_view line) {
  return std::ranges::all_of(line, [](unsigned char c) {
    return std::isalpha(c) != 0 || c == ' ' || c == '_' || c == '"';
  });
}

/// Skips the first line if it consists of words and the next line does not.
void SkipHeading(LineReader& lines) {
  LineReader::Position start = lines.Mark();
  if (IsWords(lines.NextNonBlank().value_or("0"))) {
    const LineReader::Position below = lines.Mark();
    if (!IsWords(lines.NextNonBlank().value_or(""))) start = below;
  }
  lines.Rewind(start);
  lines.ForgetMarks();
}

}  // namespace

void ReadKeyFile(std::istream& in, const std::function<void(std::string key)>& visit) {
  LineReader lines(in);
  SkipHeading(lines);
  try {
    while (const std::optional<std::string_view> line = lines.NextNonBlank()) visit(KeyOf(*line));
  } catch (const keycodec::Error& error) {
    FailAtLine(lines.line(), error.what());
  }
}

}  // namespace hbase_client::internal::tools
