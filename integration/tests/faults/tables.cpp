#include "integration/tests/faults/tables.h"

#include <chrono>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

#include <gtest/gtest.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

#include <hbase_client/wire/Thrift2.h>
#include "integration/support/cluster.h"
#include "integration/support/launcher.h"

namespace hbase_client::test {
namespace {

constexpr std::chrono::seconds kLease{1};

}  // namespace

std::string Key(std::string_view prefix, int number) {
  return std::string(prefix) + "#" + std::to_string(10'000'000 + number);
}

keycodec::Codec ThreeZones() {
  return keycodec::Codec::Directory(3).WithMap(
      keycodec::DirectoryMap(3, {{"ZA#", 1}, {"ZB#", 2}, {"", 3}}));
}

ScratchTable::ScratchTable(std::string_view stem) : name_(UniqueName(stem)) {}

ScratchTable::~ScratchTable() { EXPECT_NO_THROW(Drop()); }

Table ScratchTable::Create(const keycodec::Codec& codec) const {
  return Client::Connect(Thrift2Url())
      .CreateTable(name_, {.families = {"d"}, .codec = codec, .lease = kLease});
}

Table ScratchTable::Open() const { return Client::Connect(Thrift2Url()).OpenTable(name_); }

void ScratchTable::Drop() const { Client::Connect(Thrift2Url()).DropTable(name_); }

std::set<std::string> ScratchTable::StoredValues() const {
  namespace thrift = apache::thrift;
  const auto transport = std::make_shared<thrift::transport::TBufferedTransport>(
      std::make_shared<thrift::transport::TSocket>("127.0.0.1", GatewayPort()));
  transport->open();
  wire::Thrift2Client client(std::make_shared<thrift::protocol::TBinaryProtocol>(transport));
  wire::Scan scan;
  scan.columns.emplace_back().family = "d";
  scan.__isset.columns = true;

  constexpr std::int32_t kPageRows = 1000;
  const std::int32_t scanner = client.openScanner(name_, scan);
  std::set<std::string> values;
  std::vector<wire::Result> rows;
  do {
    client.getScannerRows(rows, scanner, kPageRows);
    for (const wire::Result& row : rows) {
      for (const wire::Cell& cell : row.cells) values.insert(cell.value);
    }
  } while (!rows.empty());
  client.closeScanner(scanner);
  return values;
}

Admin::Admin() : process_(Launcher({"admin"})) {}

void Admin::Run(const std::string& command) {
  const std::scoped_lock lock(mutex_);
  process_.Write(command + "\n");
  const std::string answer(process_.ReadLine().value_or("the admin process has ended"));
  if (!answer.starts_with("ok")) throw std::runtime_error(command + ": " + answer);
}

Snapshot::Snapshot(Admin& admin, const ScratchTable& table)
    : admin_(admin), table_(table.name()), name_(UniqueName("snapshot")) {
  admin_.Run("snapshot " + table_ + " " + name_);
}

Snapshot::~Snapshot() { EXPECT_NO_THROW(admin_.Run("delete-snapshot " + name_)); }

void Snapshot::Restore() const {
  Client::Connect(Thrift2Url()).DisableTable(table_);
  std::this_thread::sleep_for(2 * kLease);
  admin_.Run("restore " + name_);
}

}  // namespace hbase_client::test
