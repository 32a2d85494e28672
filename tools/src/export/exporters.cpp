#include <algorithm>
#include <array>
#include <map>
#include <ostream>

#include <csv.h>
#include <boost/json/serialize.hpp>

#include <hbase_client/export.h>
#include <keycodec/escape.h>
#include "base/errors.h"
#include "text/spool.h"

namespace hbase_client::inline tools {
namespace {

using namespace internal::tools;
using internal::Fail;

/// The name of an export's key column. It can't clash with a cell's name, which has a colon.
constexpr std::string_view kKeyColumn = "key";

/// Calls `visit(column, value)` for the newest version of each of the row's columns. `column` is
/// built in `buffer`.
void ForEachNewest(const Row& row, std::string& buffer, const auto& visit) {
  const Cell* previous = nullptr;
  for (const Cell& cell : row.cells()) {
    if (!previous || cell.qualifier != previous->qualifier || cell.family != previous->family) {
      visit(buffer.assign(cell.family).append(1, ':').append(cell.qualifier), cell.value);
    }
    previous = &cell;
  }
}

/// Whether `bytes` are printable ASCII with no backslash, quote, comma or semicolon. Such bytes
/// need no escaping in JSON, and in CSV only the first may. This is the fast path for most data.
bool IsPlain(std::string_view bytes) {
  static constexpr auto kPlain = [] {
    std::array<bool, 256> plain{};
    for (char c = ' '; c <= '~'; ++c) plain[c] = c != '\\' && c != '"' && c != ',' && c != ';';
    return plain;
  }();
  return std::ranges::all_of(bytes, [](unsigned char c) { return kPlain[c]; });
}

class JsonLinesExporter : public Exporter {
 public:
  explicit JsonLinesExporter(std::ostream& out) : out_(out) {}

  void Write(const Row& row) override {
    line_.clear();
    AppendMember(kKeyColumn, row.key());
    ForEachNewest(row, column_, [&](std::string_view column, std::string_view value) {
      AppendMember(column, value);
    });
    out_ << line_.append("}\n");
  }

 private:
  void AppendMember(std::string_view name, std::string_view value) {
    line_ += line_.empty() ? '{' : ',';
    AppendString(name);
    line_ += ':';
    AppendString(value);
  }

  void AppendString(std::string_view bytes) {
    if (IsPlain(bytes)) {
      line_.append(1, '"').append(bytes).append(1, '"');
    } else {
      line_ += boost::json::serialize(boost::json::string_view(keycodec::Escape(bytes)));
    }
  }

  std::ostream& out_;
  std::string line_;
  std::string column_;
};

/// Excel's limit, less the key's column.
constexpr std::size_t kMaxColumns = 16383;

/// The escape for a character that must not begin a spreadsheet's cell, or "". Spaces and quotes
/// are included, since a spreadsheet may strip them and expose a formula.
std::string_view LeadingEscape(char c) {
  // clang-format off
  switch (c) {
    case '=': return "\\x3D";
    case '+': return "\\x2B";
    case '-': return "\\x2D";
    case '@': return "\\x40";
    case ' ': return "\\x20";
    default: return "";
  }
  // clang-format on
}

bool IsNegativeNumber(std::string_view text) {
  return text.size() > 1 && text.front() == '-' &&
         text.find_first_not_of("0123456789.", 1) == std::string_view::npos;
}

/// Escapes any character that would begin a formula, at the start of `text` or after a semicolon.
/// Spreadsheets in many locales split cells at a semicolon, even inside quotes.
std::string WithFormulasEscaped(std::string_view text) {
  std::string safe;
  bool at_start = true;
  for (const char c : text) {
    const std::string_view escape = at_start ? LeadingEscape(c) : "";
    safe += escape.empty() ? std::string_view(&c, 1) : escape;
    at_start = c == ';' || (at_start && c == '"');
  }
  return safe;
}

void AppendField(std::string& line, std::string_view bytes) {
  const bool as_it_is = !bytes.empty() && bytes.back() != ' ' && IsPlain(bytes) &&
                        (LeadingEscape(bytes.front()).empty() || IsNegativeNumber(bytes));
  if (as_it_is) {
    line += bytes;
    return;
  }
  std::string text = WithFormulasEscaped(keycodec::Escape(bytes));
  // A header's names are trimmed when they are read.
  if (text.ends_with(' ')) text.replace(text.size() - 1, 1, LeadingEscape(' '));
  if (!text.empty() && text.find_first_of("\",;") == std::string::npos) {
    line += text;
    return;
  }
  const std::size_t start = line.size();
  line.resize(start + 2 * text.size() + 2);
  line.resize(start + csv_write(&line[start], line.size() - start, text.data(), text.size()));
}

void WriteHeader(std::ostream& out, const std::vector<std::string>& columns) {
  std::string line(kKeyColumn);
  for (const std::string& column : columns) AppendField(line += ',', column);
  out << line << '\n';
}

/// One line under construction, whose fields may arrive in any order.
class CsvLine {
 public:
  explicit CsvLine(std::size_t columns) : fields_(columns + 1) {}

