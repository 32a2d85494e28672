#include "copy/whole_rows.h"

#include <algorithm>

#include "api/access.h"
#include "base/errors.h"
#include "schema/descriptors.h"
#include "table/misplaced_rows.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

/// The pages of all the buckets together hold about twice this many rows, however large the table.
constexpr std::size_t kRowsInFlight = 16'000;
constexpr std::size_t kSmallestPage = 250;

}  // namespace

WholeRows::WholeRows(Table table)
    : table_(std::move(table)), route_(LiveOf(table_).Refreshed(DeadlineOf(table_)).route) {
  if (families().empty()) {
    Fail(ErrorCode::kPermissionDenied, "reading every version of " + table_.name() +
                                           " needs the right to read the table's descriptor");
  }
  versions_ = VersionsToScan(ClusterOf(table_).backend(), table_.name(), families());
}

bool WholeRows::has_order() const {
  return table_.codec().Plan(RowRange::All()).order != keycodec::ScanPlan::Order::kNone;
}

ScanOptions WholeRows::NewOptions(bool unordered) const {
  const std::size_t buckets = std::max<std::size_t>(table_.codec().buckets(), 4);
  return {.unordered = unordered,
          .versions = versions_,
          .cache_blocks = false,
          .page_rows = std::max(kRowsInFlight / buckets, kSmallestPage)};
}

Scanner WholeRows::InOrder() const { return table_.Scan(RowRange::All(), NewOptions(false)); }

Scanner WholeRows::InAnyOrder(const RowRange& range) const {
  return table_.Scan(range, NewOptions(true));
}

Scanner WholeRows::WithFences(const std::vector<std::string>& fences) const {
  ScanOptions options = NewOptions(true);
  options.columns = fences;
  for (const wire::FamilyDescriptor& family : families()) options.columns.push_back(family.name);
  return table_.Scan(RowRange::All(), options);
}

std::vector<std::optional<Row>> WholeRows::Find(const Rows& wanted) const {
  const keycodec::Codec codec = table_.codec();
  std::vector<std::string> asked;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (!RefusalOf(codec, wanted[i].key()).empty()) continue;
    asked.emplace_back(wanted[i].key());
    places.push_back(i);
  }
  std::vector<std::optional<Row>> found = table_.MultiGet(asked, {.versions = versions_});
  std::vector<std::optional<Row>> rows(wanted.size());
  for (std::size_t i = 0; i < found.size(); ++i) rows[places[i]] = std::move(found[i]);
  return rows;
}

void WholeRows::CheckGaps() const {
  InContext("read", table_.name(), "", [&] {
    internal::CheckGaps(LiveOf(table_).stored(), *route_, ScanOfFamilies(families()),
                        Access::TimeoutOf(table_));
  });
}

Timestamp WholeRows::ClusterTime() const { return LiveOf(table_).ClusterTime(DeadlineOf(table_)); }

}  // namespace hbase_client::internal::tools
