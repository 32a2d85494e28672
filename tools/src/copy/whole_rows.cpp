#include "copy/whole_rows.h"

#include <algorithm>

#include "api/access.h"
#include "base/errors.h"
#include "schema/descriptors.h"
#include "table/live_table.h"
#include "table/misplaced_rows.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

/// The pages of all the buckets together hold about twice this many rows, however large the table.
constexpr std::size_t kRowsInFlight = 16'000;
constexpr std::size_t kSmallestPage = 250;

bool Takes(const keycodec::Codec& codec, std::string_view key) {
  try {
    codec.CheckKey(key);
    return true;
  } catch (const keycodec::Error&) {
    return false;
  }
}

}  // namespace

WholeRows::WholeRows(Table table)
    : table_(std::move(table)),
      route_(Access::LiveTableOf(table_)->Refreshed(After(Access::TimeoutOf(table_))).route) {
  if (families().empty()) {
    Fail(ErrorCode::kPermissionDenied, "reading every version of " + table_.name() +
                                           " needs the right to read the table's descriptor");
  }
  for (const wire::FamilyDescriptor& family : families()) {
    versions_ = std::max(versions_, VersionsKept(family));
  }
  try {
    table_.Scan(RowRange::All(), {.limit = 1, .unordered = true, .versions = versions_}).Next();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    Fail(ErrorCode::kUnsupported,
         table_.name() + " keeps " + std::to_string(versions_) +
             " versions, and its gateway can't carry them: " + error.details().reason);
  }
}

const wire::FamilyDescriptor* WholeRows::FindFamily(const std::string& name) const {
  const auto family = std::ranges::find(families(), name, &wire::FamilyDescriptor::name);
  return family == families().end() ? nullptr : &*family;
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

std::vector<std::optional<Row>> WholeRows::Find(const std::vector<std::string>& keys) const {
  const keycodec::Codec codec = table_.codec();
  std::vector<std::string> asked;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!Takes(codec, keys[i])) continue;
    asked.push_back(keys[i]);
    places.push_back(i);
  }
  std::vector<std::optional<Row>> found = table_.MultiGet(asked, {.versions = versions_});
  std::vector<std::optional<Row>> rows(keys.size());
  for (std::size_t i = 0; i < found.size(); ++i) rows[places[i]] = std::move(found[i]);
  return rows;
}

StoredReader WholeRows::Stored() const {
  return {Access::LiveTableOf(table_)->stored(), families()};
}

void WholeRows::CheckGaps() const {
  InContext("read", table_.name(), "", [&] {
    internal::CheckGaps(Access::LiveTableOf(table_)->stored(), *route_, Stored().scan(),
                        Access::TimeoutOf(table_));
  });
}

Timestamp WholeRows::ClusterTime() const {
  return Access::LiveTableOf(table_)->ClusterTime(After(Access::TimeoutOf(table_)));
}

}  // namespace hbase_client::internal::tools
