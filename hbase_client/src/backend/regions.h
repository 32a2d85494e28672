#pragma once

#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include "backend/backend.h"

namespace hbase_client::internal {

/// "host:port".
std::string AddressOf(const wire::Server& server);

/// Those that serve writes, in key order: no replica, and no region that has split. A list that
/// was read during a split or a merge has holes and overlaps; these cover every key once.
std::vector<wire::RegionLocation> PrimaryRegions(std::vector<wire::RegionLocation> locations);
/// The same of a table, as the public API gives them.
std::vector<Region> RegionsOf(Backend& backend, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
