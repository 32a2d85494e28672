#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <hbase_client/row.h>

namespace hbase_client::internal::tools {

/// The name of an export's key column. A cell's can't be the same, since it has a colon.
inline constexpr std::string_view kKeyColumn = "key";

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

/// Whether `bytes` are printable ASCII with no backslash, quote, comma or semicolon, and so mean
/// themselves in JSON and, after their first, in CSV. Most data is, and is written with one copy.
inline bool IsPlain(std::string_view bytes) {
  static constexpr auto kPlain = [] {
    std::array<bool, 256> plain{};
    for (char c = ' '; c <= '~'; ++c) plain[c] = c != '\\' && c != '"' && c != ',' && c != ';';
    return plain;
  }();
  return std::ranges::all_of(bytes, [](unsigned char c) { return kPlain[c]; });
}

}  // namespace hbase_client::internal::tools
