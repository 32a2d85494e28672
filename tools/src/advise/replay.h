#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hbase_client/advise.h>
#include <hbase_client/heat_map.h>
#include <keycodec/codec.h>
#include "advise/write_log.h"

namespace hbase_client::internal::tools {

/// Which server takes each write of a log.
struct ServerAssignment {
  std::size_t servers = 1;
  std::vector<std::size_t> server_of_write{};
};

/// Assigns buckets to servers round-robin. A codec without buckets gets its best case: one region
/// per server, split so that all end up with the same number of rows.
ServerAssignment PlaceWrites(const WriteLog& log, const keycodec::Codec& codec,
                             std::size_t servers);

/// The busiest server's share in each of a few dozen windows with equal numbers of writes.
std::vector<double> BusiestByWindow(const ServerAssignment& assignment);
/// The busiest server's share of all the writes.
double BusiestOverall(const ServerAssignment& assignment);

HeatMap Draw(const keycodec::Codec& codec, const std::vector<std::string>& stored_keys,
             const std::vector<Timestamp>& times, const ServerAssignment& assignment);
HeatMap Draw(const WriteLog& log, const keycodec::Codec& codec, std::size_t servers);

struct Trial {
  Candidate candidate;
  /// The busiest server's share of all the writes. Windows alone would not tell a hot spot that
  /// stays on one server from one that moves on.
  double overall = 0;
};

/// Replays one log through different codecs, and works out what reads cost under each.
class Trials {
 public:
  /// `log` must outlive the trials. `prefix` is as in Advice.
  Trials(const WriteLog& log, std::size_t servers, std::string_view prefix);

  /// nullopt if the codec refuses some key; refusal() then says which.
  std::optional<Trial> Run(const keycodec::Codec& codec);
  const std::string& refusal() const { return refusal_; }

 private:
  const WriteLog& log_;
  const std::size_t servers_;
  const keycodec::RowRange prefix_;
  const keycodec::RowRange all_keys_;
  std::string refusal_;
};

/// Splits that cut the keys into about equal ranges, each as short as it can be.
std::vector<std::string> ShortSplits(const std::vector<std::string>& keys, std::size_t ranges);

}  // namespace hbase_client::internal::tools
