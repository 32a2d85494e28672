#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal::tools {

/// Sums the hashes of a table's cells, in any order, to tell later whether the table still holds
/// just those. Cells are summed in groups by when they expire, since a group says nothing once its
/// first cell may have. Safe to share between threads.
class CellDigest {
 public:
  /// Group 0 has the cells that expire less than a second after `base`, and group n those that do
  /// so at least 2^(n-1) seconds after it. The last has those that never do.
  static constexpr std::size_t kGroups = 34;
  using Sums = std::array<std::uint64_t, kGroups>;

  CellDigest(const std::vector<wire::FamilyDescriptor>& families, Timestamp base);

  void Add(std::string_view key, std::span<const Cell> cells);

  Timestamp base() const { return base_; }
  Sums sums() const;
  /// The largest timestamp of any cell; -1 if there is none.
  Timestamp newest() const { return newest_; }

  /// Whether `earlier`, with the same base, is of the same cells, but for those that may have
  /// expired by `now`.
  bool Matches(const Sums& earlier, Timestamp now) const;

 private:
  std::size_t GroupOf(const Cell& cell) const;

  /// In seconds, for the families that have one.
  std::map<std::string, std::int64_t, std::less<>> ttls_;
  Timestamp base_;
  std::array<std::atomic<std::uint64_t>, kGroups> sums_{};
  std::atomic<Timestamp> newest_ = -1;
};

}  // namespace hbase_client::internal::tools
