#include "admin/families.h"

#include <algorithm>
#include <set>

#include <keycodec/escape.h>
#include "backend/family_settings.h"
#include "base/errors.h"
#include "salt/salt_rules.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

constexpr std::size_t kMaxNameSize = 127;

bool IsLegalName(std::string_view name) {
  const auto illegal = [](unsigned char byte) {
    return byte < 0x20 || byte == 0x7F || byte == ':' || byte == '/' || byte == '\\';
  };
  return !name.empty() && name.size() <= kMaxNameSize && !name.starts_with('.') &&
         name != "recovered.edits" && std::ranges::none_of(name, illegal);
}

/// Says what is wrong with the family; empty if it is valid.
std::string_view FaultOf(const wire::FamilyDescriptor& family) {
  if (!IsLegalName(family.name)) {
    return "has an illegal name: use 1 to 127 bytes, without ':', '/', '\\', control characters "
           "or a leading '.'";
  }
  if (keycodec::Codec::IsMarker(family.name)) return "has a name that is kept for codec markers";
  if (family.__isset.max_versions && family.max_versions < 1) return "must keep at least 1 version";
  if (family.__isset.ttl_seconds && family.ttl_seconds < 1)
    return "needs a TTL of 1 second or more";
  return {};
}

/// nullopt for a value that a later HBase has added.
auto FromWire(const auto& settings, std::size_t value) {
  return value < settings.size() ? std::optional(settings[value].first) : std::nullopt;
}

void Apply(const FamilySettings& settings, wire::FamilyDescriptor& descriptor) {
  if (settings.versions) descriptor.__set_max_versions(*settings.versions);
  if (settings.ttl) {
    const auto ttl = std::clamp(*settings.ttl, std::chrono::seconds(0), FamilySettings::kForever);
    descriptor.__set_ttl_seconds(static_cast<std::int32_t>(ttl.count()));
  }
  if (settings.compression)
    SetCompression(descriptor, std::string(ToString(*settings.compression)));
  if (settings.bloom_filter)
    SetBloomFilter(descriptor, std::string(ToString(*settings.bloom_filter)));
}

}  // namespace

void VerifyFamilies(const std::vector<wire::FamilyDescriptor>& families,
                    const keycodec::Codec& codec) {
  if (families.empty()) Fail(ErrorCode::kInvalidArgument, "a table needs at least one family");
  std::set<std::string_view> names;
  for (const wire::FamilyDescriptor& family : families) {
    const std::string_view fault =
        names.insert(family.name).second ? FaultOf(family) : "is named twice";
    if (!fault.empty()) {
      Fail(ErrorCode::kInvalidArgument,
           "the family " + keycodec::Quote(family.name) + " " + std::string(fault));
    }
    if (codec.kind() == keycodec::Codec::Kind::kSalt) CheckUnderSalt(family);
  }
}

wire::FamilyDescriptor ToDescriptor(const Family& family) {
  wire::FamilyDescriptor descriptor;
  descriptor.name = family.name;
  Apply(family.settings, descriptor);
  return descriptor;
}

Family FromDescriptor(const wire::FamilyDescriptor& descriptor) {
  FamilySettings settings;
  const auto& set = descriptor.__isset;
  if (set.max_versions) settings.versions = descriptor.max_versions;
  if (set.ttl_seconds) settings.ttl = std::chrono::seconds(descriptor.ttl_seconds);
  if (set.compression) settings.compression = FromWire(kCompressions, descriptor.compression);
  if (set.bloom_filter) settings.bloom_filter = FromWire(kBloomFilters, descriptor.bloom_filter);
  return {descriptor.name, settings};
}

void RemoveFamily(std::vector<wire::FamilyDescriptor>& families, std::string_view name) {
  RequireFamily(families, name);
  std::erase_if(families, [name](const auto& family) { return family.name == name; });
}

void Alter(std::vector<wire::FamilyDescriptor>& families, const Alteration& alteration) {
  // Adding comes first, so that removing and adding one name is refused: HBase would keep its data.
  for (const Family& family : alteration.add) {
    if (FindFamily(families, family.name)) {
      Fail(ErrorCode::kInvalidArgument,
           "the table already has the family " + keycodec::Quote(family.name));
    }
    families.push_back(ToDescriptor(family));
  }
  for (const Family& family : alteration.modify)
    Apply(family.settings, RequireFamily(families, family.name));
  for (const std::string& name : alteration.remove) RemoveFamily(families, name);
}

}  // namespace hbase_client::internal
