#pragma once

#include <optional>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include <hbase_client/wire/thrift2_types.h>
#include <keycodec/codec.h>

namespace hbase_client::internal {

/// The codec that a table's marker records; nullopt if it has no marker. Throws kCodecMismatch for
/// two markers, or one that can't be read.
std::optional<keycodec::Codec> RecordedCodec(const wire::TableDescriptor& descriptor);

/// The table's families without hbsalt's own: its marker, and any fences.
std::vector<wire::FamilyDescriptor> UserFamilies(const wire::TableDescriptor& descriptor);

inline int VersionsKept(const wire::FamilyDescriptor& family) {
  return family.__isset.max_versions ? family.max_versions : 1;
}

inline std::chrono::seconds TtlOf(const wire::FamilyDescriptor& family) {
  return family.__isset.ttl_seconds ? std::chrono::seconds(family.ttl_seconds)
                                    : FamilySettings::kForever;
}

/// Throws kUnsupported if the families may hold cells that reading every version does not give, and
/// that a copy of their rows would therefore lose.
void CheckVersionsAreAll(const std::vector<wire::FamilyDescriptor>& families);

/// Under NEW_VERSION_BEHAVIOR a delete hides only the puts that arrived before it, whatever their
/// timestamps.
bool HasNewVersionBehavior(const wire::FamilyDescriptor& family);

/// Whether the table has HBase's READONLY attribute.
bool IsSealed(const wire::TableDescriptor& descriptor);
inline constexpr const char* kReadOnlyAttribute = "READONLY";

/// A fence is a family that one run of a copy adds to its target, and names in each of its writes.
/// Once the family is dropped, the region servers refuse whatever that run still sends.
inline constexpr std::string_view kFencePrefix = "hbsalt2.copy-";
inline bool IsFence(std::string_view family) { return family.starts_with(kFencePrefix); }
std::vector<std::string> FencesOf(const wire::TableDescriptor& descriptor);

/// The attribute in which a fence, and after a copy one of its target's families, records that
/// copy.
inline constexpr const char* kCopyAttribute = "hbsalt.copy";

/// Makes a get or a scan that names no columns read just these families.
template <typename Read>
void LimitToFamilies(Read& read, const std::vector<wire::FamilyDescriptor>& families) {
  if (!read.columns.empty()) return;
  for (const wire::FamilyDescriptor& family : families) {
    read.columns.emplace_back().family = family.name;
    read.__isset.columns = true;
  }
}

/// Adds the marker of `codec`, if it has one, with HBase's default settings.
void AddMarker(wire::TableDescriptor& descriptor, const keycodec::Codec& codec);

[[noreturn]] void FailCodecMismatch(const keycodec::Codec& recorded, const keycodec::Codec& given);
[[noreturn]] void FailNoFamily(std::string_view family,
                               const std::vector<wire::FamilyDescriptor>& families);

}  // namespace hbase_client::internal
