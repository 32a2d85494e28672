#include <hbase_client/testing/mock_gateway.h>

#include <utility>

#include "api/access.h"
#include "backends/open.h"
#include "base/errors.h"

namespace hbase_client::testing {

std::shared_ptr<MockGateway> MockGateway::Create(std::shared_ptr<Backend> backing) {
  return std::make_shared<::testing::NiceMock<MockGateway>>(std::move(backing));
}

MockGateway::MockGateway(std::shared_ptr<Backend> backing)
    : backing_(backing ? std::move(backing) : internal::OpenBackend({.memory = ""})) {
  const auto backed = [this](auto method) { return ::testing::Invoke(backing_.get(), method); };
  ON_CALL(*this, capabilities).WillByDefault(backed(&Backend::capabilities));
  ON_CALL(*this, Get).WillByDefault(backed(&Backend::Get));
  ON_CALL(*this, Exists).WillByDefault(backed(&Backend::Exists));
  ON_CALL(*this, ReadPage).WillByDefault(backed(&Backend::ReadPage));
  ON_CALL(*this, Put).WillByDefault(backed(&Backend::Put));
  ON_CALL(*this, Delete).WillByDefault(backed(&Backend::Delete));
  ON_CALL(*this, Mutate).WillByDefault(backed(&Backend::Mutate));
  ON_CALL(*this, Increment).WillByDefault(backed(&Backend::Increment));
  ON_CALL(*this, Append).WillByDefault(backed(&Backend::Append));
  ON_CALL(*this, ListTables).WillByDefault(backed(&Backend::ListTables));
  ON_CALL(*this, Describe).WillByDefault(backed(&Backend::Describe));
  ON_CALL(*this, IsEnabled).WillByDefault(backed(&Backend::IsEnabled));
  ON_CALL(*this, Regions).WillByDefault(backed(&Backend::Regions));
  ON_CALL(*this, CreateTable).WillByDefault(backed(&Backend::CreateTable));
  ON_CALL(*this, ModifyTable).WillByDefault(backed(&Backend::ModifyTable));
  ON_CALL(*this, AddFamily).WillByDefault(backed(&Backend::AddFamily));
  ON_CALL(*this, ModifyFamily).WillByDefault(backed(&Backend::ModifyFamily));
  ON_CALL(*this, DeleteFamily).WillByDefault(backed(&Backend::DeleteFamily));
  ON_CALL(*this, EnableTable).WillByDefault(backed(&Backend::EnableTable));
  ON_CALL(*this, DisableTable).WillByDefault(backed(&Backend::DisableTable));
  ON_CALL(*this, TruncateTable).WillByDefault(backed(&Backend::TruncateTable));
  ON_CALL(*this, DeleteTable).WillByDefault(backed(&Backend::DeleteTable));
  ON_CALL(*this, ListNamespaces).WillByDefault(backed(&Backend::ListNamespaces));
  ON_CALL(*this, CreateNamespace).WillByDefault(backed(&Backend::CreateNamespace));
  ON_CALL(*this, ModifyNamespace).WillByDefault(backed(&Backend::ModifyNamespace));
  ON_CALL(*this, DeleteNamespace).WillByDefault(backed(&Backend::DeleteNamespace));
  ON_CALL(*this, ClusterId).WillByDefault(backed(&Backend::ClusterId));
}

MockGateway::~MockGateway() = default;

Client Connect(std::shared_ptr<Backend> gateway, const Settings& settings, Logger logger) {
  return internal::Access::MakeClient(std::move(gateway), settings, std::move(logger));
}

void ThrowError(ErrorCode code, std::string reason) { internal::Fail(code, std::move(reason)); }

}  // namespace hbase_client::testing
