#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include <hbase_client/wire/thrift2_types.h>
#include <keycodec/codec.h>
#include "backend/backend.h"

namespace hbase_client::internal {

/// How long a descriptor is trusted after it was read. A dropped table's name is not reused for
/// this long, so a call answered within the lease reached the table that it was encoded for.
inline constexpr std::chrono::milliseconds kLayoutLease{1500};

/// Everything that the client derives from one version of a table's descriptor.
struct Layout {
  /// nullopt if the client lacks permission to read it.
  std::optional<wire::TableDescriptor> descriptor{};
  /// For a directory table, this codec does not include the map.
  keycodec::Codec codec{};
  /// The user's families. Empty if the descriptor may not be read.
  std::vector<wire::FamilyDescriptor> families{};
  /// The marker family; empty if the table has none.
  std::string marker{};
  /// The fence families (see kFencePrefix) of running or interrupted copies into the table.
  std::vector<std::string> fences{};
  /// Why writes are refused; empty if they are not.
  std::string read_only_reason{};
  /// False if some family has NEW_VERSION_BEHAVIOR, where a resent put could undo a delete.
  bool may_resend = true;
  /// The family in which the cluster's clock can be read without a visible trace; empty if none.
  std::string clock_family{};
};

/// The codec that a table's marker records; nullopt if it has no marker. Throws kCodecMismatch for
/// two markers, one that can't be read, or one that contradicts the codec `given` by the caller.
std::optional<keycodec::Codec> RecordedCodec(const wire::TableDescriptor& descriptor,
                                             const std::optional<keycodec::Codec>& given = {});
/// Throws kCodecMismatch unless a table with the codec `recorded` can be used as `given`.
void RequireCodec(const keycodec::Codec& recorded, const keycodec::Codec& given);

/// Null if there is no such family.
template <typename Families>
auto* FindFamily(Families& families, std::string_view name) {
  const auto found = std::ranges::find(families, name, &wire::FamilyDescriptor::name);
  return found == families.end() ? nullptr : &*found;
}

/// The table's families without hbsalt's own: its marker, and any fences.
std::vector<wire::FamilyDescriptor> UserFamilies(const wire::TableDescriptor& descriptor);

inline int VersionsKept(const wire::FamilyDescriptor& family) {
  return family.__isset.max_versions ? family.max_versions : 1;
}

inline std::chrono::seconds TtlOf(const wire::FamilyDescriptor& family) {
  return family.__isset.ttl_seconds ? std::chrono::seconds(family.ttl_seconds)
                                    : FamilySettings::kForever;
}

/// Throws kUnsupported if the families may hold cells that a read of all versions does not return,
/// since a table copy would lose those cells.
void CheckNoHiddenCells(const std::vector<wire::FamilyDescriptor>& families);

/// The most versions that a family of `table` keeps; all, if the families are not known. Throws
/// kUnsupported if the back end can't scan that many.
int VersionsToScan(const Backend& backend, const std::string& table,
                   const std::vector<wire::FamilyDescriptor>& families);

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

/// The attribute that records a table copy. It is on the fence while the copy runs, and on one of
/// the target's families afterwards.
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

/// A scan of just these families, which leaves the servers' block caches alone.
inline wire::Scan ScanOfFamilies(const std::vector<wire::FamilyDescriptor>& families) {
  wire::Scan scan;
  LimitToFamilies(scan, families);
  scan.__set_cache_blocks(false);
  return scan;
}

/// Adds the marker of `codec`, if it has one, with HBase's default settings.
void AddMarker(wire::TableDescriptor& descriptor, const keycodec::Codec& codec);

[[noreturn]] void FailNoFamily(std::string_view family,
                               const std::vector<wire::FamilyDescriptor>& families);

/// Throws kFamilyNotFound if there is no such family.
template <typename Families>
auto& RequireFamily(Families& families, std::string_view name) {
  auto* const family = FindFamily(families, name);
  if (family == nullptr) FailNoFamily(name, families);
  return *family;
}

}  // namespace hbase_client::internal
