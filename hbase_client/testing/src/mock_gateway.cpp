#include <hbase_client/testing/mock_gateway.h>

#include <utility>

#include "api/access.h"
#include "base/errors.h"
#include "memory/memory_gateway.h"

namespace hbase_client::testing {

std::shared_ptr<MockGateway> MockGateway::Create(std::shared_ptr<Gateway> backing) {
  return std::make_shared<::testing::NiceMock<MockGateway>>(std::move(backing));
}

MockGateway::MockGateway(std::shared_ptr<Gateway> backing)
    : backing_(backing ? std::move(backing) : internal::OpenMemoryGateway("")) {
  const auto backed = [this](auto method) { return ::testing::Invoke(backing_.get(), method); };
  ON_CALL(*this, Get).WillByDefault(backed(&Gateway::Get));
  ON_CALL(*this, Exists).WillByDefault(backed(&Gateway::Exists));
  ON_CALL(*this, ReadPage).WillByDefault(backed(&Gateway::ReadPage));
  ON_CALL(*this, Put).WillByDefault(backed(&Gateway::Put));
  ON_CALL(*this, Delete).WillByDefault(backed(&Gateway::Delete));
  ON_CALL(*this, Mutate).WillByDefault(backed(&Gateway::Mutate));
  ON_CALL(*this, Increment).WillByDefault(backed(&Gateway::Increment));
  ON_CALL(*this, Append).WillByDefault(backed(&Gateway::Append));
  ON_CALL(*this, ListTables).WillByDefault(backed(&Gateway::ListTables));
  ON_CALL(*this, Describe).WillByDefault(backed(&Gateway::Describe));
  ON_CALL(*this, IsEnabled).WillByDefault(backed(&Gateway::IsEnabled));
  ON_CALL(*this, Regions).WillByDefault(backed(&Gateway::Regions));
  ON_CALL(*this, CreateTable).WillByDefault(backed(&Gateway::CreateTable));
  ON_CALL(*this, ModifyTable).WillByDefault(backed(&Gateway::ModifyTable));
  ON_CALL(*this, AddFamily).WillByDefault(backed(&Gateway::AddFamily));
  ON_CALL(*this, ModifyFamily).WillByDefault(backed(&Gateway::ModifyFamily));
  ON_CALL(*this, DeleteFamily).WillByDefault(backed(&Gateway::DeleteFamily));
  ON_CALL(*this, EnableTable).WillByDefault(backed(&Gateway::EnableTable));
  ON_CALL(*this, DisableTable).WillByDefault(backed(&Gateway::DisableTable));
  ON_CALL(*this, TruncateTable).WillByDefault(backed(&Gateway::TruncateTable));
  ON_CALL(*this, DeleteTable).WillByDefault(backed(&Gateway::DeleteTable));
  ON_CALL(*this, ListNamespaces).WillByDefault(backed(&Gateway::ListNamespaces));
  ON_CALL(*this, CreateNamespace).WillByDefault(backed(&Gateway::CreateNamespace));
  ON_CALL(*this, ModifyNamespace).WillByDefault(backed(&Gateway::ModifyNamespace));
  ON_CALL(*this, DeleteNamespace).WillByDefault(backed(&Gateway::DeleteNamespace));
  ON_CALL(*this, ClusterId).WillByDefault(backed(&Gateway::ClusterId));
}

MockGateway::~MockGateway() = default;

Client Connect(std::shared_ptr<Gateway> gateway, const Settings& settings, Logger logger) {
  return internal::Access::MakeClient(std::move(gateway), settings, std::move(logger));
}

void ThrowError(ErrorCode code, std::string reason) { internal::Fail(code, std::move(reason)); }

}  // namespace hbase_client::testing
