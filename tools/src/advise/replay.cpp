#include "advise/replay.h"

#include <algorithm>
#include <numeric>

#include "sample/trend.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

constexpr std::size_t kMaxWindows = 48;
constexpr std::size_t kMinWindows = 4;
/// With fewer, chance alone would make some server look busy.
constexpr std::size_t kWritesForEachServer = 48;
constexpr std::size_t kBands = 24;

/// Where each window begins, and then where the last one ends.
std::vector<std::size_t> WindowEdges(const ServerAssignment& assignment) {
  const std::size_t writes = assignment.server_of_write.size();
  const std::size_t ample = writes / (kWritesForEachServer * assignment.servers);
  const std::size_t windows = std::min(writes, std::clamp(ample, kMinWindows, kMaxWindows));
  std::vector<std::size_t> edges;
  for (std::size_t i = 0; i <= windows; ++i) edges.push_back(i * writes / windows);
  return edges;
}

double Busiest(const ServerAssignment& assignment, std::size_t begin, std::size_t end) {
  std::vector<std::size_t> loads(assignment.servers);
  for (std::size_t i = begin; i < end; ++i) ++loads[assignment.server_of_write[i]];
  return static_cast<double>(std::ranges::max(loads)) / static_cast<double>(end - begin);
}

std::vector<std::string> Encoded(const WriteLog& log, const keycodec::Codec& codec) {
  SeededRandom random;
  std::vector<std::string> stored;
  stored.reserve(log.keys.size());
  for (const std::string& key : log.keys) stored.push_back(codec.Encode(key, random()));
  return stored;
}

std::size_t RangeOf(const std::vector<std::string>& splits, const std::string& key) {
  return std::ranges::upper_bound(splits, key) - splits.begin();
}

/// Returns each band's first key. A band is a group of buckets, or else an equal part of the keys.
std::vector<std::string> Bands(const keycodec::Codec& codec, const std::vector<std::string>& keys) {
  if (codec.prefix_size() == 0 || codec.buckets() == 1) {
    std::vector<std::string> bands = keycodec::Codec().SplitPoints(keys, kBands);
    bands.insert(bands.begin(), std::ranges::min(keys));
    return bands;
  }
  const std::vector<std::string> splits = codec.SplitPoints();
  const std::size_t step = splits.size() / (2 * kBands) + 1;
  std::vector<std::string> bands(1);
  for (std::size_t i = step; i <= splits.size(); i += step) bands.push_back(splits[i - 1]);
  return bands;
}

std::optional<std::size_t> RangesRead(const keycodec::Codec& codec, const RowRange& range) {
  const keycodec::ScanPlan plan = codec.Plan(range);
  if (plan.order == keycodec::ScanPlan::Order::kNone) return std::nullopt;
  return plan.ranges.size();
}

}  // namespace

ServerAssignment PlaceWrites(const WriteLog& log, const keycodec::Codec& codec,
                             std::size_t servers) {
  ServerAssignment assignment{.servers = servers};
  std::vector<std::size_t>& places = assignment.server_of_write;
  places.reserve(log.keys.size());
  if (codec.buckets() > 1) {
    SeededRandom random;
    for (const std::string& key : log.keys) places.push_back(codec.Bucket(key, random()) % servers);
  } else {
    const std::vector<std::string> splits = codec.SplitPoints(log.keys, servers);
    for (const std::string& key : Encoded(log, codec)) places.push_back(RangeOf(splits, key));
  }
  return assignment;
}

std::vector<double> BusiestByWindow(const ServerAssignment& assignment) {
  const std::vector<std::size_t> edges = WindowEdges(assignment);
  std::vector<double> shares;
  for (std::size_t i = 1; i < edges.size(); ++i) {
    shares.push_back(Busiest(assignment, edges[i - 1], edges[i]));
  }
  return shares;
}

double BusiestOverall(const ServerAssignment& assignment) {
  return Busiest(assignment, 0, assignment.server_of_write.size());
}

HeatMap Draw(const keycodec::Codec& codec, const std::vector<std::string>& stored_keys,
             const std::vector<Timestamp>& times, const ServerAssignment& assignment) {
  HeatMap map{.codec = codec.spec(), .bands = Bands(codec, stored_keys), .timed = !times.empty()};
  const std::vector<std::size_t> edges = WindowEdges(assignment);
  for (std::size_t i = 1; i < edges.size(); ++i) {
    HeatMap::Window window{.writes = std::vector<std::uint32_t>(map.bands.size()),
                           .busiest = Busiest(assignment, edges[i - 1], edges[i]),
                           .start = map.timed ? times[edges[i - 1]] : 0};
    for (std::size_t write = edges[i - 1]; write < edges[i]; ++write) {
      ++window.writes[RangeOf(map.bands, stored_keys[write]) - 1];
    }
    map.windows.push_back(std::move(window));
  }
  return map;
}

HeatMap Draw(const WriteLog& log, const keycodec::Codec& codec, std::size_t servers) {
  return Draw(codec, Encoded(log, codec), log.times, PlaceWrites(log, codec, servers));
}

Trials::Trials(const WriteLog& log, std::size_t servers, std::string_view prefix)
    : log_(log),
      servers_(servers),
      prefix_(RowRange::Prefix(prefix)),
      all_keys_(RowRange::AtLeast(std::ranges::min(log.keys))) {}

std::optional<Trial> Trials::Run(const keycodec::Codec& codec) {
  try {
    for (const std::string& key : log_.extremes.keys()) codec.CheckKey(key);
  } catch (const keycodec::Error& error) {
    if (refusal_.empty()) refusal_ = error.what();
    return std::nullopt;
  }
  const ServerAssignment assignment = PlaceWrites(log_, codec, servers_);
  Candidate candidate{
      .codec = codec,
      .windows = BusiestByWindow(assignment),
      .get_rows = codec.kind() == keycodec::Codec::Kind::kSalt ? codec.buckets() : 1,
      .prefix_ranges = RangesRead(codec, prefix_),
      .scan_ranges = RangesRead(codec, all_keys_)};
  candidate.busiest = std::reduce(candidate.windows.begin(), candidate.windows.end()) /
                      static_cast<double>(candidate.windows.size());
  return Trial{std::move(candidate), BusiestOverall(assignment)};
}

std::vector<std::string> ShortSplits(const std::vector<std::string>& keys, std::size_t ranges) {
  std::vector<std::string_view> sorted(keys.begin(), keys.end());
  std::ranges::sort(sorted);
  // A split may lie a tenth of a range from its exact place.
  const std::size_t slack = sorted.size() / ranges / 10;
  std::vector<std::string> splits;
  for (std::size_t i = 1; i < ranges; ++i) {
    const std::size_t exact = i * sorted.size() / ranges;
    const std::string_view low = sorted[std::max(exact, slack + 1) - slack - 1];
    const std::string_view high = sorted[exact + slack];
    const std::size_t alike = std::ranges::mismatch(low, high).in2 - high.begin();
    std::string split(high.substr(0, alike + 1));
    if (splits.empty() || splits.back() < split) splits.push_back(std::move(split));
  }
  return splits;
}

}  // namespace hbase_client::internal::tools
