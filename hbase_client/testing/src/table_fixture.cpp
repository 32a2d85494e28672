#include <hbase_client/testing/table_fixture.h>

#include <cstdlib>
#include <random>
#include <thread>

namespace hbase_client::testing {

std::string TestUrl() {
  const char* url = std::getenv("HBSALT_URL");
  return url ? url : "localhost:9090";
}

TableFixture::TableFixture(std::string_view url) : client_(Client::Connect(url)) {}

TableFixture::~TableFixture() {
  const auto drop = [this](const std::string& name) {
    try {
      client_.DropTable(name);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kTableNotFound) ADD_FAILURE() << error.what();
    }
  };
  // Each drop takes seconds, mostly spent waiting, so the drops run in parallel.
  std::vector<std::jthread> drops;
  drops.reserve(names_.size());
  for (const std::string& name : names_) drops.emplace_back(drop, name);
}

Table TableFixture::NewTable(const TableOptions& options) {
  return client_.CreateTable(NewTableName(), options);
}

std::string TableFixture::NewTableName() {
  std::random_device random;
  return names_.emplace_back("test_" + std::to_string(random()) + "_" + std::to_string(random()));
}

}  // namespace hbase_client::testing
