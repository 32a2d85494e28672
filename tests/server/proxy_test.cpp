#include <future>
#include <random>
#include <thread>

#include <thrift/transport/TBufferTransports.h>
#include <thrift/transport/TSocket.h>

#include "base/names.h"
#include "tests/server/fixture.h"
#include "tests/support/errors.h"
#include "tests/support/loopback.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using ::testing::HasSubstr;

/// How a binary call to putMultiple begins.
const std::string kCall = "\x80\x01\x00\x01\x00\x00\x00\x0BputMultiple\x00\x00\x00\x00"s;

class ProxyTest : public ::testing::Test {
 protected:
  void Start(const ProxyOptions& options = {}) {
    proxy.emplace(hbase.client, options);
    port = static_cast<std::uint16_t>(std::stoi(proxy->address().substr(10)));
  }

  wire::Thrift2Client Connect(const Dialect& dialect = {}) const {
    return {
        Speak(std::make_shared<apache::thrift::transport::TSocket>("127.0.0.1", port), dialect)};
  }

  /// All that the proxy says to `bytes` before it hangs up.
  std::string AnswerTo(std::string_view bytes, std::uint16_t other_port = 0) const {
    const Peer peer = Peer::ConnectTo(other_port == 0 ? port : other_port);
    peer.Write(bytes);
    std::string answer;
    for (std::string more; !(more = peer.Read()).empty();) answer += more;
    return answer;
  }

  void AwaitMetric(const std::string& line) const {
    for (int tries = 0; tries < 6000; ++tries, std::this_thread::sleep_for(10ms)) {
      if (proxy->Metrics().find('\n' + line + '\n') != std::string::npos) return;
    }
    FAIL() << "no " << line << " in\n" << proxy->Metrics();
  }

  MockedTable hbase{"hash:4"};
  std::optional<Proxy> proxy;
  std::uint16_t port = 0;
};

TEST_F(ProxyTest, RefusesOptionsThatAreUnsafeOrMalformed) {
  const auto refuses = [&](std::string_view text, const ProxyOptions& options) {
    EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, text, [&] { Start(options); })) << text;
  };
  // An address for documentation, which could not be bound in any case.
  refuses("--allow-remote", {.listen = "192.0.2.1:0"});
  refuses("--allow-remote", {.metrics = "[2001:db8::1]:0"});
  refuses("HOST:PORT", {.listen = "9095"});
  refuses("HOST:PORT", {.listen = "127.0.0.1:70000"});
  refuses("both a certificate", {.tls_key = "key.pem"});
  refuses("No such file", {.tls_certificate = "missing.pem", .tls_key = "missing.pem"});
  refuses("choose one", {.allow_admin = true, .read_only = true});
  refuses("directory", {.tables = {.codecs = {{"*", keycodec::Codec::Directory(4)}}}});
}

TEST_F(ProxyTest, ChangesOnlyWhatItIsAllowedTo) {
  Start();
  Connect().put("t", PutOf("k"));
  EXPECT_THAT([&] { Connect().disableTable(internal::ToWireName("t")); },
              FailsWith("--allow-admin"));
  Start({.read_only = true});
  EXPECT_THAT([&] { Connect().put("t", PutOf("other")); }, FailsWith("Read-only"));
  EXPECT_THAT([&] { Connect().deleteNamespace("n"); }, FailsWith("Read-only"));
  EXPECT_TRUE(Connect().exists("t", GetOf("k")));
}

TEST_F(ProxyTest, ServesThisLibraryInEveryDialect) {
  hbase.Fill(300);
  for (const ThriftApi api : {ThriftApi::kThrift1, ThriftApi::kThrift2}) {
    Start({.api = api});
    for (const char* mode : {"", "?transport=framed", "?transport=framed&protocol=compact"}) {
      const Table table = Client::Connect(proxy->address() + mode).OpenTable("t");
      EXPECT_EQ(table.Count(), 300) << mode;
      EXPECT_EQ(table.Get(MockedTable::Key(7)), hbase.table.Get(MockedTable::Key(7))) << mode;
    }
  }
}

TEST_F(ProxyTest, UnderstandsTheOldBinaryHeader) {
  Start();
  const Peer peer = Peer::ConnectTo(port);
  peer.Write("\x00\x00\x00\x13getThriftServerType\x01\x00\x00\x00\x07\x00"s);
  EXPECT_THAT(peer.Read(), ::testing::EndsWith("\x07\x08\x00\x00\x00\x00\x00\x02\x00"s));
}

