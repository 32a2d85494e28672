#include "tools/advise/trials.h"

#include <algorithm>
#include <numeric>

#include "tools/advise/replay.h"

namespace hbase_client::internal {
namespace {

using keycodec::RowRange;

std::optional<std::size_t> RangesRead(const keycodec::Codec& codec, const RowRange& range) {
  const keycodec::ScanPlan plan = codec.Plan(range);
  if (plan.order == keycodec::ScanPlan::Order::kNone) return std::nullopt;
  return plan.ranges.size();
}

}  // namespace

Trials::Trials(const WriteLog& log, std::size_t servers, std::string_view prefix)
    : log_(log),
      servers_(servers),
      prefix_(RowRange::Prefix(prefix)),
      all_keys_(RowRange::AtLeast(std::ranges::min(log.keys))) {}

std::optional<Trial> Trials::Run(const keycodec::Codec& codec) {
  try {
    for (const std::string& key : log_.odd.keys()) codec.CheckKey(key);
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

}  // namespace hbase_client::internal
