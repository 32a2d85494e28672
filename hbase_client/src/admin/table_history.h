#pragma once

#include <string>

#include "table/cluster.h"

namespace hbase_client::internal {

// These read a table's history from hbase:meta, which every user may read.

/// When the table was last created, truncated, enabled or disabled, by the master's clock.
/// Replacing or restoring a table changes it. 0 if the back end does not tell.
Timestamp StateChangedAt(Cluster& cluster, const std::string& table, Deadline deadline);

/// Whether a table of this name may have been dropped lately, and none has taken its place.
bool MayHaveBeenDropped(Cluster& cluster, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
