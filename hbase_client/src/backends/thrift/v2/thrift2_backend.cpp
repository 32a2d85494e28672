#include <algorithm>
#include <span>

#include <hbase_client/wire/Thrift2.h>
#include "backend/family_settings.h"
#include "backends/thrift/batches.h"
#include "backends/thrift/channel.h"
#include "backends/thrift/dialer.h"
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

/// An empty attribute means none to HBase, and is the one value that Channel::ProtectBinaryValues
/// can't get through a framed gateway.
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
  using Stub = wire::Thrift2Client;

 public:
  explicit Thrift2Backend(Channel& channel) : channel_(channel), client_(channel.protocol()) {}

  Capabilities capabilities() const override { return CapabilitiesOf(Api::kThrift2); }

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
      channel_.ProtectBinaryValues("a scan's family_time_ranges", deadline);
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
    const auto found = Ask({}, deadline, &Stub::getTableNamesByPattern, ".*", false);
    std::vector<std::string> names(found.size());
    std::ranges::transform(found, names.begin(), FromWireName);
    return names;
  }

  wire::TableDescriptor Describe(const std::string& table, Deadline deadline) override {
    auto descriptor = Ask(table, deadline, &Stub::getTableDescriptor, ToWireName(table));
    std::ranges::for_each(descriptor.families, UnsetMisreportedFields);
    return descriptor;
  }

  bool IsEnabled(const std::string& table, Deadline deadline) override {
    return channel_.Call({table}, deadline,
                         [&] { return client_.isTableEnabled(ToWireName(table)); });
  }

  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline deadline) override {
    return Ask(table, deadline, &Stub::getAllRegionLocations, table);
  }

  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline deadline) override {
    const wire::TableDescriptor sent = WithoutEmptyAttributes(descriptor);
    if (!splits.empty() || HasAttributes(sent)) {
      channel_.ProtectBinaryValues(splits.empty() ? "the table's attributes" : "the split keys",
                                   deadline);
    }
    Change({}, deadline, &Stub::createTable, sent, splits);
  }

  void ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) override {
    const wire::TableDescriptor sent = WithoutEmptyAttributes(descriptor);
    if (HasAttributes(sent)) channel_.ProtectBinaryValues("the table's attributes", deadline);
    Change(FromWireName(sent.name), deadline, &Stub::modifyTable, sent);
  }

  void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                 Deadline deadline) override {
    SendFamily(&Stub::addColumnFamily, table, family, deadline);
  }

  void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                    Deadline deadline) override {
    SendFamily(&Stub::modifyColumnFamily, table, family, deadline);
  }

  void DeleteFamily(const std::string& table, const std::string& family,
                    Deadline deadline) override {
    channel_.ProtectBinaryValues("the family's name", deadline);
    Change(table, deadline, &Stub::deleteColumnFamily, ToWireName(table), family);
  }

  void EnableTable(const std::string& table, Deadline deadline) override {
    Change(table, deadline, &Stub::enableTable, ToWireName(table));
  }

  void DisableTable(const std::string& table, Deadline deadline) override {
    Change(table, deadline, &Stub::disableTable, ToWireName(table));
  }

  void TruncateTable(const std::string& table, Deadline deadline) override {
    Change(table, deadline, &Stub::truncateTable, ToWireName(table), /*keep_splits=*/true);
  }

  void DeleteTable(const std::string& table, Deadline deadline) override {
    Change(table, deadline, &Stub::deleteTable, ToWireName(table));
  }

  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) override {
    return Ask({}, deadline, &Stub::listNamespaceDescriptors);
  }

  void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    Change({}, deadline, &Stub::createNamespace, descriptor);
  }

  void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    Change({}, deadline, &Stub::modifyNamespace, descriptor);
  }

  void DeleteNamespace(const std::string& name, Deadline deadline) override {
    Change({}, deadline, &Stub::deleteNamespace, name);
  }

  std::string ClusterId(Deadline deadline) override {
    return Ask({}, deadline, &Stub::getClusterId);
  }

 private:
  /// Makes a call whose stub gives its result in its first parameter.
  template <typename Result, typename... Parameters>
  Result Ask(std::string_view table, Deadline deadline,
             void (Stub::*method)(Result&, Parameters...), const auto&... arguments) {
    Result result;
    channel_.Call({table}, deadline, [&] { (client_.*method)(result, arguments...); });
    return result;
  }

  void Change(std::string_view table, Deadline deadline, auto method, const auto&... arguments) {
    channel_.Call(SchemaChangeOf(table), deadline, [&] { (client_.*method)(arguments...); });
  }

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
    if (!sent.attributes.empty()) channel_.ProtectBinaryValues("the family's attributes", deadline);
    Change(table, deadline, method, ToWireName(table), sent);
  }

  Row ReadOneRow(std::string_view method) {
    PageBuilder page;
    ReadRow(channel_, method, page);
    return std::move(page.Finish().front());
  }

  Channel& channel_;
  Stub client_;
};

}  // namespace

std::unique_ptr<Backend> NewThrift2Backend(Channel& channel) {
  return std::make_unique<Thrift2Backend>(channel);
}

}  // namespace hbase_client::internal
