#include <hbase_client/client.h>

#include <algorithm>

#include "admin/families.h"
#include "admin/table_admin.h"
#include "admin/table_history.h"
#include "api/access.h"
#include "backend/regions.h"
#include "backends/open.h"
#include "base/errors.h"
#include "base/names.h"
#include "schema/descriptor_text.h"
#include "schema/descriptors.h"
#include "table/live_table.h"

namespace hbase_client {
namespace {

using internal::Access;
using internal::Cluster;
using internal::Deadline;
using internal::InContext;
using internal::LiveTable;

/// Runs `body` with the table's canonical name and a fresh deadline.
template <typename Body>
decltype(auto) OnTable(const Cluster& cluster, std::string_view operation, std::string_view name,
                       Body body) {
  return InContext(operation, name, "",
                   [&] { return body(internal::CanonicalTableName(name), cluster.NewDeadline()); });
}

wire::TableDescriptor NewDescriptor(Cluster& cluster, const std::string& table,
                                    const TableOptions& options, Deadline deadline) {
  wire::TableDescriptor descriptor;
  descriptor.name = internal::ToWireName(table);
  descriptor.__isset.families = true;
  for (const Family& family : options.families) {
    descriptor.families.push_back(internal::ToDescriptor(family));
  }
  if (options.like.empty()) return descriptor;
  if (!options.families.empty()) {
    internal::Fail(ErrorCode::kInvalidArgument, "give families or a table to be like, not both");
  }
  descriptor.families = InContext("describe", options.like, "", [&] {
    wire::TableDescriptor model =
        cluster.backend().Describe(internal::CanonicalTableName(options.like), deadline);
    if (internal::IsPartial(model) &&
        cluster.backend().IsEnabled(internal::FromWireName(model.name), deadline)) {
      internal::CompleteDescriptor(cluster.backend(), model, deadline);
    }
    return internal::UserFamilies(model);
  });
  for (wire::FamilyDescriptor& family : descriptor.families)
    family.attributes.erase(internal::kCopyAttribute);
  return descriptor;
}

/// Throws unless `existing` can stand in for the table that was asked for.
void VerifyCompatible(const wire::TableDescriptor& existing, const wire::TableDescriptor& wanted,
                      const keycodec::Codec& codec) {
  internal::RequireCodec(internal::RecordedCodec(existing).value_or(keycodec::Codec()), codec);
  const std::vector<wire::FamilyDescriptor> families = internal::UserFamilies(existing);
  for (const auto& family : wanted.families) internal::RequireFamily(families, family.name);
}

}  // namespace

Client::Client(std::shared_ptr<Cluster> cluster) : cluster_(std::move(cluster)) {}

Client Client::Connect(std::string_view url, ClientOptions options) {
  const internal::Url parsed = internal::ParseUrl(url);
  const std::shared_ptr<internal::Backend> backend = internal::OpenBackend(parsed, options.logger);
  return Access::MakeClient(backend, parsed.settings, std::move(options.logger));
}

Table Client::CreateTable(std::string_view name, const TableOptions& options) const {
  return OnTable(*cluster_, "create", name, [&](const std::string& table, Deadline deadline) {
    const wire::TableDescriptor descriptor = NewDescriptor(*cluster_, table, options, deadline);
    try {
      internal::CreateTable(*cluster_, descriptor, options.codec, options.split_points, deadline,
                            options.lease);
    } catch (const Error& error) {
      if (!options.if_not_exists || error.code() != ErrorCode::kTableExists) throw;
      VerifyCompatible(cluster_->backend().Describe(table, deadline), descriptor, options.codec);
      internal::CompleteDirectory(*cluster_, table, options.codec, options.lease);
    }
    return Access::MakeTable(
        LiveTable::Open(cluster_, table, options.codec, cluster_->NewDeadline()));
  });
}

Table Client::OpenTable(std::string_view name) const {
  return OnTable(*cluster_, "open", name, [&](const std::string& table, Deadline deadline) {
    return Access::MakeTable(LiveTable::Open(cluster_, table, std::nullopt, deadline));
  });
}

Table Client::OpenTable(std::string_view name, const keycodec::Codec& codec) const {
  return OnTable(*cluster_, "open", name, [&](const std::string& table, Deadline deadline) {
    return Access::MakeTable(LiveTable::Open(cluster_, table, codec, deadline));
  });
}

std::vector<std::string> Client::ListTables() const {
  return InContext("list tables", "", "", [&] {
    std::vector<std::string> names = cluster_->backend().ListTables(cluster_->NewDeadline());
    std::ranges::sort(names);
    return names;
  });
}

bool Client::TableExists(std::string_view name) const {
  return OnTable(*cluster_, "look for", name, [&](const std::string& table, Deadline deadline) {
    return internal::EnabledIfExists(cluster_->backend(), table, deadline).has_value();
  });
}

TableDescription Client::DescribeTable(std::string_view name) const {
  return OnTable(*cluster_, "describe", name, [&](const std::string& table, Deadline deadline) {
    internal::Backend& backend = cluster_->backend();
    const wire::TableDescriptor descriptor = backend.Describe(table, deadline);
    TableDescription description{
        .name = table,
        .codec = internal::RecordedCodec(descriptor).value_or(keycodec::Codec()),
        .enabled = backend.IsEnabled(table, deadline),
        .regions = internal::RegionsOf(backend, table, deadline),
        .state_changed = internal::StateChangedAt(*cluster_, table, deadline)};
    for (const wire::FamilyDescriptor& family : internal::UserFamilies(descriptor)) {
      description.families.push_back(internal::FromDescriptor(family));
    }
    return description;
  });
}

void Client::EnableTable(std::string_view name) const {
  OnTable(*cluster_, "enable", name, [&](const std::string& table, Deadline deadline) {
    internal::SetEnabled(*cluster_, table, true, deadline);
  });
}

void Client::DisableTable(std::string_view name) const {
  OnTable(*cluster_, "disable", name, [&](const std::string& table, Deadline deadline) {
    // Another tool may restore or drop the table next, and it won't wait for clients' leases.
    if (internal::SetEnabled(*cluster_, table, false, deadline))
      internal::AwaitLayoutLeases(*cluster_);
  });
}

void Client::AlterTable(std::string_view name, const Alteration& alteration) const {
  OnTable(*cluster_, "alter", name, [&](const std::string& table, Deadline deadline) {
    const auto edit = [&](auto& families) { internal::Alter(families, alteration); };
    internal::EditFamilies(*cluster_, table, edit, deadline);
  });
}

void Client::TruncateTable(std::string_view name) const {
  OnTable(*cluster_, "truncate", name, [&](const std::string& table, Deadline deadline) {
    internal::TruncateTable(*cluster_, table, deadline);
  });
}

void Client::DropTable(std::string_view name) const {
  OnTable(*cluster_, "drop", name, [&](const std::string& table, Deadline deadline) {
    internal::DropTable(*cluster_, table, deadline);
  });
}

void Client::Attach(std::string_view name, const keycodec::Codec& codec,
                    const AttachOptions& options) const {
  OnTable(*cluster_, "attach", name, [&](const std::string& table, Deadline deadline) {
    internal::AttachCodec(*cluster_, table, codec, options.force, deadline);
  });
}

void Client::Detach(std::string_view name) const {
  OnTable(*cluster_, "detach", name, [&](const std::string& table, Deadline deadline) {
    internal::DetachCodec(*cluster_, table, deadline);
  });
}

std::vector<std::string> Client::ListNamespaces() const {
  return InContext("list namespaces", "", "", [&] {
    std::vector<std::string> names;
    for (const auto& descriptor : cluster_->backend().ListNamespaces(cluster_->NewDeadline())) {
      names.push_back(descriptor.name);
    }
    std::ranges::sort(names);
    return names;
  });
}

void Client::CreateNamespace(std::string_view name) const {
  InContext("create namespace", name, "", [&] {
    internal::CheckNamespaceName(name);
    wire::NamespaceDescriptor descriptor;
    descriptor.name = name;
    cluster_->backend().CreateNamespace(descriptor, cluster_->NewDeadline());
  });
}

void Client::DropNamespace(std::string_view name) const {
  InContext("drop namespace", name, "", [&] {
    internal::CheckNamespaceName(name);
    cluster_->backend().DeleteNamespace(std::string(name), cluster_->NewDeadline());
  });
}

Stats Client::stats() const { return cluster_->stats(); }

}  // namespace hbase_client
