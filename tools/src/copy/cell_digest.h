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

/// An order-independent sum of cell hashes, used to tell later whether a table has changed. Cells
/// are grouped by expiry time, since a group's sum can't be compared once any of its cells may have
/// expired. Safe to share between threads.
class CellDigest {
 public:
  /// Group 0 holds the cells that expire within a second of `base`. Group n holds those that expire
  /// from 2^(n-1) seconds after it. The last group holds the cells that never expire.
  static constexpr std::size_t kGroups = 34;
  using Sums = std::array<std::uint64_t, kGroups>;

  CellDigest(const std::vector<wire::FamilyDescriptor>& families, Timestamp base);

  void Add(std::string_view key, std::span<const Cell> cells);

  Timestamp base() const { return base_; }
  Sums sums() const;
  /// The largest timestamp of any cell; -1 if there is none.
  Timestamp newest() const { return newest_; }

  /// Whether `earlier` was computed from the same cells, ignoring groups that may have expired by
  /// `now`. Both digests must have the same base.
  bool Matches(const Sums& earlier, Timestamp now) const;

 private:
  std::size_t GroupOf(const Cell& cell) const;

  /// The TTL in seconds of each family that has one.
  std::map<std::string, std::int64_t, std::less<>> ttls_;
  Timestamp base_;
  std::array<std::atomic<std::uint64_t>, kGroups> sums_{};
  std::atomic<Timestamp> newest_ = -1;
};

}  // namespace hbase_client::internal::tools
