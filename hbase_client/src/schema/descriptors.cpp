#include "schema/descriptors.h"

#include <boost/algorithm/string/predicate.hpp>

#include <hbase_client/read_options.h>
#include <keycodec/escape.h>
#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;
using keycodec::Quote;

bool IsTrue(const std::map<std::string, std::string>& attributes, const char* name) {
  const auto attribute = attributes.find(name);
  return attribute != attributes.end() && boost::iequals(attribute->second, "true");
}

}  // namespace

std::optional<Codec> RecordedCodec(const wire::TableDescriptor& descriptor,
                                   const std::optional<Codec>& given) {
  const std::string* marker = nullptr;
  for (const wire::FamilyDescriptor& family : descriptor.families) {
    if (!Codec::IsMarker(family.name) || IsFence(family.name)) continue;
    if (marker != nullptr) {
      Fail(ErrorCode::kCodecMismatch, "the table has two codec markers, the families " +
                                          Quote(*marker) + " and " + Quote(family.name));
    }
    marker = &family.name;
  }
  if (marker == nullptr) return std::nullopt;
  try {
    const std::optional<Codec> recorded = Codec::FromMarker(*marker);
    if (given) RequireCodec(*recorded, *given);
    return recorded;
  } catch (const keycodec::Error& error) {
    Fail(ErrorCode::kCodecMismatch, error.what());
  }
}

std::vector<wire::FamilyDescriptor> UserFamilies(const wire::TableDescriptor& descriptor) {
  std::vector<wire::FamilyDescriptor> families = descriptor.families;
  std::erase_if(families, [](const auto& family) { return Codec::IsMarker(family.name); });
  return families;
}

void CheckNoHiddenCells(const std::vector<wire::FamilyDescriptor>& families) {
  for (const wire::FamilyDescriptor& family : families) {
    if (!family.__isset.min_versions) {
      Fail(ErrorCode::kUnsupported,
           "this Thrift1 gateway does not tell whether the family " + Quote(family.name) +
               " has MIN_VERSIONS or KEEP_DELETED_CELLS; a Thrift2 gateway does");
    }
    if (family.keep_deleted_cells != wire::KeepDeletedCells::kNo) {
      Fail(ErrorCode::kUnsupported,
           "the family " + Quote(family.name) +
               " has KEEP_DELETED_CELLS, and the deleted cells that it keeps can't be carried. To "
               "do without them, turn that setting off in the HBase shell");
    }
  }
}

int VersionsToScan(const Backend& backend, const std::string& table,
                   const std::vector<wire::FamilyDescriptor>& families) {
  const int versions =
      families.empty() ? kAllVersions : VersionsKept(std::ranges::max(families, {}, VersionsKept));
  if (const Capabilities can = backend.capabilities(); versions > 1 && !can.scans_versions)
    FailAsUnsupported(can.name,
                      "the " + std::to_string(versions) + " versions that " + table + " keeps");
  return versions;
}

bool HasNewVersionBehavior(const wire::FamilyDescriptor& family) {
  return IsTrue(family.attributes, "NEW_VERSION_BEHAVIOR");
}

bool IsSealed(const wire::TableDescriptor& descriptor) {
  return IsTrue(descriptor.attributes, kReadOnlyAttribute);
}

std::vector<std::string> FencesOf(const wire::TableDescriptor& descriptor) {
  std::vector<std::string> fences;
  for (const wire::FamilyDescriptor& family : descriptor.families) {
    if (IsFence(family.name)) fences.push_back(family.name);
  }
  return fences;
}

void AddMarker(wire::TableDescriptor& descriptor, const Codec& codec) {
  if (const std::optional<std::string> marker = codec.Marker()) {
    descriptor.families.emplace_back().name = *marker;
    descriptor.__isset.families = true;
  }
}

void RequireCodec(const Codec& recorded, const Codec& given) {
  if (recorded.StoresLike(given)) return;
  Fail(ErrorCode::kCodecMismatch, "the table's codec is " + recorded.spec() + ", not " +
                                      given.spec() + "; `hbsalt copy` re-keys a table");
}

void FailNoFamily(std::string_view family, const std::vector<wire::FamilyDescriptor>& families) {
  std::string reason = "the table has no column family " + Quote(family);
  for (const wire::FamilyDescriptor& known : families) {
    reason += (&known == &families.front() ? "; it has " : ", ") + Quote(known.name);
  }
  Fail(ErrorCode::kFamilyNotFound, std::move(reason));
}

}  // namespace hbase_client::internal
