#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>
#include "base/lead.h"

namespace hbase_client::internal {

/// Which region server held which of a table's stored keys at one moment. It goes by a key's Lead
/// alone, and regions move, so it may decide how rows travel but never where they are stored.
class Placement {
 public:
  /// Positions in a batch.
  using Part = std::vector<std::size_t>;

  explicit Placement(const std::vector<wire::RegionLocation>& locations);

  std::size_t regions() const { return splits_.size() + 1; }

  /// Cuts a batch into at most `most` parts, as even as they can be with each server in one. A
  /// region's puts lie side by side, which a gateway routes faster, in the order that they had.
  std::vector<Part> Cut(std::span<const wire::Put> puts, std::size_t most) const;

 private:
  /// Where each region but the first starts, in order.
  std::vector<Lead> splits_;
  /// For each server, its regions' numbers.
  std::vector<std::vector<std::size_t>> servers_;
};

}  // namespace hbase_client::internal
