#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hbase_client/heat_map.h>
#include <keycodec/codec.h>
#include "tools/advise/write_log.h"

namespace hbase_client::internal {

/// Which server takes each write of a log.
struct ServerAssignment {
  std::size_t servers = 1;
  std::vector<std::size_t> server_of_write{};
};

/// Buckets are dealt to the servers in turn. A codec without buckets gets its best case: a region
/// for each server, cut so that all end up with as many rows.
ServerAssignment PlaceWrites(const WriteLog& log, const keycodec::Codec& codec,
                             std::size_t servers);

/// The busiest server's share in each of a few dozen windows with equal numbers of writes.
std::vector<double> BusiestByWindow(const ServerAssignment& assignment);
/// Its share of all the writes.
double BusiestOverall(const ServerAssignment& assignment);

HeatMap Draw(const keycodec::Codec& codec, const std::vector<std::string>& stored_keys,
             const std::vector<Timestamp>& times, const ServerAssignment& assignment);
HeatMap Draw(const WriteLog& log, const keycodec::Codec& codec, std::size_t servers);

}  // namespace hbase_client::internal
