#include "directory_admin/shard_servers.h"

#include <algorithm>
#include <map>

#include "admin/shell_command.h"
#include "backend/regions.h"
#include "base/big_endian.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::DirectoryMap;
using keycodec::RowRange;

/// Without a `target` whose full name is known, HBase chooses another server.
std::string MoveCommand(const wire::Region& region, const std::optional<std::string>& name,
                        const wire::Server* target) {
  std::string command = "move " + ShellLiteral(name.value_or("ENCODED"));
  if (target != nullptr && target->start_code != 0) {
    command += ", " + ShellLiteral(target->host + "," + std::to_string(target->port) + "," +
                                   std::to_string(target->start_code));
  }
  if (name) return command;
  return command + "  # with the ENCODED name from: locate_region " + ShellLiteral(region.table) +
         ", " + ShellLiteral(region.start + '\1');
}

struct BusyShard {
  std::uint32_t shard;
  std::uint64_t load;
  const wire::Region* region;
};

struct ServerLoad {
  const wire::Server* server = nullptr;
  std::uint64_t load = 0;
  /// The busiest first.
  std::vector<BusyShard> shards{};
};

}  // namespace

// Thrift2 reports every region's id as 0, so the name can't be worked out from a region's location.
std::optional<std::string> EncodedNameOf(Backend& backend, const wire::Region& region,
                                         Deadline deadline) try {
  // A region's row is "TABLE,START,ID.NAME.". A split parent's row may precede its daughter's.
  constexpr std::size_t kNameSize = 32;
  const std::string stem = region.table + "," + region.start + ",";
  PageRequest request;
  request.scan.__set_start(stem);
  request.SetRows(8);
  std::optional<std::string> name;
  for (const Row& row : backend.ReadPage("hbase:meta", request, deadline).rows) {
    if (!row.key().starts_with(stem)) break;
    const std::string_view rest = row.key().substr(stem.size());
    const std::size_t dot = rest.find_first_not_of("0123456789");
    if (dot + kNameSize + 2 == rest.size()) name = rest.substr(dot + 1, kNameSize);
  }
  return name;
} catch (const Error&) {
  return std::nullopt;
}

ShardServers::ShardServers(std::vector<wire::RegionLocation> regions)
    : regions_(PrimaryRegions(std::move(regions))) {}

std::span<const wire::RegionLocation> ShardServers::Holding(const RowRange& stored) const {
  const auto first = std::ranges::partition_point(regions_, [&](const auto& at) {
    return !at.region.stop.empty() && at.region.stop <= stored.start();
  });
  const auto last = std::ranges::partition_point(first, regions_.end(), [&](const auto& at) {
    return !stored.stop() || at.region.start < *stored.stop();
  });
  return {first, last};
}

std::vector<std::vector<std::string>> ShardServers::ServersOf(const DirectoryMap& map) const {
  std::vector<std::vector<std::string>> servers(map.entries().size());
  for (const DirectoryMap::Segment& segment : map.Flatten()) {
    const DirectoryMap::Entry& entry = map.entries()[segment.entry];
    std::vector<std::string>& known = servers[segment.entry];
    for (const wire::RegionLocation& at : Holding(
             segment.keys.WithPrefix(DirectoryMap::StoredPrefix(entry.shard, entry.generation)))) {
      if (std::ranges::count(known, AddressOf(at.server)) == 0)
        known.push_back(AddressOf(at.server));
    }
  }
  return servers;
}

std::vector<CrowdedShard> ShardServers::Crowded(const std::vector<std::uint64_t>& loads,
                                                const RegionNamer& name_of) const {
  std::map<std::string, ServerLoad> servers;
  for (const wire::RegionLocation& at : regions_) servers[AddressOf(at.server)].server = &at.server;
  const std::uint64_t heaviest = std::ranges::max(loads);
  for (std::uint32_t shard = 1; shard <= loads.size(); ++shard) {
    const std::uint64_t load = loads[shard - 1];
    const auto holding = Holding(RowRange::Prefix(ToBigEndian(static_cast<std::uint16_t>(shard))));
    for (const wire::RegionLocation& at : holding) {
      ServerLoad& server = servers[AddressOf(at.server)];
      server.load += load / holding.size();
      if (holding.size() == 1 && load > 0 && 2 * load >= heaviest) {
        server.shards.push_back({shard, load, &at.region});
      }
    }
  }

  std::vector<CrowdedShard> crowded;
  for (auto& [address, server] : servers) {
    std::ranges::sort(server.shards, [](const BusyShard& a, const BusyShard& b) {
      return a.load != b.load ? a.load > b.load : a.shard < b.shard;
    });
    for (; server.shards.size() > 1; server.shards.pop_back()) {
      const BusyShard& busy = server.shards.back();
      ServerLoad& idlest = std::ranges::min_element(servers, {}, [](const auto& other) {
                             return other.second.load;
                           })->second;
      // Only servers that hold the table are known. If just one is, suggest a move anyway.
      const bool helps = idlest.load + busy.load + busy.load / 4 < server.load;
      if ((!helps && servers.size() > 1) || busy.region == server.shards.front().region) continue;
      crowded.push_back({.shard = busy.shard,
                         .neighbour = server.shards.front().shard,
                         .server = address,
                         .command = MoveCommand(*busy.region, name_of(*busy.region),
                                                helps ? idlest.server : nullptr)});
      server.load -= busy.load;
      idlest.load += busy.load;
    }
  }
  return crowded;
}

}  // namespace hbase_client::internal::tools
