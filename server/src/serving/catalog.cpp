#include "serving/catalog.h"

#include <fnmatch.h>

#include <algorithm>

#include <keycodec/escape.h>
#include "admin/families.h"
#include "admin/table_admin.h"
#include "backend/regions.h"
#include "base/errors.h"
#include "base/names.h"
#include "filter/java_text.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::server {
namespace {

using keycodec::Codec;
using keycodec::Quote;

/// HBase lists the tables of each namespace together.
auto ListOrder(const std::string& name) {
  wire::TableName parts = ToWireName(name);
  return std::pair(std::move(parts.name_space), std::move(parts.qualifier));
}

}  // namespace

Catalog::Catalog(std::shared_ptr<Cluster> cluster, const TableRules& rules)
    : cluster_(std::move(cluster)), codecs_(rules.codecs) {
  for (const CodecRule& rule : codecs_) {
    const Codec::Kind kind = rule.codec.kind();
    if (kind == Codec::Kind::kCustom || kind == Codec::Kind::kDirectory ||
        kind == Codec::Kind::kPhoenix) {
      Fail(ErrorCode::kInvalidArgument,
           "tables that Thrift callers create can't have the codec " + rule.codec.spec() +
               ": custom, directory and phoenix tables need more than their name to be used");
    }
  }
  for (const auto& [alias, table] : rules.aliases) {
    if (!aliases_.try_emplace(CanonicalTableName(alias), CanonicalTableName(table)).second) {
      Fail(ErrorCode::kInvalidArgument, "the alias " + Quote(alias) + " is given twice");
    }
  }
  for (const auto& [alias, table] : aliases_) {
    if (aliases_.contains(table)) {
      Fail(ErrorCode::kInvalidArgument, "the alias " + Quote(alias) + " must name a table, and " +
                                            Quote(table) + " is an alias");
    }
  }
}

std::string Catalog::Resolve(const std::string& name) const {
  std::string table = CanonicalTableName(name);
  const auto alias = aliases_.find(table);
  return alias == aliases_.end() ? table : alias->second;
}

Error Catalog::Explained(const Error& error) const {
  ErrorDetails details = error.details();
  if (!details.remedy.option.empty()) details.remedy = {};  // Thrift's calls lack our options.
  if (details.code == ErrorCode::kTableNotFound && !details.table.empty()) {
    const auto alias = aliases_.find(CanonicalTableName(details.table));
    if (alias != aliases_.end())
      details.reason.insert(0, "this name is an alias of " + Quote(alias->second) + ": ");
  }
  return Error(std::move(details));
}

std::string Catalog::ResolveToChange(const std::string& name) const {
  std::string table = CanonicalTableName(name);
  if (const auto alias = aliases_.find(table); alias != aliases_.end()) {
    Fail(ErrorCode::kPermissionDenied, "this name is an alias of " + Quote(alias->second) +
                                           ", and through an alias only rows "
                                           "can be changed");
  }
  return table;
}

std::string Catalog::ResolveDisabled(const std::string& name) const {
  std::string table = ResolveToChange(name);
  if (backend().IsEnabled(table, deadline())) {
    Fail(ErrorCode::kServer, "the table is not disabled (TableNotDisabledException)");
  }
  return table;
}

std::shared_ptr<LiveTable> Catalog::Open(const std::string& name) {
  const std::string table = Resolve(name);
  std::unique_lock lock(mutex_);
  if (const auto known = open_.find(table); known != open_.end()) return known->second;
  lock.unlock();
  // Share the table, since a program has one drop-in, and so one catalog, for each thread.
  std::shared_ptr<LiveTable> opened =
      cluster_->Share(LiveTable::Open(cluster_, table, std::nullopt, deadline()));
  lock.lock();
  return open_.try_emplace(table, std::move(opened)).first->second;
}

std::vector<std::string> Catalog::List() const {
  const std::vector<std::string> tables = backend().ListTables(deadline());
  std::vector<std::string> names = tables;
  std::erase_if(names, [&](const std::string& name) { return aliases_.contains(name); });
  for (const auto& [alias, table] : aliases_) {
    if (std::ranges::count(tables, table) != 0) names.push_back(alias);
  }
  std::ranges::sort(names, {}, ListOrder);
  return names;
}

std::vector<std::string> Catalog::ListMatching(const std::optional<std::string>& regex) const {
  if (!regex) return List();
  CheckJavaRegex(*regex);
  const auto matches = JavaRegexSearch("^(?:" + *regex + ")$", /*ignore_case=*/false);
  std::vector<std::string> names = List();
  std::erase_if(names, [&](const std::string& name) {
    return !matches(name) && (name.find(':') != std::string::npos || !matches("default:" + name));
  });
  return names;
}

std::vector<std::string> Catalog::ListIn(const std::string& name_space) const {
  std::vector<std::string> names = List();
  std::erase_if(names, [&](const auto& name) { return ToWireName(name).name_space != name_space; });
  return names;
}

std::optional<bool> Catalog::EnabledIfExists(const std::string& name) const {
  return internal::EnabledIfExists(backend(), Resolve(name), deadline());
}

