#include "backends/thrift/v2/thrift2_backend.h"

#include <algorithm>
#include <span>

#include <hbase_client/wire/Thrift2.h>
#include "backend/family_settings.h"
#include "backends/thrift/batches.h"
#include "backends/thrift/channel.h"
#include "backends/thrift/reply.h"
#include "backends/thrift/v2/rows.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

template <typename Read>
bool HasFilter(const Read& read) {
  return read.__isset.filter || read.__isset.filter_bytes;
}

CallInfo ReadOf(const std::string& table, std::span<const wire::Get> gets) {
  return {.table = table,
          .mutations = gets.size(),
          .filtered = std::ranges::any_of(gets, HasFilter<wire::Get>)};
}

/// An empty attribute means none to HBase, and is the one value that Channel::SendExactly can't
/// get through a framed gateway.
template <typename Descriptor>
Descriptor WithoutEmptyAttributes(Descriptor descriptor) {
  std::erase_if(descriptor.attributes,
                [](const auto& attribute) { return attribute.second.empty(); });
  if constexpr (requires { descriptor.families; }) {
    for (auto& family : descriptor.families) family = WithoutEmptyAttributes(std::move(family));
  }
  return descriptor;
}

bool HasAttributes(const wire::TableDescriptor& descriptor) {
  return !descriptor.attributes.empty() ||
         std::ranges::any_of(descriptor.families,
                             [](const auto& family) { return !family.attributes.empty(); });
}

class Thrift2Backend final : public Backend {
 public:
  explicit Thrift2Backend(Channel& channel) : channel_(channel), client_(channel.protocol()) {}

  Rows Get(const std::string& table, const std::vector<wire::Get>& gets,
           Deadline deadline) override {
    PageBuilder page;
    page.Reserve(gets.size());
    InBatches(gets, [&](std::span<const wire::Get> batch) {
      channel_.Call(ReadOf(table, batch), deadline, [&] {
        if (batch.size() == 1) {
          client_.send_get(table, batch.front());
          ReadRow(channel_, "get", page);
        } else {
          SendBatch("getMultiple", table, batch);
          ReadRows(channel_, "getMultiple", batch.size(), page);
        }
      });
    });
    return page.Finish();
  }

