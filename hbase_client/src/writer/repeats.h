#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

using AnyWrite = std::variant<wire::Put, wire::Delete, wire::RowMutations>;

/// Writes to one key that may go in one call.
struct WriteStep {
  std::vector<AnyWrite> writes;
  /// How many further puts were merged into its only write.
  std::size_t merged = 0;
};

/// Groups `writes` to one row into few steps that, applied in order, have the same result. After
/// each step, the row is in a state that some of the writes would have produced.
///
/// Puts are merged unless that would lose a version which their family keeps. Puts with rising
/// timestamps of their own share a step. A family that is not among `families` keeps every version.
std::vector<WriteStep> PlanRepeats(std::vector<AnyWrite> writes,
                                   const std::vector<wire::FamilyDescriptor>& families);

}  // namespace hbase_client::internal
