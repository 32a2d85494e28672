#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/line_reader.h"

struct csv_parser;  // NOLINT(readability-identifier-naming): libcsv's.

namespace hbase_client::internal::tools {

/// A field's text; nullopt if it is empty and not even quoted.
using CsvField = std::optional<std::string_view>;

struct CsvDialect {
  char separator = ',';
  /// Whether spaces around a field are layout, as in "a, b, c", or a part of it.
  bool padded = false;
  /// Whether quotes enclose a field, or are text like any other.
  bool quotes = true;
};

/// Cuts lines into records with libcsv.
class CsvParser {
 public:
  enum class Outcome { kRecord, kEnd, kUnclosedQuote, kTextAfterQuote };

  explicit CsvParser(CsvDialect dialect);
  ~CsvParser();

  /// Reads the record that begins on the next line. Its quotes must close within `most_bytes`.
  /// After a fault, the parser is of no further use.
  Outcome Parse(LineReader& lines, std::size_t most_bytes);
  /// The last record's fields, valid until the next Parse. An empty line has none.
  const std::vector<CsvField>& fields() const { return fields_; }

 private:
  struct Extent {
    std::size_t size;
    bool present;
  };

  bool Feed(std::string_view text);
  void ViewFields();

  std::unique_ptr<csv_parser> parser_;
  bool complete_ = false;
  std::string bytes_;
  std::vector<Extent> extents_;
  std::vector<CsvField> fields_;
};

}  // namespace hbase_client::internal::tools
