#include "backend/regions.h"

#include <algorithm>

namespace hbase_client::internal {

std::string AddressOf(const wire::Server& server) {
  return server.host + ":" + std::to_string(server.port);
}

std::vector<wire::RegionLocation> PrimaryRegions(std::vector<wire::RegionLocation> locations) {
  std::erase_if(locations,
                [](const auto& at) { return at.region.replica != 0 || at.region.split; });
  std::ranges::sort(locations, {}, [](const auto& at) -> const auto& { return at.region.start; });
  return locations;
}

std::vector<Region> RegionsOf(Backend& backend, const std::string& table, Deadline deadline) {
  std::vector<Region> regions;
  for (const wire::RegionLocation& at : PrimaryRegions(backend.Regions(table, deadline))) {
    regions.push_back(
        {.start = at.region.start, .stop = at.region.stop, .server = AddressOf(at.server)});
  }
  return regions;
}

}  // namespace hbase_client::internal
