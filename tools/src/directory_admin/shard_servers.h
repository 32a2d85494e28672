#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/directory.h>
#include "backend/backend.h"

namespace hbase_client::internal::tools {

/// The name by which the HBase shell knows a region; nullopt if HBase's catalog can't be read.
std::optional<std::string> EncodedNameOf(Backend& backend, const wire::Region& region,
                                         Deadline deadline);

/// Which region servers hold a directory's shards.
class ShardServers {
 public:
  using RegionNamer = std::function<std::optional<std::string>(const wire::Region&)>;

  /// `regions` are as Backend::Regions gives them.
  explicit ShardServers(std::vector<wire::RegionLocation> regions);

  /// For each entry of `map`, the "host:port" of the servers that hold its keys.
  std::vector<std::vector<std::string>> ServersOf(const keycodec::DirectoryMap& map) const;
  /// The busy shards that should leave their server, given each shard's load. A shard that HBase
  /// has spread over several regions, or that shares its one region, is not moved.
  std::vector<CrowdedShard> Crowded(const std::vector<std::uint64_t>& loads,
                                    const RegionNamer& name_of) const;

 private:
  std::span<const wire::RegionLocation> Holding(const keycodec::RowRange& stored) const;

  /// In key order.
  std::vector<wire::RegionLocation> regions_;
};

}  // namespace hbase_client::internal::tools