TEST_F(ProxyTest, BadInputEndsOnlyItsOwnConnection) {
  Start();
  wire::Thrift2Client bystander = Connect();
  bystander.put("t", PutOf("k"));

  EXPECT_EQ(AnswerTo("GET / HTTP/1.1\r\n\r\n"), "");
  EXPECT_EQ(AnswerTo("\x7F\xFF\xFF\xFF" + kCall), "");
  EXPECT_THAT(AnswerTo(kCall + "\x0B\x00\x01\x7F\xFF\xFF\xF0"s), HasSubstr("over the limit"));
  EXPECT_THAT(AnswerTo(kCall + "\x0F\x00\x02\x0C\x10\x00\x00\x00"s), HasSubstr("items in all"));
  EXPECT_THAT(AnswerTo(kCall + '\0'), HasSubstr("can't read the call 'putMultiple'"));
  EXPECT_THAT(AnswerTo(kCall + "\xEE\x00\x01"s), HasSubstr("unknown type"));
  std::string nested = kCall;
  for (int depth = 0; depth < 10'000; ++depth) nested += "\x0C\x00\x09"s;
  EXPECT_THAT(AnswerTo(nested), HasSubstr("depth"));

  EXPECT_TRUE(bystander.exists("t", GetOf("k")));
}

TEST_F(ProxyTest, SurvivesDamagedRequests) {
  Start();
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat.
  for (int round = 0; round < 200; ++round) {
    const auto buffer = std::make_shared<apache::thrift::transport::TMemoryBuffer>();
    wire::Thrift2Client(Speak(buffer, {round % 2 == 0, round % 4 < 2}))
        .send_putMultiple("t", {PutOf("a"), PutOf("b")});
    std::string request = buffer->getBufferAsString();
    request[random() % request.size()] = static_cast<char>(random());
    Peer::ConnectTo(port).Write(request);
  }
  Connect().put("t", PutOf("k"));
  AwaitMetric("hbsalt_proxy_connections 0");
}

TEST_F(ProxyTest, HangsUpOnAClientThatStallsOrIdles) {
  Start({.limits = {.stall_timeout = 20ms}});
  EXPECT_THAT(AnswerTo(kCall), HasSubstr("stalled"));

  hbase.Fill(32, 1 << 20);
  wire::Thrift2Client deaf = Connect();
  deaf.send_getScannerResults("t", {}, 32);
  AwaitMetric("hbsalt_proxy_call_seconds_count{method=\"getScannerResults\"} 1");
  AwaitMetric("hbsalt_proxy_connections 0");

  Start({.limits = {.idle_timeout = 20ms}});
  EXPECT_EQ(AnswerTo(""), "");
}

TEST_F(ProxyTest, TurnsAwayConnectionsBeyondTheLimit) {
  Start({.limits = {.connections = 1}});
  {
    wire::Thrift2Client first = Connect();
    first.put("t", PutOf("k"));
    EXPECT_EQ(AnswerTo(""), "");
    EXPECT_TRUE(first.exists("t", GetOf("k")));
  }
  AwaitMetric("hbsalt_proxy_connections_refused_total 1");
  AwaitMetric("hbsalt_proxy_connections 0");
  EXPECT_TRUE(Connect().exists("t", GetOf("k")));
}

TEST_F(ProxyTest, LargeCallsTakeTurnsWhenMemoryIsShort) {
  Start({.limits = {.memory = 2}});
  {
    std::vector<std::jthread> writers;
    for (const std::string& key : Keys(0, 6)) {
      writers.emplace_back([&, key] { Connect().put("t", PutOf(key, std::string(2 << 20, 'x'))); });
    }
  }
  EXPECT_EQ(hbase.table.Count(), 6);
}

TEST_F(ProxyTest, RefusesTooLargeAReplyAndLosesNoRow) {
  Start({.limits = {.message_size = 10'000}});
  hbase.Fill(20, 1000);
  wire::Thrift2Client client = Connect();
  const int scanner = client.openScanner("t", {});
  EXPECT_THAT([&] { FetchKeys(client, scanner, 20); }, FailsWith("fewer rows"));
  EXPECT_EQ(FetchKeys(client, scanner, 5), Keys(0, 5));
}

TEST_F(ProxyTest, ScannersThatGiveUpTheirPagesGoOnWhereTheyWere) {
  Start({.limits = {.memory = 2}});
  hbase.Fill(30);
  wire::Scan forwards;
  forwards.__set_filter("PageFilter(25)");
  wire::Scan backwards;
  backwards.__set_reversed(true);
  backwards.__set_limit(25);
  wire::Thrift2Client client = Connect();
  const int up = client.openScanner("t", forwards);
  const int down = client.openScanner("t", backwards);
  for (int given = 0; given < 25; given += 10) {
    const int end = std::min(given + 10, 25);
    EXPECT_EQ(FetchKeys(client, up, 10), Keys(given, end));
    std::vector<std::string> keys = FetchKeys(client, down, 10);
    std::ranges::reverse(keys);
    EXPECT_EQ(keys, Keys(30 - end, 30 - given));
  }
}

TEST_F(ProxyTest, AScannerEndsWithTheConnectionThatUsedItLastOrWhenIdle) {
  Start();
  hbase.Fill(3);
  std::optional opener(Connect());
  std::optional reader(Connect());
  opener->openScanner("t", {});
  const int shared = opener->openScanner("t", {});
  EXPECT_EQ(FetchKeys(*reader, shared, 1), Keys(0, 1));
  opener.reset();
  AwaitMetric("hbsalt_proxy_scanners 1");
  EXPECT_EQ(FetchKeys(*reader, shared, 1), Keys(1, 2));
  reader.reset();
  AwaitMetric("hbsalt_proxy_scanners 0");

  Start({.limits = {.scanner_timeout = 1ms}});
  wire::Thrift2Client idle = Connect();
  idle.openScanner("t", {});
  AwaitMetric("hbsalt_proxy_scanners 0");
}

TEST_F(ProxyTest, AClientThatLeaksScannersLosesOnlyItsOwn) {
  Start({.limits = {.scanners = 4}});
  hbase.Fill(1);
  wire::Thrift2Client careful = Connect();
  wire::Thrift2Client leaky = Connect();
  const int kept = careful.openScanner("t", {});
  const int lost = leaky.openScanner("t", {});
  for (int i = 0; i < 10; ++i) leaky.openScanner("t", {});
  EXPECT_EQ(FetchKeys(careful, kept, 1), Keys(0, 1));
  EXPECT_THAT([&] { FetchKeys(leaky, lost, 1); }, FailsWith<wire::IllegalArgument>("scanner"));
}

TEST_F(ProxyTest, WarnsOfWhatItsLimitsTurnAway) {
  std::string log;  // Only the listener's thread writes it.
  hbase.client = Client::Connect(
      "mem://", {.logger = [&](LogLevel, std::string_view message) { log += message; }});
  hbase.client.CreateTable("t", {.families = {"d"}});
  Start({.limits = {.connections = 1, .scanners = 1}});
  wire::Thrift2Client client = Connect();
  client.openScanner("t", {});
  client.openScanner("t", {});
  EXPECT_EQ(AnswerTo(""), "");
  proxy.reset();
  EXPECT_THAT(log, HasSubstr("connections refused: 1; the limit is 1 at once (--max-connections)"));
  EXPECT_THAT(log, HasSubstr("scanners closed to make room: 1;"));
}

TEST_F(ProxyTest, StoppingFinishesTheCallInFlight) {
  Start();
  std::promise<void> entered;
  std::promise<void> release;
  EXPECT_CALL(*hbase.gateway, Put).WillOnce([&](auto&&... call) {
    entered.set_value();
    release.get_future().wait();
    hbase.gateway->backing().Put(call...);
  });
  const Peer idle = Peer::ConnectTo(port);
  wire::Thrift2Client client = Connect();
  client.send_put("t", PutOf("k"));
  entered.get_future().wait();

  const std::jthread stopper([&] { proxy.reset(); });
  idle.Drain();
  release.set_value();
  client.recv_put();
  EXPECT_TRUE(hbase.table.Exists("k"));
}

TEST_F(ProxyTest, ServesMetricsForEachBucket) {
  Start({.metrics = "127.0.0.1:0"});
  Connect().put("t", PutOf("k"));
  const auto http = static_cast<std::uint16_t>(std::stoi(proxy->metrics_address().substr(10)));
  const std::string page = AnswerTo("GET /metrics HTTP/1.1\r\nHost: x\r\n\r\n", http);
  EXPECT_THAT(page, HasSubstr("200 OK"));
  EXPECT_THAT(page, HasSubstr("hbsalt_bucket_rows_written_total{table=\"t\",bucket=\"" +
                              std::to_string(hbase.table.codec().Bucket("k")) + "\"} 1\n"));
  EXPECT_THAT(AnswerTo("GET / HTTP/1.1\r\n\r\n", http), HasSubstr("404"));
  EXPECT_THAT(AnswerTo("not HTTP\r\n\r\n", http), HasSubstr("400"));
  const std::string cookie = "Cookie: " + std::string(20'000, 'a');
  EXPECT_THAT(AnswerTo("GET /metrics HTTP/1.1\r\n" + cookie + "\r\n\r\n", http),
              HasSubstr("200 OK"));
}

}  // namespace
}  // namespace hbase_client::test
