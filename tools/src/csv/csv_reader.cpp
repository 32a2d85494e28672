#include "csv/csv_reader.h"

#include <algorithm>
#include <set>
#include <utility>

#include <boost/algorithm/string/case_conv.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "text/line_reader.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kMaxTitleLines = 30;
/// How many bytes to search for the closing quote in a title or a header.
constexpr std::size_t kLongestQuotedHeader = 1 << 16;

bool IsBlank(const CsvField& field) { return Trimmed(field.value_or("")).empty(); }

/// The trimmed fields of the next record; none if it can't be read in this dialect.
std::vector<std::string> ReadNames(LineReader& lines, char separator) {
  CsvParser parser({.separator = separator, .padded = true});
  if (parser.Parse(lines, kLongestQuotedHeader) != CsvParser::Outcome::kRecord) return {};
  std::vector<std::string> names;
  for (const CsvField& field : parser.fields()) names.emplace_back(Trimmed(field.value_or("")));
  return names;
}

std::vector<std::string> PeekNames(LineReader& lines, char separator) {
  const LineReader::Position start = lines.Mark();
  std::vector<std::string> names = ReadNames(lines, separator);
  lines.Rewind(start);
  return names;
}

std::size_t CountFilled(const std::vector<std::string>& names) {
  return names.size() - std::ranges::count(names, "");
}

/// Moves to the next line that has more than separators on it, and returns it unread.
std::optional<std::string> PeekFilledLine(LineReader& lines, const std::string& separators) {
  while (true) {
    const LineReader::Position start = lines.Mark();
    const std::optional<std::string_view> text = lines.Next();
    if (!text) return std::nullopt;
    if (text->find_first_not_of(separators + " \t\"") == std::string_view::npos) continue;
    lines.Rewind(start);
    return std::string(*text);
  }
}

/// The separator that cuts the next line into the most fields.
char LikeliestSeparator(LineReader& lines, const std::string& separators) {
  return std::ranges::max(separators, {}, [&](char c) { return PeekNames(lines, c).size(); });
}

/// A file is padded if its first line has separators, and a space after each.
CsvDialect DialectOfNextLine(LineReader& lines, char separator) {
  const std::string line = PeekFilledLine(lines, "").value_or("");
  std::size_t at = line.find(separator);
  const bool has_separator = at != std::string::npos;
  while (at != std::string::npos && line[at + 1] == ' ') at = line.find(separator, at + 1);
  return {.separator = separator, .padded = has_separator && at == std::string::npos};
}

/// Whether each line of a multi-line record would be a full row by itself, if the quotes that join
/// the lines were ordinary text.
bool IsRowsInQuotes(const std::vector<CsvField>& fields, char separator) {
  std::size_t on_line = 0;
  for (const CsvField& field : fields) {
    ++on_line;
    const std::string_view text = field.value_or("");
    if (text.find_first_of("\r\n") == std::string_view::npos) continue;
    bool blank = false;
    for (const char c : text) {
      const bool ends_line = c == '\r' || c == '\n';
      if (ends_line && !blank && std::exchange(on_line, 1) != fields.size()) return false;
      if (c == separator) ++on_line;
      blank = ends_line;
    }
  }
  return on_line == fields.size();
}

}  // namespace

CsvReader::CsvReader(LineReader& lines, const CsvOptions& options)
    : lines_(lines), quotes_in_doubt_(!options.quotes) {
  if (!PeekFilledLine(lines_, options.separators)) {
    Fail(ErrorCode::kInvalidArgument,
         "the file is empty; it needs a header with " + QuoteAll(options.required));
  }
  const LineReader::Position top = lines_.Mark();
  if (!FindHeader(options)) {
    lines_.Rewind(top);
    if (!AssumeHeader(options)) FailWithoutHeader(options);
  }
  lines_.ForgetMarks();
  CheckHeader();
  dialect_.quotes = options.quotes.value_or(true);
  parser_.emplace(dialect_);
}

bool CsvReader::FindHeader(const CsvOptions& options) {
  std::vector<LineReader::Position> titles;
  const auto take_header = [&](char separator) { return TakeHeader(options, separator); };
  while (std::ranges::none_of(options.separators, take_header)) {
    titles.push_back(lines_.Mark());
    lines_.Next();
    if (titles.size() > kMaxTitleLines || !PeekFilledLine(lines_, options.separators)) return false;
  }
  // If a title line has as many fields as the header, the supposed header is really a data row.
  const LineReader::Position rows = lines_.Mark();
  for (const LineReader::Position title : titles) {
    lines_.Rewind(title);
    const std::size_t filled = CountFilled(ReadNames(lines_, dialect_.separator));
    if (filled > 1 && filled >= CountFilled(header_)) return false;
  }
  lines_.Rewind(rows);
  title_lines_ = titles.size();
  return true;
}

