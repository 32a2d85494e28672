#pragma once

#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include "backend/backend.h"

namespace hbase_client::internal {

/// "host:port".
std::string AddressOf(const wire::Server& server);

/// The regions that serve writes, in key order, without replicas or split parents. A list read
/// during a split or merge has holes and overlaps, so bounds are adjusted to cover each key once.
std::vector<wire::RegionLocation> PrimaryRegions(std::vector<wire::RegionLocation> locations);
/// Fetches a table's primary regions, and converts them to the public API's type.
std::vector<Region> RegionsOf(Backend& backend, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
