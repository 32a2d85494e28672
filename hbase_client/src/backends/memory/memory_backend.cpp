#include "backends/memory/memory_backend.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "backends/memory/memory_table.h"
#include "backends/memory/memory_write.h"
#include "base/errors.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

constexpr std::size_t kServers = 4;

std::string NamespaceOf(const std::string& table) { return ToWireName(table).name_space; }

wire::RegionLocation Locate(const std::string& table, const std::vector<std::string>& splits,
                            std::size_t region) {
  wire::RegionLocation location;
  location.server.host = "mem-" + std::to_string(region % kServers + 1);
  location.server.__set_port(16020);
  location.region.table = table;
  location.region.__set_start(region == 0 ? "" : splits[region - 1]);
  location.region.__set_stop(region == splits.size() ? "" : splits[region]);
  location.region.__set_replica(0);
  return location;
}

/// No call waits for anything but the lock, so deadlines play no part.
class MemoryBackend final : public Backend {
 public:
  MemoryBackend() {
    for (const char* name : {"default", "hbase"}) namespaces_[name].name = name;
  }

  Capabilities capabilities() const override { return {}; }

  Rows Get(const std::string& table, const std::vector<wire::Get>& gets, Deadline) override {
    const std::scoped_lock lock(mutex_);
    return GetFromMemory(Enabled(table), gets);
  }