  /// Field 0 is the key.
  void Set(std::size_t field, std::string_view bytes) { AppendField(fields_[field], bytes); }

  void WriteTo(std::ostream& out) {
    line_.clear();
    for (std::string& field : fields_) {
      line_.append(field).push_back(',');
      field.clear();
    }
    line_.back() = '\n';
    out << line_;
  }

 private:
  std::vector<std::string> fields_;
  std::string line_;
};

using Numbers = std::map<std::string, std::size_t, std::less<>>;

class StreamingCsv : public Exporter {
 public:
  StreamingCsv(std::ostream& out, const std::vector<std::string>& columns) : out_(out) {
    std::vector<std::string> distinct;
    for (const std::string& column : columns) {
      if (fields_.try_emplace(column, distinct.size() + 1).second) distinct.push_back(column);
    }
    line_ = CsvLine(distinct.size());
    WriteHeader(out_, distinct);
  }

  void Write(const Row& row) override {
    line_.Set(0, row.key());
    ForEachNewest(row, column_, [&](std::string_view column, std::string_view value) {
      const auto field = fields_.find(column);
      if (field == fields_.end()) {
        Fail(ErrorCode::kInvalidArgument, "the header has no column " + keycodec::Quote(column));
      }
      line_.Set(field->second, value);
    });
    line_.WriteTo(out_);
  }

 private:
  std::ostream& out_;
  Numbers fields_;
  CsvLine line_{0};
  std::string column_;
};

/// Spools the rows until the header is known. Each row is stored as its cells, numbered in the
/// order that their columns first appeared, followed by its key, numbered 0.
class SpooledCsv : public Exporter {
 public:
  explicit SpooledCsv(std::ostream& out) : out_(out) {}

  void Write(const Row& row) override {
    ForEachNewest(row, column_, [&](const std::string& column, std::string_view value) {
      spool_.Add(0, numbers_.try_emplace(column, numbers_.size() + 1).first->second, value);
    });
    spool_.Add(0, 0, row.key());
    if (numbers_.size() > kMaxColumns) {
      Fail(ErrorCode::kTooLarge, "these rows have over " + std::to_string(kMaxColumns) +
                                     " different columns, too many for CSV; use JSON Lines");
    }
  }

  void Finish() override {
    std::vector<std::string> sorted;
    std::vector<std::size_t> field_of(numbers_.size() + 1);
    for (const auto& [column, number] : numbers_) {
      sorted.push_back(column);
      field_of[number] = sorted.size();
    }
    WriteHeader(out_, sorted);
    CsvLine line(sorted.size());
    spool_.Replay(0, [&](std::uint64_t number, std::string_view bytes) {
      if (!out_) return;
      line.Set(field_of[number], bytes);
      if (number == 0) line.WriteTo(out_);
    });
  }

 private:
  std::ostream& out_;
  Numbers numbers_;
  Spool spool_{1, 1 << 20};
  std::string column_;
};

}  // namespace

std::unique_ptr<Exporter> Exporter::JsonLines(std::ostream& out) {
  return std::make_unique<JsonLinesExporter>(out);
}

std::unique_ptr<Exporter> Exporter::Csv(std::ostream& out,
                                        const std::optional<std::vector<std::string>>& columns) {
  if (columns) return std::make_unique<StreamingCsv>(out, *columns);
  return std::make_unique<SpooledCsv>(out);
}

}  // namespace hbase_client::inline tools
