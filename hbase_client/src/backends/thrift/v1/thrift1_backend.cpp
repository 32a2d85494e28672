#include <algorithm>
#include <charconv>

#include <hbase_client/wire/Thrift1.h>
#include "backends/thrift/batches.h"
#include "backends/thrift/channel.h"
#include "backends/thrift/dialer.h"
#include "backends/thrift/v1/lower.h"
#include "backends/thrift/v1/reader.h"
#include "backends/thrift/v1/rows.h"
#include "base/big_endian.h"
#include "base/names.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal {
namespace {

using thrift1::Refuse;

/// A replica's name ends in ",ID_REPLICA.HASH.", with the replica in hex.
std::int32_t ReplicaOf(std::string_view region_name) {
  const std::size_t mark = region_name.find('_', region_name.rfind(','));
  std::int32_t replica = 0;
  if (mark != std::string_view::npos) {
    std::from_chars(region_name.begin() + mark + 1, region_name.end(), replica, 16);
  }
  return replica;
}

wire::RegionLocation LiftRegion(const std::string& table, const wire1::Region& region) {
  wire::RegionLocation location;
  location.server.host = region.host;
  location.server.__set_port(region.port);
  location.region.id = region.id;
  location.region.table = table;
  location.region.__set_start(region.start);
  location.region.__set_stop(region.stop);
  location.region.__set_replica(ReplicaOf(region.name));
  return location;
}

template <typename Write>
Row ResultOf(const Write& write, const Row& row) {
  return write.__isset.return_results && !write.return_results ? Row() : row;
}

class Thrift1Backend final : public Backend {
 public:
  explicit Thrift1Backend(Channel& channel) : channel_(channel), client_(channel.protocol()) {}

  Capabilities capabilities() const override { return CapabilitiesOf(Api::kThrift1); }

  Rows Get(const std::string& table, const std::vector<wire::Get>& gets,
           Deadline deadline) override {
    return thrift1::Reader(channel_, client_, sticky_, table, deadline).Get(gets);
  }

  std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                           Deadline deadline) override {
    std::vector<bool> found;
    for (const Row& row : Get(table, gets, deadline)) found.push_back(!row.key().empty());
    return found;
  }

  Page ReadPage(const std::string& table, const PageRequest& request, Deadline deadline) override {
    return thrift1::Reader(channel_, client_, sticky_, table, deadline).ReadPage(request);
  }

  void Put(const std::string& table, const std::vector<wire::Put>& puts,
           const WriteContext& context) override {
    WriteAll(table, thrift1::LowerWrites(puts), context);
  }

