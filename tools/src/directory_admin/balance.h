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

/// Fills in all of a proposal except `crowded`. `counts` has an element for each entry of `map`,
/// and `load` selects the count to even out.
///
/// Each step moves one zone or subzone from the fullest shard to the emptiest. It picks the one
/// that narrows their gap most, provided that the gain justifies the rows moved.
BalanceProposal ProposeBalance(const keycodec::DirectoryMap& map,
                               const std::vector<ZoneCount>& counts,
                               std::uint64_t RowCount::* load);

}  // namespace hbase_client::internal::tools
