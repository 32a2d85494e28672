#include "stored/placement.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace hbase_client::internal {

Placement::Placement(const std::vector<wire::RegionLocation>& locations) {
  using Server = std::pair<std::string, std::int32_t>;
  std::map<Lead, Server> holders{{0, Server()}};
  for (const wire::RegionLocation& location : locations) {
    if (location.region.replica != 0) continue;
    holders[LeadOf(location.region.start)] = {location.server.host, location.server.port};
  }
  std::map<Server, std::vector<std::size_t>> held;
  for (const auto& [start, server] : holders) {
    if (start != 0) splits_.push_back(start);
    held[server].push_back(splits_.size());
  }
  for (auto& [server, numbers] : held) servers_.push_back(std::move(numbers));
}

std::vector<Placement::Part> Placement::Cut(std::span<const wire::Put> puts,
                                            std::size_t most) const {
  std::vector<Part> by_region(regions());
  for (std::size_t position = 0; position < puts.size(); ++position) {
    const auto next = std::ranges::upper_bound(splits_, LeadOf(puts[position].row));
    by_region[next - splits_.begin()].push_back(position);
  }

  // With the servers' rows laid end to end, a server joins the part in which its middle lies.
  std::vector<Part> parts(most);
  std::size_t before = 0;
  for (const std::vector<std::size_t>& held : servers_) {
    std::size_t rows = 0;
    for (const std::size_t region : held) rows += by_region[region].size();
    if (rows == 0) continue;
    Part& part = parts[(before + rows / 2) * most / puts.size()];
    for (const std::size_t region : held) {
      part.insert(part.end(), by_region[region].begin(), by_region[region].end());
    }
    before += rows;
  }
  std::erase(parts, Part());
  return parts;
}

}  // namespace hbase_client::internal
