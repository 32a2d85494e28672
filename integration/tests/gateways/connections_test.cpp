// Faults that other clients of HBase's gateways are known for.

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include <hbase_client/doctor.h>
#include "integration/support/cluster.h"
#include "integration/support/relay.h"
#include "integration/tests/gateways/support.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;
using enum Relay::Fate;
using keycodec::RowRange;
using ::testing::HasSubstr;

bool Calls(std::string_view request, std::string_view method) {
  return request.substr(0, 32).find(method) != std::string_view::npos;
}

/// For each API, a gateway that drops scanners and idle connections after a second.
class Connections : public ::testing::TestWithParam<const char*> {
 protected:
  static void TearDownTestSuite() { gateways.clear(); }

  static LaunchedServer& Backend() {
    auto& gateway = gateways[GetParam()];
    if (!gateway) {
      gateway =
          StartGateway({"--api", GetParam(), "--set", "hbase.client.scanner.timeout.period=1000",
                        "--set", "hbase.thrift.server.socket.read.timeout=1000"});
    }
    return *gateway;
  }

  static Table Open(const std::string& url) {
    return Client::Connect(url).OpenTable(SharedTable());
  }

  static inline std::map<std::string, std::unique_ptr<LaunchedServer>> gateways;
  const std::string prefix = GetParam() + UniqueName("") + "#";
  const RowRange range = RowRange::Prefix(prefix);
  const Table direct = Direct().OpenTable(SharedTable());
};

TEST_P(Connections, ASlowReaderOutlastsScannerLeasesAndIdleConnections) {
  const std::vector<std::string> keys = Fill(direct, prefix, 40);
  const Table table = Open(Backend().address() + "?scan_memory=1K");
  std::vector<std::string> seen;
  for (const Row& row : table.Scan(range, {.page_rows = 2})) {
    seen.emplace_back(row.key());
    if (seen.size() == 1 || seen.size() == 20) std::this_thread::sleep_for(2100ms);
  }
  EXPECT_EQ(seen, keys);
}

TEST_P(Connections, NoRowIsMissedWhenPagesAreLost) {
  const std::vector<std::string> keys = Fill(direct, prefix, 200);
  std::atomic<int> pages = 0;
  const Relay relay(Backend().port(), [&](std::string_view request) {
    if (!Calls(request, "getScannerResults") && !Calls(request, "scannerGetList")) return kDeliver;
    const int page = ++pages % 8;
    if (page == 2) return kDrop;
    return page == 6 ? kCut : kDeliver;
  });
  const Table table = Open(relay.address());
  EXPECT_EQ(KeysOf(table.Scan(range, {.page_rows = 10})), keys);
  EXPECT_EQ(KeysOf(table.Scan(range, {.reverse = true, .page_rows = 10})),
            std::vector(keys.rbegin(), keys.rend()));
  EXPECT_GT(pages, 40);
}

TEST_P(Connections, AnIncrementWhoseReplyIsLostCountsOnce) {
  const Relay relay(Backend().port(), [](std::string_view request) {
    return Calls(request, "ncrement") ? kDrop : kDeliver;
  });
  EXPECT_TRUE(
      Fails(kOutcomeUnknown, "closed", [&] { Open(relay.address()).Increment(prefix, "d:n"); }));
  EXPECT_EQ(direct.Increment(prefix, "d:n", 0), 1);
}

TEST_P(Connections, APutWhoseReplyIsLostIsResentOnlyWithClientTimestamps) {
  std::atomic<int> puts = 0;
  const Relay relay(Backend().port(), [&](std::string_view request) {
    // Over Thrift1, reading the cluster's clock takes a mutateRow too.
    if (request.find("hbsalt.clock") != std::string_view::npos) return kDeliver;
    const bool put = Calls(request, "put") || Calls(request, "mutateRow");
    return put && ++puts <= 2 ? kDrop : kDeliver;
  });
  EXPECT_TRUE(
      Fails(kOutcomeUnknown, "", [&] { Open(relay.address()).Put(prefix, {{"d:v", "1"}}); }));
  EXPECT_EQ(puts, 1);
  Open(relay.address() + "?timestamps=client").Put(prefix, {{"d:w", "2"}});
  EXPECT_EQ(puts, 3);
  EXPECT_EQ(direct.Get(prefix)->at("d:w"), "2");
}

