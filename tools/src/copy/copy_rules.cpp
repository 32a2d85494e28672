#include "copy/copy_rules.h"

#include <keycodec/escape.h>
#include "api/access.h"
#include "base/errors.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

[[noreturn]] void Refuse(std::string reason) { Fail(ErrorCode::kUnsupported, std::move(reason)); }

bool AreOneTable(const Table& a, const Table& b) {
  if (a.name() != b.name()) return false;
  const auto id = [](Cluster& cluster) {
    return cluster.backend().ClusterId(cluster.NewDeadline());
  };
  return &ClusterOf(a) == &ClusterOf(b) || id(ClusterOf(a)) == id(ClusterOf(b));
}

/// How `target` would keep less than `source`; empty if it would not.
std::string Shortfall(const wire::FamilyDescriptor& source, const wire::FamilyDescriptor& target) {
  if (VersionsKept(target) < VersionsKept(source)) {
    return "would drop versions: it keeps " + std::to_string(VersionsKept(target)) +
           ", and the source's keeps " + std::to_string(VersionsKept(source));
  }
  if (TtlOf(target) < TtlOf(source)) {
    return "would drop old cells: its TTL of " + std::to_string(TtlOf(target).count()) +
           " s is shorter than the source's";
  }
  if (TtlOf(target) < FamilySettings::kForever && target.min_versions < source.min_versions) {
    return "would drop expired cells that the source's MIN_VERSIONS keeps";
  }
  return "";
}

[[noreturn]] void RefuseFamily(const std::string& family, const std::string& target,
                               const std::string& shortfall, const std::string& source) {
  Refuse("the family " + keycodec::Quote(family) + " of " + target + " " + shortfall +
         "; create the target with --like " + source);
}

}  // namespace

void CheckCanHold(const WholeRows& source, const WholeRows& target) {
  const std::string& name = target.table().name();
  if (AreOneTable(source.table(), target.table())) {
    Fail(ErrorCode::kInvalidArgument, "the source and the target are the same table");
  }
  CheckNoHiddenCells(source.families());
  for (const wire::FamilyDescriptor& family : source.families()) {
    const wire::FamilyDescriptor* like = FindFamily(target.families(), family.name);
    const std::string shortfall = like == nullptr ? "does not exist" : Shortfall(family, *like);
    if (!shortfall.empty()) RefuseFamily(family.name, name, shortfall, source.table().name());
  }
  if (IsSealed(*target.route().layout().descriptor)) {
    Fail(ErrorCode::kReadOnly,
         name + " is sealed; `hbsalt unseal " + name + "` lets it take writes");
  }
  target.route().rules.VerifyWritable();
}

void CheckNoLabels(const Table& table) {
  Cluster& cluster = ClusterOf(table);
  try {
    cluster.backend().Describe("hbase:labels", cluster.NewDeadline());
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kTableNotFound) return;
    // HBase looks for a table before it checks the right to describe it.
    if (error.code() != ErrorCode::kPermissionDenied) throw;
  }
  Refuse(
      "this cluster has visibility labels, and Thrift can't read a cell's label, so a labelled "
      "cell would be left out or copied for all to see; if no cell of this table has one, say so "
      "with --no-labels");
}

}  // namespace hbase_client::internal::tools
