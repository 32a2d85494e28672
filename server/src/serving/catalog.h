#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/error.h>
#include <hbase_client/serving.h>
#include "table/live_table.h"

namespace hbase_client::internal::server {

/// The cluster's tables as callers see them: aliases apply, markers and stored keys are hidden, and
/// the rules of HBase's Admin hold. Methods take the callers' names. Safe to share between threads.
class Catalog {
 public:
  /// Throws kInvalidArgument for rules that are not valid.
  Catalog(std::shared_ptr<Cluster> cluster, const TableRules& rules);

  std::shared_ptr<LiveTable> Open(const std::string& name);

  /// Sorted. An alias is listed if its table exists, and hides any table of its own name.
  std::vector<std::string> List() const;
  /// Lists the tables whose whole name matches a Java regex, or all tables if there is no regex.
  std::vector<std::string> ListMatching(const std::optional<std::string>& regex) const;
  std::vector<std::string> ListIn(const std::string& name_space) const;

  /// nullopt for a missing table.
  std::optional<bool> EnabledIfExists(const std::string& name) const;
  bool IsEnabled(const std::string& name) const;
  /// `splits` mean nothing to an encoded table.
  bool IsAvailable(const std::string& name, const std::vector<std::string>& splits) const;
  wire::TableDescriptor Describe(const std::string& name) const;
  /// An encoded table has one region, with open bounds. A missing table has none.
  std::vector<wire::RegionLocation> Regions(const std::string& name) const;
  wire::RegionLocation RegionOf(const std::string& name, const std::string& key) const;

  /// An encoded table is split for its codec, whatever `splits` says.
  void Create(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits);
  /// Replaces the descriptor, but keeps the marker.
  void Modify(const wire::TableDescriptor& descriptor);
  void AddFamily(const std::string& name, const wire::FamilyDescriptor& family);
  void ModifyFamily(const std::string& name, const wire::FamilyDescriptor& family);
  void DeleteFamily(const std::string& name, const std::string& family);
  /// These three fail for a table that is not in the opposite state, enabled or disabled.
  void SetEnabled(const std::string& name, bool enabled);
  void Truncate(const std::string& name);
  void Delete(const std::string& name);
  void Compact(const std::string& name);

  /// Adapts `error` for a Thrift caller. If an alias's table is missing, the message names both.
  Error Explained(const Error& error) const;

 private:
  using Families = std::vector<wire::FamilyDescriptor>;

  /// The canonical name of the table that serves `name`.
  std::string Resolve(const std::string& name) const;
  /// Like Resolve, for a call that changes the table. Throws if `name` is an alias.
  std::string ResolveToChange(const std::string& name) const;
  std::string ResolveDisabled(const std::string& name) const;
  void EditFamilies(const std::string& name, const std::function<void(Families&)>& edit);

  Backend& backend() const { return cluster_->backend(); }
  Deadline deadline() const { return cluster_->NewDeadline(); }

  const std::shared_ptr<Cluster> cluster_;
  const std::vector<CodecRule> codecs_;
  std::map<std::string, std::string> aliases_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LiveTable>> open_;
};

}  // namespace hbase_client::internal::server
