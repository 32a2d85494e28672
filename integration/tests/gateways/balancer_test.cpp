// Thrift1 gateways behind an HTTP load balancer. A scanner's id means something only to the gateway
// that gave it, and all gateways give out the same ids.

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include "integration/support/cluster.h"
#include "integration/tests/gateways/support.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using keycodec::RowRange;

/// The client's next HTTP request, whole. It is empty if the client hangs up or does not speak
/// HTTP.
std::string ReadRequest(const Peer& client) {
  constexpr std::string_view kLength = "Content-Length: ";
  constexpr std::string_view kEndOfHead = "\r\n\r\n";
  std::string request = client.Read();
  if (!request.starts_with("POST ")) return "";
  while (true) {
    if (const std::size_t head = request.find(kEndOfHead); head != std::string::npos) {
      const std::size_t body = std::stoul(request.substr(request.find(kLength) + kLength.size()));
      if (request.size() >= head + kEndOfHead.size() + body) return request;
    }
    const std::string more = client.Read();
    if (more.empty()) return "";
    request += more;
  }
}

bool Calls(std::string_view request, std::string_view method) {
  return request.find(method) != std::string_view::npos;
}

class Balancer : public ::testing::Test {
 protected:
  /// Gives the gateway, 0 or 1, for a request. It is called from any thread.
  using Choice = std::function<std::size_t(std::string_view request)>;

  static void SetUpTestSuite() {
    for (auto& gateway : gateways) gateway = StartGateway({"--api", "thrift1", "--http"});
  }
  static void TearDownTestSuite() { gateways = {}; }

  /// Starts the balancer, and opens the table through one connection to it.
  Table Open(Choice choose) {
    server_.emplace([choose = std::move(choose)](const Peer& client) { Serve(client, choose); });
    return Client::Connect("http://" + server_->address() + "?connections=1")
        .OpenTable(SharedTable());
  }

  const std::string prefix = UniqueName("balancer") + "#";
  const RowRange range = RowRange::Prefix(prefix);
  const std::vector<std::string> keys = Fill(Direct().OpenTable(SharedTable()), prefix, 100);
  std::atomic<std::size_t> requests = 0;
  std::atomic<int> opens = 0;
  std::atomic<int> fetches = 0;
  std::atomic<int> closes = 0;

  void Count(std::string_view request) {
    if (Calls(request, "scannerOpen")) ++opens;
    if (Calls(request, "scannerGetList")) ++fetches;
    if (Calls(request, "scannerClose")) ++closes;
  }

 private:
  static void Serve(const Peer& client, const Choice& choose) {
    const std::array peers = {Peer::ConnectTo(gateways[0]->port()),
                              Peer::ConnectTo(gateways[1]->port())};
    const auto pass_replies = [&](std::size_t gateway) {
      for (std::string bytes; !(bytes = peers.at(gateway).Read()).empty();) client.Write(bytes);
    };
    const std::array replies = {std::jthread(pass_replies, 0), std::jthread(pass_replies, 1)};
    for (std::string request; !(request = ReadRequest(client)).empty();) {
      peers.at(choose(request)).Write(request);
    }
    for (const Peer& peer : peers) peer.HangUp();
  }

  static inline std::array<std::unique_ptr<LaunchedServer>, 2> gateways;
  std::optional<LoopbackServer> server_;
};

TEST_F(Balancer, RoundRobinIsRefusedBeforeAnyScannerIsReadOrClosed) {
  const Table table = Open([this](std::string_view request) {
    Count(request);
    return requests++ % 2;
  });
  EXPECT_TRUE(Fails(ErrorCode::kUnsupported, "sticky", [&] { table.Count(range); }));
  EXPECT_TRUE(Fails(ErrorCode::kUnsupported, "sticky",
                    [&] { table.Get(keys[0], {.filter = "KeyOnlyFilter()"}); }));
  EXPECT_EQ(fetches, 0);
  EXPECT_EQ(closes, 0);
  EXPECT_EQ(table.Get(keys[0]).value().at("d:v"), keys[0]);
}

TEST_F(Balancer, AStickyOneIsCheckedOnceAndServesScans) {
  const Table table = Open([this](std::string_view request) {
    Count(request);
    return 0;
  });
  EXPECT_EQ(KeysOf(table.Scan(range)), keys);
  const int unread = opens - fetches;
  EXPECT_EQ(table.Count(range), keys.size());
  EXPECT_EQ(opens - fetches, unread);
  EXPECT_EQ(closes, opens);
}

TEST_F(Balancer, TheCheckFailsIfItsScannersCannotBeClosed) {
  const Table table =
      Open([](std::string_view request) { return Calls(request, "scannerClose") ? 1 : 0; });
  EXPECT_TRUE(Fails(ErrorCode::kUnsupported, "sticky", [&] { table.Count(range); }));
}

TEST_F(Balancer, APageFailsIfItsScannerCannotBeClosed) {
  const Table table = Open([this](std::string_view request) {
    Count(request);
    return fetches > 0 && Calls(request, "scannerClose") ? 1 : 0;
  });
  EXPECT_TRUE(Fails(ErrorCode::kServer, "load balancer",
                    [&] { table.Get(keys[0], {.filter = "KeyOnlyFilter()"}); }));
}

}  // namespace
}  // namespace hbase_client::test
