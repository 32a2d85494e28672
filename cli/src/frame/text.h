#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "text/wording.h"

namespace cli {

using hbase_client::internal::tools::Counted;
using hbase_client::internal::tools::Percent;
using hbase_client::internal::tools::WithCommas;

/// The parts between separators, without the empty ones.
std::vector<std::string> Split(std::string_view text, char separator);
std::string Join(const std::vector<std::string>& parts, std::string_view separator);

/// A bar that fills `share` of `width` columns.
std::string Bar(double share, std::size_t width = 30);
/// How many columns UTF-8 text takes, counting one for each character.
std::size_t Width(std::string_view text);

/// Rows of text in aligned columns. Escape users' bytes before adding them.
class TextTable {
 public:
  enum class Align { kLeft, kRight };
  struct Column {
    std::string title{};
    Align align = Align::kLeft;
  };

  /// If no column has a title, no heading is printed.
  explicit TextTable(std::vector<Column> columns);

  void Add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
  /// Prints the rows added since the last call. Columns never narrow, so a long table can be
  /// printed in parts.
  void Print(std::ostream& out);

 private:
  std::vector<Column> columns_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<std::string>> rows_;
};

/// Replaces the value of each `header=` with "...", since it may be a secret. The setting must
/// follow one of the characters in `leads`, and its value runs to `end`.
std::string WithoutHeaders(std::string text, std::string_view leads, char end);

}  // namespace cli