bool Catalog::IsEnabled(const std::string& name) const {
  return backend().IsEnabled(Resolve(name), deadline());
}

bool Catalog::IsAvailable(const std::string& name, const std::vector<std::string>& splits) const {
  if (!EnabledIfExists(name).value_or(false)) return false;
  const std::string table = Resolve(name);
  if (splits.empty() || RecordedCodec(backend().Describe(table, deadline()))) return true;
  const std::vector<Region> regions = RegionsOf(backend(), table, deadline());
  return regions.size() == splits.size() + 1 &&
         std::ranges::all_of(splits, [&](const std::string& split) {
           return std::ranges::binary_search(regions, split, {}, &Region::start);
         });
}

wire::TableDescriptor Catalog::Describe(const std::string& name) const {
  wire::TableDescriptor descriptor = backend().Describe(Resolve(name), deadline());
  descriptor.families = UserFamilies(descriptor);
  descriptor.name = ToWireName(name);
  return descriptor;
}

std::vector<wire::RegionLocation> Catalog::Regions(const std::string& name) const {
  const std::string table = Resolve(name);
  std::vector<wire::RegionLocation> regions = backend().Regions(table, deadline());
  if (!regions.empty() && RecordedCodec(backend().Describe(table, deadline()))) {
    regions.resize(1);
    regions.front().region.__set_start("");
    regions.front().region.__set_stop("");
    regions.front().region.__set_replica(0);
  }
  for (wire::RegionLocation& location : regions) location.region.table = CanonicalTableName(name);
  return regions;
}

wire::RegionLocation Catalog::RegionOf(const std::string& name, const std::string& key) const {
  for (const wire::RegionLocation& location : PrimaryRegions(Regions(name))) {
    const wire::Region& region = location.region;
    if (keycodec::RowRange::FromScanBounds(region.start, region.stop, false).Contains(key)) {
      return location;
    }
  }
  IsEnabled(name);  // Throws if the table is missing.
  Fail(ErrorCode::kUnavailable, "no region holds the key just now");
}

void Catalog::Create(const wire::TableDescriptor& descriptor,
                     const std::vector<std::string>& splits) {
  const std::string name = FromWireName(descriptor.name);
  // Programs that create their table unless it exists must go on working under an alias.
  if (EnabledIfExists(name)) Fail(ErrorCode::kTableExists, "the table already exists");
  const std::string table = ResolveToChange(name);
  const auto rule = std::ranges::find_if(codecs_, [&](const CodecRule& candidate) {
    return fnmatch(candidate.pattern.c_str(), table.c_str(), 0) == 0;
  });
  const Codec codec = rule == codecs_.end() ? Codec() : rule->codec;
  const bool split_as_asked = !splits.empty() && codec.plain();
  CreateTable(*cluster_, descriptor, codec, split_as_asked ? std::optional(splits) : std::nullopt,
              deadline());
}

void Catalog::Modify(const wire::TableDescriptor& descriptor) {
  const auto replace = [&](wire::TableDescriptor& current) { current = descriptor; };
  EditTable(*cluster_, ResolveToChange(FromWireName(descriptor.name)), replace, deadline());
}

void Catalog::EditFamilies(const std::string& name, const std::function<void(Families&)>& edit) {
  internal::EditFamilies(*cluster_, ResolveToChange(name), edit, deadline());
}

void Catalog::AddFamily(const std::string& name, const wire::FamilyDescriptor& family) {
  EditFamilies(name, [&](Families& families) { families.push_back(family); });
}

void Catalog::ModifyFamily(const std::string& name, const wire::FamilyDescriptor& family) {
  EditFamilies(name, [&](Families& families) { RequireFamily(families, family.name) = family; });
}

void Catalog::DeleteFamily(const std::string& name, const std::string& family) {
  EditFamilies(name, [&](Families& families) { RemoveFamily(families, family); });
}

void Catalog::SetEnabled(const std::string& name, bool enabled) {
  const std::string table = enabled ? ResolveDisabled(name) : ResolveToChange(name);
  if (!internal::SetEnabled(*cluster_, table, enabled, deadline()) && !enabled) {
    Fail(ErrorCode::kTableDisabled, "the table is disabled already");
  }
}

void Catalog::Truncate(const std::string& name) {
  const std::string table = ResolveDisabled(name);
  TruncateTable(*cluster_, table, deadline());
}

void Catalog::Delete(const std::string& name) {
  const std::string table = ResolveDisabled(name);
  {
    const std::scoped_lock lock(mutex_);
    open_.erase(table);
  }
  DropTable(*cluster_, table, deadline());
}

void Catalog::Compact(const std::string& name) {
  const std::string table = Resolve(name);
  backend().IsEnabled(table, deadline());  // Fails if the table is missing.
  if (!backend().Compact(table, deadline())) {
    cluster_->Log(LogLevel::kWarning, "the table " + Quote(table) +
                                          " was not compacted: the gateway has no call for that");
  }
}

}  // namespace hbase_client::internal::server