  std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                           Deadline deadline) override {
    std::vector<bool> all;
    InBatches(gets, [&](std::span<const wire::Get> batch) {
      channel_.Call(ReadOf(table, batch), deadline, [&] {
        if (batch.size() == 1) {
          all.push_back(client_.exists(table, batch.front()));
          return;
        }
        SendBatch("existsAll", table, batch);
        std::vector<bool> found;
        client_.recv_existsAll(found);
        if (found.size() != batch.size()) FailAsMalformed();
        all.insert(all.end(), found.begin(), found.end());
      });
    });
    return all;
  }

  Page ReadPage(const std::string& table, const PageRequest& request, Deadline deadline) override {
    if (!request.scan.family_time_ranges.empty()) {
      channel_.SendExactly("a scan's family_time_ranges", deadline);
    }
    return channel_.Call({.table = table, .filtered = HasFilter(request.scan)}, deadline, [&] {
      client_.send_getScannerResults(table, request.scan, request.rows);
      return ReadScannedRows(channel_, request);
    });
  }

  void Put(const std::string& table, const std::vector<wire::Put>& puts,
           const WriteContext& context) override {
    WriteInBatches(puts, context, [&](std::span<const wire::Put> batch) {
      channel_.Call(WriteTo(table, batch.size()), context, [&] {
        if (batch.size() == 1) {
          client_.put(table, batch.front());
          return;
        }
        SendBatch("putMultiple", table, batch);
        client_.recv_putMultiple();
      });
    });
  }

  void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
              const WriteContext& context) override {
    WriteInBatches(deletes, context, [&](std::span<const wire::Delete> batch) {
      channel_.Call(WriteTo(table, batch.size()), context, [&] {
        if (batch.size() == 1) {
          client_.deleteSingle(table, batch.front());
          return;
        }
        SendBatch("deleteMultiple", table, batch);
        std::vector<wire::Delete> always_empty;
        client_.recv_deleteMultiple(always_empty);
      });
    });
  }

  bool Mutate(const std::string& table, const wire::RowMutations& mutations,
              const std::optional<Check>& check, const WriteContext& context) override {
    return channel_.Call(WriteTo(table), context, [&] {
      if (check) {
        return client_.checkAndMutate(table, mutations.row, check->family, check->qualifier,
                                      check->op, check->value, mutations);
      }
      client_.mutateRow(table, mutations);
      return true;
    });
  }

  Row Increment(const std::string& table, const wire::Increment& increment,
                const WriteContext& context) override {
    return channel_.Call(WriteTo(table), context, [&] {
      client_.send_increment(table, increment);
      return ReadOneRow("increment");
    });
  }

  Row Append(const std::string& table, const wire::Append& append,
             const WriteContext& context) override {
    return channel_.Call(WriteTo(table), context, [&] {
      client_.send_append(table, append);
      return ReadOneRow("append");
    });
  }

  std::vector<std::string> ListTables(Deadline deadline) override {
    std::vector<wire::TableName> found;
    channel_.Call({}, deadline, [&] { client_.getTableNamesByPattern(found, ".*", false); });
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), FromWireName);
    return names;
  }

  wire::TableDescriptor Describe(const std::string& table, Deadline deadline) override {
    wire::TableDescriptor descriptor;
    channel_.Call({table}, deadline,
                  [&] { client_.getTableDescriptor(descriptor, ToWireName(table)); });
    std::ranges::for_each(descriptor.families, UnsetMisreportedFields);
    return descriptor;
  }

  bool IsEnabled(const std::string& table, Deadline deadline) override {
    return channel_.Call({table}, deadline,
                         [&] { return client_.isTableEnabled(ToWireName(table)); });
  }

  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline deadline) override {
    std::vector<wire::RegionLocation> regions;
    channel_.Call({table}, deadline, [&] { client_.getAllRegionLocations(regions, table); });
    return regions;
  }

  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline deadline) override {
    const wire::TableDescriptor sent = WithoutEmptyAttributes(descriptor);
    if (!splits.empty() || HasAttributes(sent)) {
      channel_.SendExactly(splits.empty() ? "the table's attributes" : "the split keys", deadline);
    }
    channel_.Call(SchemaChangeOf({}), deadline, [&] { client_.createTable(sent, splits); });
  }

  void ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) override {
    const wire::TableDescriptor sent = WithoutEmptyAttributes(descriptor);
    if (HasAttributes(sent)) channel_.SendExactly("the table's attributes", deadline);
    channel_.Call(SchemaChangeOf(FromWireName(sent.name)), deadline,
                  [&] { client_.modifyTable(sent); });
  }

  void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                 Deadline deadline) override {
    SendFamily(&wire::Thrift2Client::addColumnFamily, table, family, deadline);
  }

  void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                    Deadline deadline) override {
    SendFamily(&wire::Thrift2Client::modifyColumnFamily, table, family, deadline);
  }

  void DeleteFamily(const std::string& table, const std::string& family,
                    Deadline deadline) override {
    channel_.SendExactly("the family's name", deadline);
    channel_.Call(SchemaChangeOf(table), deadline,
                  [&] { client_.deleteColumnFamily(ToWireName(table), family); });
  }

  void EnableTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline, [&] { client_.enableTable(ToWireName(table)); });
  }

  void DisableTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline,
                  [&] { client_.disableTable(ToWireName(table)); });
  }

  void TruncateTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline,
                  [&] { client_.truncateTable(ToWireName(table), /*keep_splits=*/true); });
  }

  void DeleteTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline, [&] { client_.deleteTable(ToWireName(table)); });
  }

  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) override {
    std::vector<wire::NamespaceDescriptor> namespaces;
    channel_.Call({}, deadline, [&] { client_.listNamespaceDescriptors(namespaces); });
    return namespaces;
  }

  void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    channel_.Call(SchemaChangeOf({}), deadline, [&] { client_.createNamespace(descriptor); });
  }

  void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    channel_.Call(SchemaChangeOf({}), deadline, [&] { client_.modifyNamespace(descriptor); });
  }

  void DeleteNamespace(const std::string& name, Deadline deadline) override {
    channel_.Call(SchemaChangeOf({}), deadline, [&] { client_.deleteNamespace(name); });
  }

  std::string ClusterId(Deadline deadline) override {
    std::string id;
    channel_.Call({}, deadline, [&] { client_.getClusterId(id); });
    return id;
  }

 private:
  /// The generated client takes only whole vectors, and a part of one would have to be copied.
  template <typename Item>
  void SendBatch(const std::string& method, const std::string& table, std::span<const Item> batch) {
    channel_.Send(method, [&](TProtocol& out) {
      out.writeFieldBegin("table", TType::T_STRING, 1);
      out.writeBinary(table);
      out.writeFieldBegin("batch", TType::T_LIST, 2);
      out.writeListBegin(TType::T_STRUCT, static_cast<std::uint32_t>(batch.size()));
      for (const Item& item : batch) item.write(&out);
    });
  }

  template <typename Method>
  void SendFamily(Method method, const std::string& table, const wire::FamilyDescriptor& family,
                  Deadline deadline) {
    const wire::FamilyDescriptor sent = WithoutEmptyAttributes(family);
    if (!sent.attributes.empty()) channel_.SendExactly("the family's attributes", deadline);
    channel_.Call(SchemaChangeOf(table), deadline,
                  [&] { (client_.*method)(ToWireName(table), sent); });
  }

  Row ReadOneRow(std::string_view method) {
    PageBuilder page;
    ReadRow(channel_, method, page);
    return std::move(page.Finish().front());
  }

  Channel& channel_;
  wire::Thrift2Client client_;
};

}  // namespace

std::unique_ptr<Backend> NewThrift2Backend(Channel& channel) {
  return std::make_unique<Thrift2Backend>(channel);
}

}  // namespace hbase_client::internal
