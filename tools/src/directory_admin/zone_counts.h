#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/directory.h>

namespace hbase_client::internal::tools {

struct RowCount {
  std::uint64_t rows = 0;
  std::uint64_t recent_rows = 0;
};

struct ZoneCount {
  RowCount all{};
  /// By prefix. They need not add up to `all`: some keys have no subzone, and only so many subzones
  /// are counted.
  std::map<std::string, RowCount, std::less<>> subzones{};
};

/// Counts the rows of each entry of `map` from their keys. With a `delimiter`, it also counts their
/// subzones: the keys that agree up to the first delimiter after the entry's prefix.
std::vector<ZoneCount> CountRows(const Table& table, const keycodec::DirectoryMap& map,
                                 std::optional<char> delimiter, const SurveyOptions& options);

/// The byte that most prefixes end with, if that is no letter or digit.
std::optional<char> CommonDelimiter(const keycodec::DirectoryMap& map);

}  // namespace hbase_client::internal::tools
