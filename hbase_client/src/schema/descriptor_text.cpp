#include "schema/descriptor_text.h"

#include <algorithm>
#include <charconv>
#include <climits>

#include <boost/algorithm/string/predicate.hpp>

#include <hbase_client/error.h>
#include "backend/requests.h"
#include "base/names.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

constexpr std::string_view kFamilyStart = ", {NAME => '";
/// No table has this family: the name is reserved for markers, and format 0 will never exist.
constexpr const char* kImpossibleFamily = "hbsalt0";

/// The value in `NAME => 'value'` or `'NAME' => 'value'`; empty if there is none.
std::string_view SettingIn(std::string_view text, const std::string& name) {
  for (const std::string& lead :
       {" " + name + " => '", "{" + name + " => '", "'" + name + "' => '"}) {
    const std::size_t found = text.find(lead);
    if (found == std::string_view::npos) continue;
    text.remove_prefix(found + lead.size());
    return text.substr(0, text.find('\''));
  }
  return {};
}

/// The number that `text` begins with.
std::int32_t NumberOr(std::string_view text, std::int32_t otherwise) {
  std::from_chars(text.data(), text.data() + text.size(), otherwise);
  return otherwise;
}

/// `text` begins with the family's name.
wire::FamilyDescriptor ParseFamily(std::string_view text) {
  wire::FamilyDescriptor family;
  family.name = text.substr(0, std::min(text.find("', "), text.find("'}")));
  text.remove_prefix(family.name.size());
  family.__set_max_versions(NumberOr(SettingIn(text, "VERSIONS"), 1));
  family.__set_min_versions(NumberOr(SettingIn(text, "MIN_VERSIONS"), 0));
  family.__set_ttl_seconds(NumberOr(SettingIn(text, "TTL"), INT_MAX));
  const std::string_view kept = SettingIn(text, "KEEP_DELETED_CELLS");
  if (kept == "TTL") family.__set_keep_deleted_cells(wire::KeepDeletedCells::kUntilTtl);
  if (boost::iequals(kept, "true")) family.__set_keep_deleted_cells(wire::KeepDeletedCells::kYes);
  if (boost::iequals(SettingIn(text, "NEW_VERSION_BEHAVIOR"), "true")) {
    family.__set_attributes({{"NEW_VERSION_BEHAVIOR", "true"}});
  }
  return family;
}

/// HBase's error text if a get of `family` fails because the family is missing; else nullopt.
std::optional<std::string> RefusalOfFamily(Backend& backend, const std::string& table,
                                           const std::string& family, Deadline deadline) {
  wire::Get get;
  get.row = "marker";
  get.columns.emplace_back().family = family;
  get.__isset.columns = true;
  try {
    backend.Exists(table, One(std::move(get)), deadline);
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kFamilyNotFound) throw;
    return error.details().server_text;
  }
}

}  // namespace

std::optional<wire::TableDescriptor> ParseDescriptorText(std::string_view text) {
  text = text.substr(0, text.find("\n\tat "));
  std::size_t start = text.find(kFamilyStart);
  if (start == std::string_view::npos) return std::nullopt;
  wire::TableDescriptor descriptor;
  descriptor.__isset.families = true;
  if (const auto sealed = SettingIn(text.substr(0, start), kReadOnlyAttribute); !sealed.empty()) {
    descriptor.__set_attributes({{kReadOnlyAttribute, std::string(sealed)}});
  }
  while (start != std::string_view::npos) {
    text.remove_prefix(start + kFamilyStart.size());
    start = text.find(kFamilyStart);
    descriptor.families.push_back(ParseFamily(text.substr(0, start)));
  }
  return descriptor;
}

std::optional<wire::TableDescriptor> DescribeAtRegion(Backend& backend, const std::string& table,
                                                      Deadline deadline) {
  auto descriptor = ParseDescriptorText(
      RefusalOfFamily(backend, table, kImpossibleFamily, deadline).value_or(""));
  if (descriptor) descriptor->name = ToWireName(table);
  return descriptor;
}

bool IsPartial(const wire::TableDescriptor& descriptor) {
  return std::ranges::any_of(descriptor.families,
                             [](const auto& family) { return !family.__isset.min_versions; });
}

void CompleteDescriptor(Backend& backend, wire::TableDescriptor& descriptor, Deadline deadline) {
  if (!IsPartial(descriptor)) return;
  const auto told = DescribeAtRegion(backend, FromWireName(descriptor.name), deadline);
  if (!told) return;
  if (told->__isset.attributes) descriptor.__set_attributes(told->attributes);
  for (wire::FamilyDescriptor& family : descriptor.families) {
    const auto* same = FindFamily(told->families, family.name);
    if (same == nullptr) continue;
    family.__set_min_versions(same->min_versions);
    family.__set_keep_deleted_cells(same->keep_deleted_cells);
    family.attributes.insert(same->attributes.begin(), same->attributes.end());
    family.__isset.attributes = !family.attributes.empty();
  }
}

bool HasFamily(Backend& backend, const std::string& table, const std::string& family,
               Deadline deadline) {
  return !RefusalOfFamily(backend, table, family, deadline);
}

}  // namespace hbase_client::internal
