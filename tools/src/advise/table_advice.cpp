#include <algorithm>

#include "advise/advisor.h"
#include "advise/replay.h"
#include "advise/table_log.h"
#include "sample/recent_writes.h"
#include "sample/trend.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::Codec;
using SampledRows = std::vector<const SampledRow*>;

/// Whether the rows would crowd one server, if the regions of `codec` were assigned round-robin.
bool WouldOverloadServer(const Survey& survey, const SampledRows& rows, const Codec& codec,
                         std::size_t servers) {
  const std::vector<std::string> splits = codec.SplitPoints();
  if (splits.empty()) return false;
  std::vector<double> loads(servers);
  double total = 0;
  SeededRandom random;
  for (const SampledRow* row : rows) {
    const std::optional<std::string> key = survey.codec->TryDecode(row->key);
    if (!key) continue;
    const auto next = std::ranges::upper_bound(splits, codec.Encode(*key, random()));
    loads[(next - splits.begin()) % servers] += row->weight;
    total += row->weight;
  }
  return total > 0 && JudgeBalance(std::ranges::max(loads) / total, servers,
                                   EffectiveSampleSize(rows)) == Balance::kLopsided;
}

/// Whether older rows hide a hot spot in the recent ones. They do if the recent rows would be hot
/// under the recommended codec, or would be hot unsalted although the whole replay looks even.
bool HidesHotSpot(const Survey& survey, const SampledRows& recent, const WriteLog& log,
                  const Advice& advice) {
  const std::size_t servers = advice.servers;
  if (WouldOverloadServer(survey, recent, advice.recommended, servers)) return true;
  const auto keys = static_cast<double>(log.keys.size());
  return JudgeBalance(advice.candidates.front().busiest, servers, keys) == Balance::kEven &&
         WouldOverloadServer(survey, recent, Codec::Range(ShortSplits(log.keys, servers)), servers);
}

WriteLog LogSince(Survey survey, Timestamp from) {
  std::erase_if(survey.sample.rows, [&](const SampledRow& row) { return row.written < from; });
  return LogOfTable(survey).log;
}

/// Whether the table's own regions do what the recommended codec's would.
bool IsInUse(const Survey& survey, const SampledRows& recent, const Advice& advice) {
  const Codec& codec = advice.recommended;
  if (!codec.StoresLike(*survey.codec)) return false;
  if (!codec.plain()) return survey.regions.size() >= std::max<std::size_t>(codec.buckets(), 2);
  std::vector<double> loads(survey.regions.size());
  double total = 0;
  for (const SampledRow* row : recent) {
    loads[row->region] += row->weight;
    total += row->weight;
  }
  return loads.size() >= advice.servers &&
         JudgeBalance(std::ranges::max(loads) / total, advice.servers,
                      EffectiveSampleSize(recent)) == Balance::kEven;
}

}  // namespace

Advice AdviseOnSurvey(const Survey& survey, const WriteLog& log, std::size_t servers) {
  Advice advice = Advise(log, servers);
  const SampledRows recent =
      RecentWrites(survey.sample, survey.regions.size(), survey.codec->plain());
  if (recent.size() < survey.sample.rows.size() && HidesHotSpot(survey, recent, log, advice)) {
    WriteLog lately = LogSince(survey, recent.back()->written);
    lately.extremes = log.extremes;  // The codec must take the older keys too.
    lately.notes.push_back("Only the rows written since " + TimeText(recent.back()->written) +
                           " were replayed: the older ones would hide their hot spot.");
    if (lately.keys.size() >= kMinKeys) advice = Advise(lately, servers);
  }
  advice.in_use = IsInUse(survey, recent, advice);
  if (advice.in_use) {
    advice.reason =
        advice.recommended.plain()
            ? "No salt: the keys are spread already, and the table's own regions fit "
              "them. There is nothing to re-key."
            : advice.reason + " The table has this codec, so there is nothing to re-key.";
  }
  return advice;
}

}  // namespace hbase_client::internal::tools
