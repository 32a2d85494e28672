#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hbase_client/client.h>
#include "backend/backend.h"
#include "base/settings.h"

namespace hbase_client::testing {

using internal::Backend;
using internal::Capabilities;
using internal::Check;
using internal::Deadline;
using internal::Page;
using internal::PageRequest;
using internal::Rows;
using internal::Settings;
using internal::WriteContext;

/// HBase as a Client sees it, in stored keys. Every call goes to a working in-memory HBase unless a
/// test says otherwise, so a test states only the fault or the call that it cares about:
///
///     auto gateway = MockGateway::Create();
///     Table table = Connect(gateway).CreateTable("t", {.families = {"d"}});
///     EXPECT_CALL(*gateway, Put).WillOnce(FailWith(ErrorCode::kOutcomeUnknown));
///
/// Scans and writers call it from their own threads.
class MockGateway : public Backend {
 public:
  /// A mock that is silent about calls for which a test set no expectation. `backing` answers them;
  /// if it is null, a fresh in-memory HBase does.
  static std::shared_ptr<MockGateway> Create(std::shared_ptr<Backend> backing = nullptr);

  explicit MockGateway(std::shared_ptr<Backend> backing = nullptr);
  ~MockGateway() override;

  /// The default back end. An action can call it, say to apply a write and then lose the reply.
  Backend& backing() const { return *backing_; }

  MOCK_METHOD(Capabilities, capabilities, (), (const, override));

  MOCK_METHOD(Rows, Get,
              (const std::string& table, const std::vector<wire::Get>& gets, Deadline deadline),
              (override));
  MOCK_METHOD(std::vector<bool>, Exists,
              (const std::string& table, const std::vector<wire::Get>& gets, Deadline deadline),
              (override));
  MOCK_METHOD(Page, ReadPage,
              (const std::string& table, const PageRequest& request, Deadline deadline),
              (override));
  MOCK_METHOD(void, Put,
              (const std::string& table, const std::vector<wire::Put>& puts,
               const WriteContext& context),
              (override));
  MOCK_METHOD(void, Delete,
              (const std::string& table, const std::vector<wire::Delete>& deletes,
               const WriteContext& context),
              (override));
  MOCK_METHOD(bool, Mutate,
              (const std::string& table, const wire::RowMutations& mutations,
               const std::optional<Check>& check, const WriteContext& context),
              (override));
  MOCK_METHOD(Row, Increment,
              (const std::string& table, const wire::Increment& increment,
               const WriteContext& context),
              (override));
  MOCK_METHOD(Row, Append,
              (const std::string& table, const wire::Append& append, const WriteContext& context),
              (override));
  MOCK_METHOD(std::vector<std::string>, ListTables, (Deadline deadline), (override));
  MOCK_METHOD(wire::TableDescriptor, Describe, (const std::string& table, Deadline deadline),
              (override));
  MOCK_METHOD(bool, IsEnabled, (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(std::vector<wire::RegionLocation>, Regions,
              (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(void, CreateTable,
              (const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
               Deadline deadline),
              (override));
  MOCK_METHOD(void, ModifyTable, (const wire::TableDescriptor& descriptor, Deadline deadline),
              (override));
  MOCK_METHOD(void, AddFamily,
              (const std::string& table, const wire::FamilyDescriptor& family, Deadline deadline),
              (override));
  MOCK_METHOD(void, ModifyFamily,
              (const std::string& table, const wire::FamilyDescriptor& family, Deadline deadline),
              (override));
  MOCK_METHOD(void, DeleteFamily,
              (const std::string& table, const std::string& family, Deadline deadline), (override));
  MOCK_METHOD(void, EnableTable, (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(void, DisableTable, (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(void, TruncateTable, (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(void, DeleteTable, (const std::string& table, Deadline deadline), (override));
  MOCK_METHOD(std::vector<wire::NamespaceDescriptor>, ListNamespaces, (Deadline deadline),
              (override));
  MOCK_METHOD(void, CreateNamespace,
              (const wire::NamespaceDescriptor& descriptor, Deadline deadline), (override));
  MOCK_METHOD(void, ModifyNamespace,
              (const wire::NamespaceDescriptor& descriptor, Deadline deadline), (override));
  MOCK_METHOD(void, DeleteNamespace, (const std::string& name, Deadline deadline), (override));
  MOCK_METHOD(std::string, ClusterId, (Deadline deadline), (override));

 private:
  std::shared_ptr<Backend> backing_;
};

/// A client whose calls all go to `gateway`. The mock replaces the retry and failover layer too, so
/// an injected error reaches the caller as if every retry had failed.
Client Connect(std::shared_ptr<Backend> gateway, const Settings& settings = {}, Logger logger = {});

/// Throws the subclass of Error that goes with `code`.
[[noreturn]] void ThrowError(ErrorCode code, std::string reason);

/// An action that makes any call of a MockGateway fail, with nothing applied.
ACTION_P(FailWith, code) { ThrowError(code, "injected by a test"); }

}  // namespace hbase_client::testing
