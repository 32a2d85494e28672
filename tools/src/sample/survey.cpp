#include "sample/survey.h"

#include <algorithm>
#include <set>

#include "backend/regions.h"
#include "base/errors.h"
#include "base/names.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

void SettleCodec(const wire::TableDescriptor& descriptor,
                 const std::optional<keycodec::Codec>& given, Survey& survey) {
  std::optional<keycodec::Codec> recorded;
  try {
    recorded = RecordedCodec(descriptor);
    survey.codec = recorded.value_or(keycodec::Codec());
  } catch (const CodecMismatchError& error) {
    survey.marker_error = error.details().reason;
  }
  if (recorded && given) RequireCodec(*recorded, *given);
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
  Survey survey{.table = cluster.Stored(table),
                .scan = ScanOfFamilies(UserFamilies(descriptor)),
                .regions = RegionsOf(cluster.backend(), table, deadline)};
  if (survey.regions.empty()) Fail(ErrorCode::kUnavailable, "HBase lists no region of the table");
  SettleCodec(descriptor, given, survey);
  std::set<std::string> servers;
  for (const Region& region : survey.regions) servers.insert(region.server);
  survey.servers.assign(servers.begin(), servers.end());
  survey.sample = SampleTable(*survey.table, survey.scan, survey.regions, budget);
  return survey;
}

}  // namespace hbase_client::internal::tools
