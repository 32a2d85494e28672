#include "sample/survey.h"

#include <algorithm>
#include <set>

#include "backend/regions.h"
#include "base/errors.h"
#include "base/names.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

/// A list that was read during a split or a merge may have holes and overlaps.
std::vector<Region> Seamless(std::vector<Region> regions) {
  if (regions.empty()) Fail(ErrorCode::kUnavailable, "HBase lists no region of the table");
  const auto repeats = std::ranges::unique(regions, {}, &Region::start);
  regions.erase(repeats.begin(), repeats.end());
  regions.front().start.clear();
  for (std::size_t i = 0; i < regions.size(); ++i) {
    regions[i].stop = i + 1 < regions.size() ? regions[i + 1].start : "";
  }
  return regions;
}

void SettleCodec(const wire::TableDescriptor& descriptor,
                 const std::optional<keycodec::Codec>& given, Survey& survey) {
  std::optional<keycodec::Codec> recorded;
  try {
    recorded = RecordedCodec(descriptor);
    survey.codec = recorded.value_or(keycodec::Codec());
  } catch (const CodecMismatchError& error) {
    survey.marker_error = error.details().reason;
  }
  if (recorded && given && !recorded->StoresLike(*given)) FailCodecMismatch(*recorded, *given);
  if (given) survey.codec = given;
}

}  // namespace

std::size_t Survey::ServerOf(std::size_t region) const {
  return std::ranges::lower_bound(servers, regions[region].server) - servers.begin();
}

Survey SurveyTable(Cluster& cluster, std::string_view name,
                   const std::optional<keycodec::Codec>& given, const SampleBudget& budget) {
  const std::string table = CanonicalTableName(name);
  const Deadline deadline = cluster.NewDeadline();
  const wire::TableDescriptor descriptor = cluster.backend().Describe(table, deadline);
  if (!cluster.backend().IsEnabled(table, deadline)) {
    Fail(ErrorCode::kTableDisabled, "the table is disabled, so its rows can't be read");
  }
  Survey survey{.reader = {cluster.Stored(table), UserFamilies(descriptor)},
                .regions = Seamless(RegionsOf(cluster.backend(), table, deadline))};
  SettleCodec(descriptor, given, survey);
  std::set<std::string> servers;
  for (const Region& region : survey.regions) servers.insert(region.server);
  survey.servers.assign(servers.begin(), servers.end());
  survey.sample = SampleTable(survey.reader, survey.regions, budget);
  return survey;
}

}  // namespace hbase_client::internal::tools
