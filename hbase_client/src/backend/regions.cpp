#include "backend/regions.h"

#include <algorithm>

namespace hbase_client::internal {

std::string AddressOf(const wire::Server& server) {
  return server.host + ":" + std::to_string(server.port);
}

std::vector<wire::RegionLocation> PrimaryRegions(std::vector<wire::RegionLocation> locations) {
  std::erase_if(locations,
                [](const auto& at) { return at.region.replica != 0 || at.region.split; });
  const auto start_of = [](const auto& at) -> const auto& { return at.region.start; };
  std::ranges::sort(locations, {}, start_of);
  const auto repeats = std::ranges::unique(locations, {}, start_of);
  locations.erase(repeats.begin(), repeats.end());
  for (std::size_t i = 0; i < locations.size(); ++i) {
    locations[i].region.stop = i + 1 < locations.size() ? locations[i + 1].region.start : "";
  }
  if (!locations.empty()) locations.front().region.start.clear();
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
