#include <hbase_client/copy.h>
#include "admin/table_admin.h"
#include "api/access.h"
#include "copy/copy_rules.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

void SetSealed(const Table& table, bool sealed) {
  InContext(sealed ? "seal" : "unseal", table.name(), "", [&] {
    const auto edit = [sealed](wire::TableDescriptor& descriptor) {
      descriptor.attributes.erase(kReadOnlyAttribute);
      if (sealed) descriptor.attributes[kReadOnlyAttribute] = "true";
      descriptor.__isset.attributes = true;
    };
    Cluster& cluster = ClusterOf(table);
    const Deadline deadline = DeadlineOf(table);
    if (!sealed) DropFences(cluster, table.name(), deadline);
    // Edit the table even if it already shows the attribute, since the change that set it may not
    // have reached every region.
    EditTable(cluster, table.name(), edit, deadline);
  });
}

}  // namespace

bool IsSealedNow(const Table& table) {
  const Lease lease = LiveOf(table).Refreshed(DeadlineOf(table));
  const std::optional<wire::TableDescriptor>& descriptor = lease.route->layout().descriptor;
  return descriptor && IsSealed(*descriptor);
}

}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

void SealTable(const Table& table) { internal::tools::SetSealed(table, true); }

void UnsealTable(const Table& table) { internal::tools::SetSealed(table, false); }

}  // namespace hbase_client::inline tools