/// Reads the next record if it is the header.
bool CsvReader::TakeHeader(const CsvOptions& options, char separator) {
  header_ = PeekNames(lines_, separator);
  const auto has = [&](const std::string& name) {
    return std::ranges::find(header_, LowerCase(name), LowerCase) != header_.end();
  };
  if (!std::ranges::all_of(options.required, has)) return false;
  dialect_ = DialectOfNextLine(lines_, separator);
  line_ = lines_.line() + 1;
  ReadNames(lines_, separator);
  return true;
}

bool CsvReader::AssumeHeader(const CsvOptions& options) {
  const char separator = LikeliestSeparator(lines_, options.separators);
  const std::vector<std::string> names = PeekNames(lines_, separator);
  const std::size_t columns = names.size();
  if (columns < options.required.size() || columns > options.assumed_header.size()) return false;
  // If any expected name is in its place, this line is a header with a wrong name, not data.
  for (std::size_t i = 0; i < columns; ++i) {
    if (LowerCase(names[i]) == options.assumed_header[i]) return false;
  }
  header_ = options.assumed_header;
  header_.resize(columns);
  dialect_ = DialectOfNextLine(lines_, separator);
  return true;
}

void CsvReader::FailWithoutHeader(const CsvOptions& options) {
  // The fullest line near the top is most likely what was meant as the header.
  header_.clear();
  for (std::size_t i = 0; i < kMaxTitleLines && PeekFilledLine(lines_, options.separators); ++i) {
    auto names = PeekNames(lines_, LikeliestSeparator(lines_, options.separators));
    lines_.Next();
    if (i > 0 && CountFilled(names) <= CountFilled(header_)) continue;
    header_ = std::move(names);
    line_ = lines_.line();
  }
  FailAtLine(line_, "expected a header with " + QuoteAll(options.required) + ", and found " +
                        (header_.empty() ? "a stray quote" : QuoteAll(header_)));
}

void CsvReader::CheckHeader() const {
  std::set<std::string_view> seen;
  for (const std::string& name : header_) {
    if (name.empty() || seen.insert(name).second) continue;
    FailAtLine(line_, "the header has two columns named " + keycodec::Quote(name));
  }
}

std::optional<std::size_t> CsvReader::Find(std::string_view name) const {
  return FindName(header_, name, line_);
}

bool CsvReader::Next() {
  do {
    line_ = lines_.line() + 1;
    switch (parser_->Parse(lines_, LineReader::kLongestLine)) {
      case CsvParser::Outcome::kRecord:
        break;
      case CsvParser::Outcome::kEnd:
        return false;
      case CsvParser::Outcome::kUnclosedQuote:
        FailAtQuote("a quote opens in this row and does not close");
      case CsvParser::Outcome::kTextAfterQuote:
        FailAtQuote("text follows a closing quote; inside quotes, write a quote as \"\"");
    }
  } while (std::ranges::all_of(parser_->fields(), IsBlank));
  CheckRow();
  if (quotes_in_doubt_ && lines_.line() > line_ &&
      IsRowsInQuotes(parser_->fields(), dialect_.separator)) {
    FailAtQuote("a quoted value runs on to line " + std::to_string(lines_.line()) +
                ", over lines that look like rows; if it is one value, use --quotes yes");
  }
  return true;
}

void CsvReader::FailAtQuote(const std::string& fault) const {
  FailAtLine(line_,
             quotes_in_doubt_ ? fault + "; if quotes are mere text, use --quotes no" : fault);
}

void CsvReader::CheckRow() const {
  const std::vector<CsvField>& fields = parser_->fields();
  const auto fail_count = [&](std::string_view advice) {
    FailAtLine(line_, "the header has " + Counted(header_.size(), "column") +
                          ", and this row has " + std::to_string(fields.size()) +
                          std::string(advice));
  };
  if (fields.size() < header_.size()) fail_count("");
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if ((i < header_.size() && !header_[i].empty()) || IsBlank(fields[i])) continue;
    if (i >= header_.size()) fail_count("; a value that holds the separator needs quotes");
    FailAtLine(line_, "column " + std::to_string(i + 1) + " holds " + keycodec::Quote(*fields[i]) +
                          ", but has no name in the header");
  }
}

std::optional<std::size_t> FindName(const std::vector<std::string>& names, std::string_view name,
                                    std::uint64_t line) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    if (std::ranges::count(names, LowerCase(name), LowerCase) > 1) {
      FailAtLine(line, keycodec::Quote(name) + " could be more than one of " + QuoteAll(names));
    }
    found = std::ranges::find(names, LowerCase(name), LowerCase);
  }
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string LowerCase(std::string_view text) {
  return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::string QuoteAll(const std::vector<std::string>& names) {
  constexpr std::size_t kMaxNames = 12;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), kMaxNames); ++i) {
    text += (i == 0 ? "" : ", ") + keycodec::Quote(names[i]);
  }
  return names.size() > kMaxNames ? text + ", ..." : text;
}

}  // namespace hbase_client::internal::tools
