#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "backend/backend.h"

namespace hbase_client::internal {

// A region server refuses a get of a missing family with a message that holds the table's whole
// descriptor, as the HBase shell prints it. That takes no master and no right to read descriptors,
// and it shows the settings that Thrift1 leaves out.

/// Parses the families' names, the settings that affect what a read returns, and READONLY. Returns
/// nullopt if `text` holds no descriptor.
std::optional<wire::TableDescriptor> ParseDescriptorText(std::string_view text);

/// Gets the descriptor from a region server's error. nullopt if the answer does not include one.
std::optional<wire::TableDescriptor> DescribeAtRegion(Backend& backend, const std::string& table,
                                                      Deadline deadline);

/// Whether the descriptor came through Thrift1, and so lacks MIN_VERSIONS, KEEP_DELETED_CELLS,
/// NEW_VERSION_BEHAVIOR and READONLY.
bool IsPartial(const wire::TableDescriptor& descriptor);

/// Fills in the settings that a partial descriptor lacks, if a region server reports them.
void CompleteDescriptor(Backend& backend, wire::TableDescriptor& descriptor, Deadline deadline);

/// Whether a region server takes a get of `family`. It throws for a failure of another kind.
bool HasFamily(Backend& backend, const std::string& table, const std::string& family,
               Deadline deadline);

}  // namespace hbase_client::internal
