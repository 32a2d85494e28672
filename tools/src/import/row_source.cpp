#include "import/row_source.h"

#include <algorithm>
#include <utility>

#include "csv/csv_reader.h"
#include "text/line_reader.h"

namespace hbase_client::internal::tools {
namespace {

using Format = ImportOptions::Format;

CsvOptions CsvOptionsOf(const ImportOptions& options) {
  CsvOptions csv{.required = options.key_columns, .quotes = options.quotes};
  if (options.format == Format::kTsv) csv.separators = "\t";
  return csv;
}

class CsvSource : public RowSource {
 public:
  CsvSource(LineReader& lines, const ImportOptions& options)
      : csv_(lines, CsvOptionsOf(options)),
        key_columns_(options.key_columns),
        header_line_(csv_.line()),
        escaped_(options.escaped) {}

  bool Next() override {
    if (!csv_.Next()) return false;
    if (!escaped_ && RepeatsHeader()) {
      FailAtLine(line(), "this row repeats the header, as happens when files are joined");
    }
    if (std::exchange(at_first_row_, false) && !escaped_ && NamesKeyColumns()) {
      FailAtLine(line(), "both this line and line " + std::to_string(header_line_) + " name " +
                             QuoteAll(key_columns_) +
                             ", so either could be the header; remove the upper one if it is a "
                             "title, or else put another row first");
    }
    return true;
  }

  const std::vector<std::string>& names() const override { return csv_.header(); }
  bool names_changed() const override { return false; }
  std::uint64_t line() const override { return csv_.line(); }
  std::size_t title_lines() const { return csv_.title_lines(); }

  std::optional<std::string_view> field(std::size_t index) const override {
    const CsvField field = csv_.field(index);
    // Many programs quote every field, so "" is an empty value only in our own exports.
    return field == "" && !escaped_ ? std::nullopt : field;
  }

 private:
  bool RepeatsHeader() const {
    for (std::size_t i = 0; i < names().size(); ++i) {
      if (csv_.field(i).value_or("") != names()[i]) return false;
    }
    return true;
  }

  bool NamesKeyColumns() const {
    return std::ranges::all_of(key_columns_, [&](const std::string& name) {
      for (std::size_t i = 0; i < names().size(); ++i) {
        if (LowerCase(Trimmed(csv_.field(i).value_or(""))) == LowerCase(name)) return true;
      }
      return false;
    });
  }

  CsvReader csv_;
  std::vector<std::string> key_columns_;
  std::uint64_t header_line_;
  bool escaped_;
  bool at_first_row_ = true;
};

/// A JSON array counts as JSON, so that its error message is accurate. So does an empty export,
/// which has no rows. Any other empty file is probably a mistake, and fails as CSV with no header.
bool LooksLikeJson(LineReader& lines, bool is_export) {
  const LineReader::Position top = lines.Mark();
  std::string_view first = lines.NextNonBlank().value_or(is_export ? "{" : ",");
  first.remove_prefix(first.find_first_not_of(" \t"));
  const bool json = first.starts_with('{') || first.starts_with("[{") || first == "[";
  lines.Rewind(top);
  lines.ForgetMarks();
  return json;
}

}  // namespace

std::unique_ptr<RowSource> OpenRowSource(LineReader& lines, const ImportOptions& options,
                                         std::vector<std::string>& notes) {
  if (options.format == Format::kJsonLines ||
      (options.format == Format::kDetect && LooksLikeJson(lines, options.escaped))) {
    return OpenJsonLines(lines);
  }
  auto source = std::make_unique<CsvSource>(lines, options);
  if (source->title_lines() > 0) {
    notes.push_back("the header is on line " + std::to_string(source->line()) +
                    ", and the text above it was not imported");
  }
  return source;
}

}  // namespace hbase_client::internal::tools
