#include <hbase_client/row.h>

#include <algorithm>
#include <stdexcept>

#include <keycodec/escape.h>
#include "base/names.h"

namespace hbase_client {

std::span<const Cell> Row::versions(std::string_view column) const {
  const internal::ColumnName name(column);
  if (!name.qualifier) return {};
  const auto found = std::ranges::equal_range(
      cells_, std::pair(name.family, *name.qualifier), {},
      [](const Cell& cell) { return std::pair(cell.family, cell.qualifier); });
  return {found.begin(), found.end()};
}

std::optional<std::string_view> Row::find(std::string_view column) const {
  const std::span<const Cell> found = versions(column);
  if (found.empty()) return std::nullopt;
  return found.front().value;
}

std::string_view Row::at(std::string_view column) const {
  if (const auto value = find(column)) return *value;
  throw std::out_of_range("row " + keycodec::Quote(key_) + " has no column " +
                          keycodec::Quote(column));
}

bool Row::operator==(const Row& other) const {
  return key_ == other.key_ && std::ranges::equal(cells_, other.cells_);
}

}  // namespace hbase_client