  std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                           Deadline deadline) override {
    std::vector<bool> found;
    for (const Row& row : Get(table, gets, deadline)) found.push_back(!row.cells().empty());
    return found;
  }

  Page ReadPage(const std::string& table, const PageRequest& request, Deadline) override {
    const std::scoped_lock lock(mutex_);
    return ReadPageFromMemory(Enabled(table), request);
  }

  void Put(const std::string& table, const std::vector<wire::Put>& puts,
           const WriteContext&) override {
    WriteAll(table, puts);
  }

  void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
              const WriteContext&) override {
    WriteAll(table, deletes);
  }

  bool Mutate(const std::string& table, const wire::RowMutations& mutations,
              const std::optional<Check>& check, const WriteContext&) override {
    Require(!mutations.mutations.empty(), "a row mutation needs a put or a delete");
    const std::scoped_lock lock(mutex_);
    MemoryWrite write(Enabled(table));
    const bool holds = !check || write.Holds(mutations.row, *check);
    for (const wire::Mutation& mutation : mutations.mutations) {
      const bool is_put = mutation.__isset.put;
      Require((is_put ? mutation.put.row : mutation.deletion.row) == mutations.row,
              "every part of a row mutation must have its key");
      is_put ? write.Add(mutation.put) : write.Add(mutation.deletion);
    }
    if (holds) write.Commit();
    return holds;
  }

  Row Increment(const std::string& table, const wire::Increment& increment,
                const WriteContext&) override {
    return Modify(table, increment);
  }

  Row Append(const std::string& table, const wire::Append& append, const WriteContext&) override {
    return Modify(table, append);
  }

  std::vector<std::string> ListTables(Deadline) override {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    names.reserve(tables_.size());
    for (const auto& [name, table] : tables_) names.push_back(name);
    return names;
  }

  wire::TableDescriptor Describe(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    return Existing(table).descriptor();
  }

  bool IsEnabled(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    return Existing(table).enabled;
  }

  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    std::vector<wire::RegionLocation> regions;
    if (!tables_.contains(table)) return regions;
    const std::vector<std::string>& splits = Existing(table).splits();
    for (std::size_t i = 0; i <= splits.size(); ++i) regions.push_back(Locate(table, splits, i));
    return regions;
  }

  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline) override {
    const std::string name = CanonicalTableName(FromWireName(descriptor.name));
    const std::scoped_lock lock(mutex_);
    Namespace(NamespaceOf(name));
    if (!tables_.try_emplace(name, descriptor, splits).second) {
      Fail(ErrorCode::kTableExists, "the table " + name + " exists already");
    }
  }

  void ModifyTable(const wire::TableDescriptor& descriptor, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Existing(FromWireName(descriptor.name)).SetDescriptor(descriptor);
  }

  void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                 Deadline) override {
    EditFamilies(table, [&](const MemoryTable&, auto& families) { families.push_back(family); });
  }

  void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                    Deadline) override {
    EditFamilies(table, [&](const MemoryTable& edited, auto& families) {
      std::ranges::replace(families, edited.Family(family.name), family);
    });
  }

  void DeleteFamily(const std::string& table, const std::string& family, Deadline) override {
    EditFamilies(table, [&](const MemoryTable& edited, auto& families) {
      std::erase(families, edited.Family(family));
    });
  }

  void EnableTable(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Disabled(table).enabled = true;
  }

  void DisableTable(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Enabled(table).enabled = false;
  }

  void TruncateTable(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    MemoryTable& truncated = Disabled(table);
    truncated.rows.clear();
    truncated.enabled = true;
  }

  void DeleteTable(const std::string& table, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Disabled(table);
    tables_.erase(table);
  }

  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline) override {
    const std::scoped_lock lock(mutex_);
    std::vector<wire::NamespaceDescriptor> descriptors;
    descriptors.reserve(namespaces_.size());
    for (const auto& [name, descriptor] : namespaces_) descriptors.push_back(descriptor);
    return descriptors;
  }

  void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline) override {
    CheckNamespaceName(descriptor.name);
    const std::scoped_lock lock(mutex_);
    if (!namespaces_.try_emplace(descriptor.name, descriptor).second) {
      Fail(ErrorCode::kServer, "the namespace " + descriptor.name + " exists already");
    }
  }

  void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Namespace(descriptor.name) = descriptor;
  }

  void DeleteNamespace(const std::string& name, Deadline) override {
    const std::scoped_lock lock(mutex_);
    Namespace(name);
    if (name == "default" || name == "hbase") {
      Fail(ErrorCode::kServer, "the namespace " + name + " is reserved, and can't be removed");
    }
    const auto inside = [&](const auto& table) { return NamespaceOf(table.first) == name; };
    if (std::ranges::any_of(tables_, inside)) {
      Fail(ErrorCode::kServer, "the namespace " + name + " still has tables");
    }
    namespaces_.erase(name);
  }

  std::string ClusterId(Deadline) override { return id_; }

 private:
  template <typename Request>
  void WriteAll(const std::string& table, const std::vector<Request>& requests) {
    const std::scoped_lock lock(mutex_);
    MemoryWrite write(Enabled(table));
    for (const Request& request : requests) write.Add(request);
    write.Commit();
  }

  template <typename Request>
  Row Modify(const std::string& table, const Request& request) {
    const std::scoped_lock lock(mutex_);
    MemoryWrite write(Enabled(table));
    Row cells = write.Add(request);
    write.Commit();
    return cells;
  }

  template <typename Edit>
  void EditFamilies(const std::string& name, const Edit& edit) {
    const std::scoped_lock lock(mutex_);
    MemoryTable& table = Existing(name);
    wire::TableDescriptor descriptor = table.descriptor();
    edit(table, descriptor.families);
    table.SetDescriptor(descriptor);
  }

  MemoryTable& Existing(const std::string& name) {
    const auto found = tables_.find(name);
    if (found == tables_.end()) Fail(ErrorCode::kTableNotFound, "there is no table " + name);
    return found->second;
  }

  MemoryTable& Enabled(const std::string& name) {
    MemoryTable& table = Existing(name);
    if (!table.enabled) Fail(ErrorCode::kTableDisabled, "the table " + name + " is disabled");
    return table;
  }

  MemoryTable& Disabled(const std::string& name) {
    MemoryTable& table = Existing(name);
    if (table.enabled) Fail(ErrorCode::kServer, "the table " + name + " is not disabled");
    return table;
  }

  wire::NamespaceDescriptor& Namespace(const std::string& name) {
    const auto found = namespaces_.find(name);
    if (found == namespaces_.end()) {
      Fail(ErrorCode::kNamespaceNotFound, "there is no namespace " + name);
    }
    return found->second;
  }

  static std::string NextId() {
    static std::atomic<int> made = 0;
    return "mem-" + std::to_string(++made);
  }

  const std::string id_ = NextId();
  std::mutex mutex_;
  std::map<std::string, MemoryTable> tables_;
  std::map<std::string, wire::NamespaceDescriptor> namespaces_;
};

}  // namespace

std::shared_ptr<Backend> OpenMemoryBackend(const std::string& name) {
  if (name.empty()) return std::make_shared<MemoryBackend>();
  static std::mutex mutex;
  static std::map<std::string, std::shared_ptr<Backend>> named;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<Backend>& backend = named[name];
  if (!backend) backend = std::make_shared<MemoryBackend>();
  return backend;
}

}  // namespace hbase_client::internal
