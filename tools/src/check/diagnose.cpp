#include "check/diagnose.h"

#include <algorithm>
#include <array>

#include "advise/advisor.h"
#include "advise/replay.h"
#include "advise/table_log.h"
#include "api/access.h"
#include "sample/recent_writes.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

using Verdict = Diagnosis::Verdict;

void ListLoads(const Survey& survey, const RowCounts& counts, Diagnosis& diagnosis) {
  for (const std::string& server : survey.servers) diagnosis.servers.push_back({.server = server});
  for (std::size_t i = 0; i < survey.regions.size(); ++i) {
    diagnosis.regions.push_back(
        {survey.regions[i], RoundedRows(counts.by_region[i], counts.exact)});
    ++diagnosis.servers[survey.ServerOf(i)].regions;
  }
}

void ShareOut(const Survey& survey, const std::vector<const SampledRow*>& recent,
              Diagnosis& diagnosis) {
  double total = 0;
  for (const SampledRow* row : recent) {
    total += row->weight;
    diagnosis.regions[row->region].share += row->weight;
  }
  for (std::size_t i = 0; i < diagnosis.regions.size(); ++i) {
    diagnosis.regions[i].share /= total;
    diagnosis.servers[survey.ServerOf(i)].share += diagnosis.regions[i].share;
  }
  diagnosis.recent_rows = RoundedRows(total, survey.sample.whole);
  diagnosis.recent_from = recent.back()->written;
  diagnosis.recent_to = recent.front()->written;
}

std::pair<Verdict, std::string> Decide(const Diagnosis& diagnosis, double evidence) {
  const std::size_t regions = diagnosis.regions.size();
  const std::size_t servers = diagnosis.servers.size();
  if (regions == 1)
    return {Verdict::kHot, "The table has one region, so one server takes every write."};

  const auto region = std::ranges::max(diagnosis.regions, {}, &Diagnosis::RegionLoad::share);
  const auto server = std::ranges::max(diagnosis.servers, {}, &Diagnosis::ServerLoad::share);
  // Among many regions, one may take several times its share without overloading its server.
  const Balance of_regions =
      region.share < 0.5 ? Balance::kEven : JudgeBalance(region.share, regions, evidence);
  const Balance of_servers = JudgeBalance(server.share, servers, evidence);
  if (of_regions == Balance::kLopsided) {
    return {Verdict::kHot, Percent(region.share) + " of the recent writes fell in one of the " +
                               Counted(regions, "region") + "."};
  }
  if (of_servers == Balance::kLopsided) {
    return {Verdict::kHot, Percent(server.share) + " of the recent writes fell on one of the " +
                               Counted(servers, "server") + "."};
  }
  if (of_regions == Balance::kUnclear || of_servers == Balance::kUnclear) {
    return {Verdict::kTooFewWrites,
            "The recent writes are uneven, but too few were seen to tell that from chance."};
  }
  return {Verdict::kSpread, "The busiest of " + Counted(regions, "region") + " took " +
                                Percent(region.share) +
                                " of the recent writes, and the busiest of " +
                                Counted(servers, "server") + " " + Percent(server.share) + "."};
}

Diagnosis::HeatMaps DrawHeatMaps(const Survey& survey, bool hot) {
  const TableLog table = LogOfTable(survey);
  const WriteLog& log = table.log;
  if (log.keys.size() < kMinKeys || !survey.codec) return {.stored = DrawAsStored(survey)};
  Diagnosis::HeatMaps maps{
      // A random order would hide the hot spot that the timestamps showed.
      .stored = hot && table.shuffled ? DrawAsStored(survey) : DrawAsStored(survey, table),
      .notes = log.notes};
  const std::size_t servers = DefaultServers(survey.servers.size());
  if (hot) {
    maps.replayed = AdviseOnSurvey(survey, log, servers).after;
  } else if (!survey.codec->plain()) {
    maps.replayed = Draw(log, keycodec::Codec(), servers);
  }
  return maps;
}

}  // namespace

Diagnosis Diagnose(const Survey& survey, const CheckOptions& options) {
  const RowCounts counts = CountStoredRows(survey, options);
  Diagnosis diagnosis{.table = survey.table->name(),
                      .codec = survey.codec,
                      .exact = counts.exact,
                      .rows = RoundedRows(counts.rows, counts.exact),
                      .misplaced_rows = counts.misplaced_rows,
                      .misplaced = counts.misplaced,
                      .summary = "The table has no rows, so there are no writes to judge."};
  ListLoads(survey, counts, diagnosis);
  if (!survey.sample.rows.empty()) {
    const bool plain = survey.codec && survey.codec->plain();
    const auto recent = RecentWrites(survey.sample, survey.regions.size(), plain);
    ShareOut(survey, recent, diagnosis);
    std::tie(diagnosis.verdict, diagnosis.summary) = Decide(diagnosis, EffectiveSampleSize(recent));
    if (options.heat_maps) diagnosis.heat_maps = DrawHeatMaps(survey, diagnosis.hot());
  }
  AddFindings(survey, counts, diagnosis);
  return diagnosis;
}

}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

std::string_view ToString(Diagnosis::Verdict verdict) {
  constexpr std::array kNames = {"empty", "too few writes", "spread", "hot"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view ToString(Diagnosis::Finding::Kind kind) {
  constexpr std::array kNames = {"bad marker",     "unsplit buckets", "skewed buckets",
                                 "misplaced rows", "uneven servers",  "unfinished move"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Diagnosis CheckTable(const Client& client, std::string_view table, const CheckOptions& options) {
  return internal::InContext("check", table, "", [&] {
    internal::Cluster& cluster = *internal::Access::ClusterOf(client);
    return Diagnose(internal::tools::SurveyTable(cluster, table, options.codec), options);
  });
}

}  // namespace hbase_client::inline tools
