#include "copy/copy_history.h"

#include <algorithm>
#include <sstream>

#include <keycodec/salt_draw.h>
#include "admin/table_admin.h"
#include "admin/table_history.h"
#include "api/access.h"
#include "base/errors.h"
#include "directory/stored_map.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

/// A change of families reopens every region, which on a large table outlasts a call's deadline.
constexpr int kTimeoutsForAChange = 10;

/// Returns "TABLE@CLUSTER_ID@". Appending VersionOf gives the source's full identity.
std::string AddressOf(const Table& table) {
  Cluster& cluster = ClusterOf(table);
  std::string cluster_id;
  try {
    cluster_id = cluster.backend().ClusterId(cluster.NewDeadline());
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
  }
  return table.name() + "@" + cluster_id + "@";
}

/// Changes when the table is replaced, or when a setting changes that decides which cells it shows.
std::string VersionOf(const WholeRows& table) {
  Cluster& cluster = ClusterOf(table.table());
  const Route& route = table.route();
  std::uint64_t hash =
      keycodec::SaltDraw(route.codec().Marker().value_or(""),
                         StateChangedAt(cluster, table.table().name(), cluster.NewDeadline()));
  // The sum does not depend on the order in which a gateway lists the families.
  for (const wire::FamilyDescriptor& family : table.families()) {
    hash += keycodec::SaltDraw(family.name + " " + std::to_string(VersionsKept(family)) + " " +
                                   std::to_string(family.min_versions),
                               TtlOf(family).count());
  }
  return std::to_string(hash);
}

}  // namespace

CopyHistory::CopyHistory(const WholeRows& source, const WholeRows& target) : target_(target) {
  const std::string address = AddressOf(source.table());
  source_ = address + VersionOf(source);
  const Layout& layout = target.route().layout();
  for (const wire::FamilyDescriptor& family : layout.descriptor->families) {
    const auto attribute = family.attributes.find(kCopyAttribute);
    if (attribute == family.attributes.end() || IsFence(family.name) == layout.fences.empty())
      continue;
    std::istringstream record(attribute->second);
    record.imbue(std::locale::classic());
    std::string from;
    Timestamp newest = 0;
    if (!(record >> from >> newest) || !from.starts_with(address)) continue;
    source_changed_ = source_changed_ || from != source_;
    newest_ = std::max(newest_, newest);
    if (IsFence(family.name)) {
      fences_.push_back(family.name);
      continue;
    }
    Digest digest;
    record >> digest.base;
    for (std::uint64_t& sum : digest.sums) record >> sum;
    record >> digest.exact;
    if (record) finished_ = digest;
  }
}

CellDigest CopyHistory::NewDigest() const {
  return {target_.families(), finished_ ? finished_->base : 0};
}

bool CopyHistory::Matches(const CellDigest& digest) const {
  const bool expires = std::ranges::any_of(target_.families(), [](const auto& family) {
    return TtlOf(family) < FamilySettings::kForever;
  });
  return digest.newest() <= newest_ &&
         digest.Matches(finished_->sums, expires ? target_.ClusterTime() : finished_->base);
}

std::string CopyHistory::Begin(Timestamp newest, bool required) {
  const Table& table = target_.table();
  Cluster& cluster = ClusterOf(table);
  wire::FamilyDescriptor fence;
  fence.name = std::string(kFencePrefix) + std::to_string(RandomId());
  fence.__set_attributes({{kCopyAttribute, source_ + " " + std::to_string(newest)}});
  try {
    cluster.backend().AddFamily(table.name(), fence, NewDeadline());
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported && error.code() != ErrorCode::kPermissionDenied)
      throw;
    if (!required && target_.route().layout().fences.empty()) return "";
    Fail(error.code(),
         "to catch up, or to finish an interrupted copy, hbsalt must add a family to " +
             table.name() + " for a while, and " + error.details().reason);
  }
  own_fence_ = fence.name;
  DropFences(cluster, table.name(), NewDeadline(), own_fence_);
  // After the leases end, every client refuses to write and omits the fence's cells from reads.
  AwaitLayoutLeases(cluster);
  return own_fence_;
}

void CopyHistory::CheckNotStopped() const {
  if (!own_fence_.empty()) FamiliesWithOwnFence();
}

std::vector<wire::FamilyDescriptor> CopyHistory::FamiliesWithOwnFence() const {
  const Table& table = target_.table();
  std::vector<wire::FamilyDescriptor> families =
      ClusterOf(table).backend().Describe(table.name(), DeadlineOf(table)).families;
  if (!FindFamily(families, own_fence_)) {
    Fail(ErrorCode::kUnavailable, "this copy was stopped, since " + table.name() +
                                      " was meanwhile copied to, truncated, unsealed or replaced");
  }
  return families;
}

void CopyHistory::Finish(const CellDigest& digest, bool exact) {
  if (own_fence_.empty()) return;
  const Table& table = target_.table();
  Cluster& cluster = ClusterOf(table);
  std::vector<wire::FamilyDescriptor> families = FamiliesWithOwnFence();
  std::erase_if(families, [](const auto& family) { return IsFence(family.name); });
  // Prefer the family that holds the last record, and then the marker, which nobody else alters.
  wire::FamilyDescriptor holder = std::ranges::max(families, {}, [](const auto& family) {
    return std::pair(family.attributes.contains(kCopyAttribute),
                     keycodec::Codec::IsMarker(family.name));
  });
  std::string record =
      source_ + " " + std::to_string(digest.newest()) + " " + std::to_string(digest.base());
  for (const std::uint64_t sum : digest.sums()) record += " " + std::to_string(sum);
  holder.attributes[kCopyAttribute] = record + (exact ? " 1" : " 0");
  holder.__isset.attributes = true;
  cluster.backend().ModifyFamily(table.name(), holder, NewDeadline());
  DropFence();
}

void CopyHistory::DropFence() {
  if (own_fence_.empty()) return;
  const Table& table = target_.table();
  ClusterOf(table).backend().DeleteFamily(table.name(), std::exchange(own_fence_, ""),
                                          NewDeadline());
  ClusterOf(table).ExpireSchema(table.name());
}

Deadline CopyHistory::NewDeadline() const {
  return After(kTimeoutsForAChange * Access::TimeoutOf(target_.table()));
}

}  // namespace hbase_client::internal::tools
