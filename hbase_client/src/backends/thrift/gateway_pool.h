#pragma once

#include <memory>
#include <vector>

#include <hbase_client/log.h>
#include <hbase_client/stats.h>
#include "backend/backend.h"
#include "net/url.h"

namespace hbase_client::internal {

class ConnectionPool;

/// A URL's gateways as one, for any number of threads. A call is tried again, within its deadline,
/// while the failure is one that may pass and the call is safe to repeat: a read, anything that was
/// not sent, and a write that carries all its own timestamps. A write's permit is checked before
/// each try.
class GatewayPool final : public Backend {
 public:
  /// Makes one connection, and fails at once if every gateway refuses it.
  GatewayPool(const Url& url, Logger logger);
  ~GatewayPool() override;

  std::vector<GatewayStats> stats() const;

  Rows Get(const std::string& table, const std::vector<wire::Get>& gets,
           Deadline deadline) override;
  std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                           Deadline deadline) override;
  Page ReadPage(const std::string& table, const PageRequest& request, Deadline deadline) override;
  void Put(const std::string& table, const std::vector<wire::Put>& puts,
           const WriteContext& context) override;
  void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
              const WriteContext& context) override;
  void CheckCarries(const std::vector<wire::Delete>& deletes, Deadline deadline) override;
  bool Mutate(const std::string& table, const wire::RowMutations& mutations,
              const std::optional<Check>& check, const WriteContext& context) override;
  Row Increment(const std::string& table, const wire::Increment& increment,
                const WriteContext& context) override;
  Row Append(const std::string& table, const wire::Append& append,
             const WriteContext& context) override;
  std::vector<std::string> ListTables(Deadline deadline) override;
  wire::TableDescriptor Describe(const std::string& table, Deadline deadline) override;
  bool IsEnabled(const std::string& table, Deadline deadline) override;
  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline deadline) override;
  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline deadline) override;
  void ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) override;
  void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                 Deadline deadline) override;
  void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                    Deadline deadline) override;
  void DeleteFamily(const std::string& table, const std::string& family,
                    Deadline deadline) override;
  void EnableTable(const std::string& table, Deadline deadline) override;
  void DisableTable(const std::string& table, Deadline deadline) override;
  void TruncateTable(const std::string& table, Deadline deadline) override;
  void DeleteTable(const std::string& table, Deadline deadline) override;
  bool Compact(const std::string& table, Deadline deadline) override;
  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) override;
  void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override;
  void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override;
  void DeleteNamespace(const std::string& name, Deadline deadline) override;
  std::string ClusterId(Deadline deadline) override;

 private:
  std::unique_ptr<ConnectionPool> pool_;
};

}  // namespace hbase_client::internal
