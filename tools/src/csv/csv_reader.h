#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "csv/csv_parser.h"
#include "text/line_reader.h"

namespace hbase_client::internal::tools {

struct CsvOptions {
  /// The header is the first line that has all of these names, in any letter case. At least one.
  std::vector<std::string> required{};
  /// The column names to assume if the file has no header. The file may omit trailing columns that
  /// are not required. If this is empty, the file must have a header.
  std::vector<std::string> assumed_header{};
  /// The separators to try on the header.
  std::string separators = ",;\t|";
  /// As ImportOptions::quotes.
  std::optional<bool> quotes = true;
};

/// A table as people and spreadsheets save it, a row at a time. It finds the header under any
/// title, takes the separator from it, and passes over blank rows. Fields are given as typed.
///
///     LineReader lines(stream);
///     CsvReader csv(lines, {.required = {"prefix", "shard"}});
///     const std::size_t shard = *csv.Find("shard");
///     while (csv.Next()) Use(csv.field(shard).value_or(""), csv.line());
///
/// Throws kInvalidArgument, naming the line, for whatever it can't read without guessing.
class CsvReader {
 public:
  /// Reads up to the header. `lines` must outlive the reader.
  CsvReader(LineReader& lines, const CsvOptions& options);

  /// The names, without spaces around them. A column may have the name "" if it holds nothing.
  const std::vector<std::string>& header() const { return header_; }
  /// The column with this name, or else the only one that differs from it in letter case alone.
  std::optional<std::size_t> Find(std::string_view name) const;
  /// How many lines of title stood above the header.
  std::size_t title_lines() const { return title_lines_; }

  /// Moves to the next row, which has a field for each column. False at the end.
  bool Next();
  /// The field is valid until the next call to Next.
  CsvField field(std::size_t column) const { return parser_->fields()[column]; }
  /// Where the row begins; before the first row, where the header does.
  std::uint64_t line() const { return line_; }

 private:
  bool FindHeader(const CsvOptions& options);
  bool TakeHeader(const CsvOptions& options, char separator);
  bool AssumeHeader(const CsvOptions& options);
  [[noreturn]] void FailWithoutHeader(const CsvOptions& options);
  void CheckHeader() const;
  void CheckRow() const;
  [[noreturn]] void FailAtQuote(const std::string& fault) const;

  LineReader& lines_;
  bool quotes_in_doubt_;
  CsvDialect dialect_;
  std::optional<CsvParser> parser_;
  std::vector<std::string> header_;
  std::size_t title_lines_ = 0;
  std::uint64_t line_ = 0;
};

/// Does what CsvReader::Find does, in any list of names. `line` is for error messages.
std::optional<std::size_t> FindName(const std::vector<std::string>& names, std::string_view name,
                                    std::uint64_t line);
/// `text` without the spaces and tabs around it.
std::string_view Trimmed(std::string_view text);
/// `text` with its ASCII letters in lower case.
std::string LowerCase(std::string_view text);
/// Names for a message: "'a', 'b'", cut short if there are many.
std::string QuoteAll(const std::vector<std::string>& names);

}  // namespace hbase_client::internal::tools