  void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
              const WriteContext& context) override {
    WriteAll(table, thrift1::LowerWrites(deletes), context);
  }

  bool Mutate(const std::string& table, const wire::RowMutations& mutations,
              const std::optional<Check>& check, const WriteContext& context) override {
    const thrift1::WriteCall call = thrift1::LowerWrite(mutations, check);
    if (!check) {
      Write(table, call, context);
      return true;
    }
    return channel_.Call(WriteTo(table), context, [&] {
      return client_.checkAndPut(table, mutations.row,
                                 thrift1::JoinColumn(check->family, check->qualifier), check->value,
                                 call.rows.front().mutations.front(), call.attributes);
    });
  }

  Row Increment(const std::string& table, const wire::Increment& increment,
                const WriteContext& context) override {
    const wire1::Increment lowered = thrift1::LowerIncrement(increment);
    wire1::Cell sum;
    sum.timestamp = kLatest;
    sum.value = ToBigEndian(channel_.Call(WriteTo(table), context, [&] {
      return client_.atomicIncrement(table, lowered.row, lowered.column, lowered.amount);
    }));
    return ResultOf(increment, thrift1::NameCells(lowered.row, {lowered.column}, {sum}));
  }

  Row Append(const std::string& table, const wire::Append& append,
             const WriteContext& context) override {
    wire1::Append lowered = thrift1::LowerAppend(append);
    lowered.table = table;
    return channel_.Call(WriteTo(table), context, [&] {
      std::vector<wire1::Cell> cells;
      client_.append(cells, lowered);
      return ResultOf(append, thrift1::NameCells(lowered.row, lowered.columns, cells));
    });
  }

  std::vector<std::string> ListTables(Deadline deadline) override {
    std::vector<std::string> names;
    channel_.Call({}, deadline, [&] { client_.getTableNames(names); });
    return names;
  }

  wire::TableDescriptor Describe(const std::string& table, Deadline deadline) override {
    std::map<std::string, wire1::FamilyDescriptor> families;
    channel_.Call({table}, deadline, [&] { client_.getColumnDescriptors(families, table); });
    wire::TableDescriptor descriptor;
    descriptor.name = ToWireName(table);
    descriptor.__isset.families = true;
    for (const auto& [name, family] : families) {
      descriptor.families.push_back(thrift1::LiftFamily(family));
    }
    std::ranges::sort(descriptor.families, {}, &wire::FamilyDescriptor::name);
    return descriptor;
  }

  bool IsEnabled(const std::string& table, Deadline deadline) override {
    return channel_.Call({table}, deadline, [&] { return client_.isTableEnabled(table); });
  }

  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline deadline) override {
    std::vector<wire1::Region> regions;
    channel_.Call({table}, deadline, [&] { client_.getTableRegions(regions, table); });
    std::vector<wire::RegionLocation> locations(regions.size());
    std::ranges::transform(regions, locations.begin(),
                           [&](const wire1::Region& region) { return LiftRegion(table, region); });
    return locations;
  }

  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline deadline) override {
    const auto families = thrift1::LowerTable(descriptor, splits);
    channel_.Call(SchemaChangeOf({}), deadline,
                  [&] { client_.createTable(FromWireName(descriptor.name), families); });
  }

  void EnableTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline, [&] { client_.enableTable(table); });
  }

  void DisableTable(const std::string& table, Deadline deadline) override {
    channel_.Call(SchemaChangeOf(table), deadline, [&] { client_.disableTable(table); });
  }

  void DeleteTable(const std::string& table, Deadline deadline) override {
    // For a missing table this fails as every other call does, which deleteTable does not.
    IsEnabled(table, deadline);
    channel_.Call(SchemaChangeOf(table), deadline, [&] { client_.deleteTable(table); });
  }

  bool Compact(const std::string& table, Deadline deadline) override {
    channel_.Call({table}, deadline, [&] { client_.compact(table); });
    return true;
  }

  std::string ClusterId(Deadline deadline) override {
    std::string id;
    channel_.Call({}, deadline, [&] { client_.getClusterId(id); });
    return id;
  }

  void ModifyTable(const wire::TableDescriptor&, Deadline) override { Refuse(kAlterations); }
  void AddFamily(const std::string&, const wire::FamilyDescriptor&, Deadline) override {
    Refuse(kAlterations);
  }
  void ModifyFamily(const std::string&, const wire::FamilyDescriptor&, Deadline) override {
    Refuse(kAlterations);
  }
  void DeleteFamily(const std::string&, const std::string&, Deadline) override {
    Refuse(kAlterations);
  }
  void TruncateTable(const std::string&, Deadline) override { Refuse("a truncation"); }
  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline) override { Refuse(kNamespaces); }
  void CreateNamespace(const wire::NamespaceDescriptor&, Deadline) override { Refuse(kNamespaces); }
  void ModifyNamespace(const wire::NamespaceDescriptor&, Deadline) override { Refuse(kNamespaces); }
  void DeleteNamespace(const std::string&, Deadline) override { Refuse(kNamespaces); }

 private:
  static constexpr std::string_view kAlterations = "a change to a table's descriptor";
  static constexpr std::string_view kNamespaces = "calls on namespaces";

  void WriteAll(const std::string& table, const std::vector<thrift1::WriteCall>& calls,
                const WriteContext& context) {
    for (std::size_t number = 0; number < calls.size(); ++number) {
      WritePart(number, context, [&] { Write(table, calls[number], context); });
    }
  }

  void Write(const std::string& table, const thrift1::WriteCall& call, Deadline deadline) {
    const wire1::RowMutations& first = call.rows.front();
    channel_.Call(WriteTo(table, call.rows.size()), deadline, [&] {
      if (call.rows.size() > 1) {
        client_.mutateRowsTs(table, call.rows, call.timestamp, call.attributes);
      } else if (first.mutations.empty()) {
        client_.deleteAllRowTs(table, first.row, call.timestamp, call.attributes);
      } else {
        client_.mutateRowTs(table, first.row, first.mutations, call.timestamp, call.attributes);
      }
    });
  }

  Channel& channel_;
  wire1::Thrift1Client client_;
  /// The Reader's record that this connection's requests all reach one gateway.
  bool sticky_ = false;
};

}  // namespace

std::unique_ptr<Backend> NewThrift1Backend(Channel& channel) {
  return std::make_unique<Thrift1Backend>(channel);
}

}  // namespace hbase_client::internal