TEST_P(Connections, ADroppedScanLeavesNoScannerOpen) {
  Fill(direct, prefix, 100);
  std::atomic<int> open = 0;
  std::atomic<int> requests = 0;
  const Relay relay(Backend().port(), [&](std::string_view request) {
    const auto has = [&](const char* name) { return request.find(name) != std::string::npos; };
    if (has("openScanner") || has("scannerOpen")) ++open;
    if (has("closeScanner") || has("scannerClose")) --open;
    ++requests;
    return kDeliver;
  });
  const Table table = Open(relay.address() + "?api=" + GetParam());
  const int before = open;  // A gateway before 2.3 is known by its way of closing a scanner.
  EXPECT_NE(table.Scan(range, {.page_rows = 5}).Next(), nullptr);
  for (int i = 0; i < 600 && open > before; ++i) std::this_thread::sleep_for(50ms);
  EXPECT_LE(open, before);
  EXPECT_GT(requests, 4);
}

TEST_P(Connections, AWritersDeleteNeverHidesItsNextPut) {
  const std::vector<std::string> keys = Fill(direct, prefix, 100);
  Writer writer = Open(Backend().address()).NewWriter();
  for (const std::string& key : keys) {
    writer.Delete(key);
    writer.Put(key, {{"d:v", "again"}});
  }
  writer.Close();
  EXPECT_EQ(KeysOf(direct.Scan(range)), keys);
}

TEST_P(Connections, ThreadsOnOneClientGetTheirOwnRows) {
  const std::vector<std::string> keys = Fill(direct, prefix, 64);
  const Table table = Open(Backend().address() + "?connections=4");
  std::vector<std::jthread> threads;
  threads.reserve(keys.size());
  for (const std::string& key : keys) {
    threads.emplace_back([&] {
      for (int i = 0; i < 10; ++i) EXPECT_EQ(table.Get(key)->at("d:v"), key);
    });
  }
}

TEST_P(Connections, AScanGoesOnElsewhereWhenItsGatewayDies) {
  const std::vector<std::string> keys = Fill(direct, prefix, 400);
  const auto doomed = StartGateway({"--api", GetParam()});
  const Client client =
      Client::Connect(doomed->address() + "," + Backend().address() + "?scan_memory=1K");
  const Table table = client.OpenTable(SharedTable());
  while (client.stats().gateways[0].latency.calls == 0) table.Get(prefix);
  std::vector<std::string> seen;
  for (const Row& row : table.Scan(range, {.page_rows = 5})) {
    seen.emplace_back(row.key());
    if (seen.size() == 100) doomed->Kill();
  }
  EXPECT_EQ(seen, keys);
  EXPECT_FALSE(client.stats().gateways[0].available);
}

TEST_P(Connections, AWriteWaitsForAGatewayThatIsAwayForSeconds) {
  const auto gateway = StartGateway({"--api", GetParam()});
  const Table table = Client::Connect(gateway->address() + "?timeout=2m").OpenTable(SharedTable());
  gateway->Kill();
  std::this_thread::sleep_for(std::chrono::seconds(1));  // Now the marker is due to be read again.
  auto put = std::async(std::launch::async, [&] { table.Put(prefix, {{"d:v", "back"}}); });
  std::this_thread::sleep_for(std::chrono::seconds(2));
  gateway->Start();  // On this thread, since a server ends with the thread that started it.
  put.get();
  EXPECT_EQ(direct.Get(prefix)->at("d:v"), "back");
}

INSTANTIATE_TEST_SUITE_P(Each, Connections, ::testing::Values("thrift2", "thrift1"),
                         [](const auto& info) { return info.param; });

TEST(OneWorker, ServesOneConnectionForEverAndIsNamedAsFull) {
  const auto gateway = StartGateway({"--max-workers", "1", "--read-only"});
  const std::string value(100'000, 'v');
  const Table direct = Direct().OpenTable(SharedTable());
  direct.Put("worker", {{"d:v", value}});
  const std::vector<std::string> keys = Fill(direct, "worker#", 100);

  const Client client = Client::Connect(gateway->address());
  const Table table = client.OpenTable(SharedTable());
  // More bytes than Thrift's default budget for a message, which it does not always reset.
  for (int i = 0; i < 1100; ++i) ASSERT_TRUE(table.Get("worker")->at("d:v") == value);
  // The scan's other connections wait in the gateway's queue, and the one that it has serves all.
  EXPECT_EQ(KeysOf(table.Scan(RowRange::Prefix("worker#"), {.page_rows = 10})), keys);
  EXPECT_TRUE(
      Fails(kReadOnly, "gateway is read-only", [&] { table.Put("worker", {{"d:v", ""}}); }));
  EXPECT_EQ(client.stats().gateways.at(0).connections_made, 1);

  const GatewayDiagnosis found = Diagnose(gateway->address() + "?timeout=2s").at(0);
  ASSERT_TRUE(found.problem);
  EXPECT_THAT(found.problem->cause, HasSubstr("thread pool may be full"));
  EXPECT_THAT(found.problem->fix, HasSubstr("maxWorkerThreads"));
}

}  // namespace
}  // namespace hbase_client::test
