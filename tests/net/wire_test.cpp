// One gateway: finding its mode, what goes over the wire, and what its failures mean.

#include <sys/resource.h>

#include <random>

#include <gmock/gmock.h>

#include <hbase_client/doctor.h>
#include "backends/thrift/call_error.h"
#include "backends/thrift/link/socket_link.h"
#include "tests/net/fake_gateway.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using enum ErrorCode;
using internal::FrameHeader;
using internal::Mode;
using internal::Transport;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Mode kFramed{.framed = true};
constexpr Mode kHttp{.transport = Transport::kHttp};

class EachMode : public ::testing::TestWithParam<Mode> {
 protected:
  FakeGateway gateway{{.mode = GetParam()}};
  std::shared_ptr<internal::Backend> pool = Connect(gateway.address());
};

INSTANTIATE_TEST_SUITE_P(Wire, EachMode,
                         ::testing::Values(Mode{}, Mode{.compact = true}, kFramed,
                                           Mode{.framed = true, .compact = true}, kHttp));

TEST_P(EachMode, IsDetectedOnce) {
  const int before = gateway.server().accepted();
  gateway.server().HangUpAll();
  pool->Get("t", {GetOf("a")}, Later());
  EXPECT_EQ(gateway.server().accepted(), before + 1);
}

TEST_P(EachMode, NeedsNoProbeWithTheDoctorsUrl) {
  const GatewayDiagnosis found = Diagnose(gateway.address(), {.wait = 60s}).at(0);
  EXPECT_FALSE(found.problem);
  EXPECT_TRUE(found.gateway_latency && found.read_latency);
  const int before = gateway.server().accepted();
  Connect(found.url);
  EXPECT_EQ(gateway.server().accepted(), before + 1) << found.url;
}

TEST_P(EachMode, RowsOfAnySizeComeBackAsTheyWent) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat.
  std::vector<wire::Put> puts;
  std::vector<wire::Get> gets;
  for (int i = 100; i < 400; ++i) {
    std::string value(random() % (std::size_t{1} << random() % 19), static_cast<char>(i));
    wire::Cell& cell = puts.emplace_back(PutOf(std::to_string(i) + "\0"s, value)).cells.front();
    cell.__set_timestamp(static_cast<std::int64_t>(random()) << 20);
    if (i % 2 == 0) cell.__set_type(4);
    if (i % 3 == 0) cell.__set_tags("unused");
    gets.push_back(GetOf(puts.back().row));
  }
  gets.push_back(GetOf("missing"));
  pool->Put("t", puts, Later());
  EXPECT_GT(gateway.calls("putMultiple"), 1);

  const internal::Rows rows = pool->Get("t", gets, Later());
  const internal::Page page = pool->ReadPage("t", {.rows = 1000}, Later());
  ASSERT_EQ(rows.size(), gets.size());
  ASSERT_EQ(page.rows.size(), puts.size());
  for (std::size_t i = 0; i < puts.size(); ++i) {
    EXPECT_EQ(rows[i].key(), puts[i].row);
    EXPECT_TRUE(rows[i].at("d:q") == puts[i].cells[0].value);
    EXPECT_EQ(rows[i].cells()[0].timestamp, puts[i].cells[0].timestamp);
    EXPECT_TRUE(rows[i] == page.rows[i]);
  }
  EXPECT_EQ(rows.back().key(), "");
  EXPECT_FALSE(page.resume_after);
}

TEST_P(EachMode, AReplyMayComeAByteAtATime) {
  pool->Put("t", {PutOf("a", "value")}, Later());
  gateway.Spoil("get", [](const Peer& client, const std::string& reply) {
    for (const char byte : reply) {
      client.Write({&byte, 1});
      std::this_thread::sleep_for(200us);
    }
    return true;
  });
  EXPECT_EQ(pool->Get("t", {GetOf("a")}, Later()).at(0).at("d:q"), "value");
  EXPECT_EQ(gateway.calls("get"), 1);
}

TEST_P(EachMode, APageKeepsWithinItsBytesButHasTwoRows) {
  for (const char* key : {"a", "b", "c", "d", "e"}) {
    pool->Put("t", {PutOf(key, std::string(100'000, 'v'))}, Later());
  }
  const internal::Page page = pool->ReadPage("t", {.rows = 9, .max_bytes = 250'000}, Later());
  EXPECT_EQ(page.rows.size(), 3);
  EXPECT_TRUE(page.resume_after);
  EXPECT_NEAR(static_cast<double>(page.bytes), 300'000, 1000);
  EXPECT_EQ(pool->ReadPage("t", {.rows = 9, .max_bytes = 1}, Later()).rows.size(), 2);
  EXPECT_EQ(pool->stats().at(0).connections_made, 1);

  auto limited = Connect(gateway.address() + "?max_reply_size=300K");
  EXPECT_TRUE(
      Fails(kTooLarge, "max_reply_size", [&] { limited->ReadPage("t", {.rows = 9}, Later()); }));
  EXPECT_EQ(limited->ReadPage("t", {.rows = 2}, Later()).rows.size(), 2);
}

TEST_P(EachMode, AWriteWhoseReplyIsLostIsSentOnce) {
  for (const Fault& fault : {Fault(HangUp), Fault(CutShort)}) {
    pool->Get("t", {GetOf("a")}, Later());
    gateway.Spoil("increment", fault);
    EXPECT_TRUE(
        Fails(kOutcomeUnknown, gateway.address(), [&] { pool->Increment("t", {}, Later()); }));
  }
  EXPECT_EQ(gateway.calls("increment"), 2);
}

TEST_P(EachMode, TheDeadlineCoversAReplyThatTrickles) {
  pool->Put("t", {PutOf("a", std::string(100'000, 'v'))}, Later());
  gateway.Spoil("get", [](const Peer& client, const std::string& reply) {
    for (std::size_t i = 0; i < reply.size() && client.Write(reply.substr(i, 100)); i += 100) {
      std::this_thread::sleep_for(20ms);
    }
    return true;
  });
  EXPECT_TRUE(
      Fails(kTimeout, "timed out", [&] { pool->Get("t", {GetOf("a")}, internal::After(200ms)); }));
  EXPECT_EQ(pool->Get("t", {GetOf("b")}, Later()).at(0).key(), "");
}

TEST_P(EachMode, ARefusalLeavesTheConnectionInUse) {
  gateway.Refuse("put", "t");
  EXPECT_TRUE(Fails(kTableNotFound, "", [&] { pool->Put("t", {PutOf("a")}, Later()); }));
  gateway.Refuse("get", "t is disabled.");
  EXPECT_TRUE(Fails(kTableDisabled, "", [&] { pool->Get("t", {GetOf("a")}, Later()); }));
  gateway.Refuse("append", "");
  EXPECT_TRUE(Fails(kOutcomeUnknown, "its log", [&] { pool->Append("t", {}, Later()); }));
  gateway.Refuse("getScannerResults", "");
  internal::PageRequest filtered;
  filtered.scan.__set_filter("Nope(");
  EXPECT_TRUE(Fails(kInvalidArgument, "filter", [&] { pool->ReadPage("t", filtered, Later()); }));
  EXPECT_EQ(pool->stats().at(0).connections_made, 1);
}

TEST(Wire, AClaimedLengthIsNotAllocated) {
  const auto peak_kib = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
  };
  const auto reply = [](const std::string& method, const std::string& fields) {
    return "\x80\x01\0\x02"s + FrameHeader(method.size()) + method + FrameHeader(0) + fields;
  };
  const auto describe = [&](const Mode& mode, const std::string& bytes) {
    FakeGateway gateway({.mode = mode});
    auto pool = Connect(gateway.address() + "?max_reply_size=1G");
    gateway.Spoil("getTableDescriptor", Answer(bytes), 100);
    pool->Describe("t", internal::After(300ms));
  };
  const std::string descriptor = reply("getTableDescriptor", "\x0c\0\0"s);
  const std::string name = descriptor + "\x0c\0\x01\x0b\0\x01"s;
  const auto before = peak_kib();
  const std::vector<std::pair<Mode, std::string>> claims = {
      {kFramed, FrameHeader(0x7fffffff)},
      {kFramed, FrameHeader(1'000'000'000)},
      {{}, "\x80\x01\0\x02"s + FrameHeader(1'000'000'000)},
      {{}, name + FrameHeader(0xffffffff)},
      {{}, name + FrameHeader(1'000'000'000)},
      {{}, descriptor + "\x0b\0\x63"s + FrameHeader(1'000'000'000)},
      {{}, descriptor + "\x0f\0\x02\x0c"s + FrameHeader(1'000'000)},
      {{}, descriptor + "\x0f\0\x02\x0c"s + FrameHeader(100'000'000)},
      {{.compact = true}, "\x82\x41\0\x12getTableDescriptor\x0c\0\x1c\x18\xff\xff\xff\xff\x03"s},
  };
  for (const auto& claim : claims) EXPECT_THROW(describe(claim.first, claim.second), Error);
  EXPECT_LT(peak_kib() - before, 100 << 10);

  FakeGateway gateway;
  auto pool = Connect(gateway.address());
  gateway.Spoil("get", Answer(reply("get", "\x0c\0\0\x0b\0\x01"s + FrameHeader(300 << 20))));
  EXPECT_TRUE(Fails(kTooLarge, "max_reply_size", [&] { pool->Get("t", {GetOf("a")}, Later()); }));
}

TEST(Wire, AReplyWithAnyByteWrongGivesRowsOrAnError) {
  for (const Mode& mode : {Mode{}, Mode{.framed = true, .compact = true}}) {
    FakeGateway gateway({.mode = mode});
    auto pool = Connect(gateway.address());
    pool->Put("t", {PutOf("a"), PutOf("b")}, Later());
    for (unsigned seed = 0; seed < 150; ++seed) {
      gateway.Spoil("getMultiple", [seed](const Peer& client, std::string reply) {
        std::minstd_rand random(seed + 1);
        reply[random() % reply.size()] = static_cast<char>(random());
        client.Write(reply);
        return false;
      });
      try {
        EXPECT_EQ(pool->Get("t", {GetOf("a"), GetOf("b")}, Later()).size(), 2);
      } catch (const Error& error) {
        EXPECT_NE(error.code(), kTimeout) << seed;
      }
    }
  }
}

TEST(Wire, AFailureAfterTheFirstPartOfAListIsUnknown) {
  FakeGateway gateway({.mode = kFramed});
  auto pool = Connect(gateway.address());
  const wire::Put huge = PutOf("b", std::string(3 << 20, 'v'));
  EXPECT_TRUE(
      Fails(kTooLarge, "max_frame_size", [&] { pool->Put("t", {huge, PutOf("a")}, Later()); }));
  EXPECT_EQ(gateway.calls("put"), 0);
  EXPECT_TRUE(Fails(kOutcomeUnknown, "max_frame_size",
                    [&] { pool->Put("t", {PutOf("a"), huge}, Later()); }));
  Connect(gateway.address() + "?max_frame_size=4M")->Put("t", {huge}, Later());
  EXPECT_EQ(gateway.calls("put"), 2);
}

TEST(Wire, AFramedGatewayGetsSplitKeysIntactOrNotAtAll) {
  FakeGateway joining({.mode = kFramed});
  Connect(joining.address())->CreateTable({}, {"a", "b"}, Later());
  EXPECT_EQ(joining.calls("createTable"), 1);

  FakeGateway other({.mode = kFramed, .joins_frames = false});
  auto pool = Connect(other.address());
  EXPECT_TRUE(Fails(kUnsupported, "split keys", [&] { pool->CreateTable({}, {"a"}, Later()); }));
  wire::TableDescriptor descriptor;
  descriptor.__set_attributes({{"a", "b"}});
  EXPECT_TRUE(Fails(kUnsupported, "attributes", [&] { pool->ModifyTable(descriptor, Later()); }));
  EXPECT_EQ(other.calls("createTable") + other.calls("modifyTable"), 0);
  pool->CreateTable({}, {}, Later());
  EXPECT_EQ(other.calls("createTable"), 1);
}

TEST(Detection, NamesTheSettingThatIsWrong) {
  const FakeGateway plain;
  const FakeGateway framed({.mode = kFramed});
  const FakeGateway http({.mode = kHttp});
  const std::vector<std::pair<std::string, std::string>> cases = {
      {plain.address() + "?protocol=compact", "use protocol=binary"},
      {plain.address() + "?transport=framed", "use transport=buffered"},
      {plain.address() + "?api=thrift1", "use api=thrift2"},
      {framed.address() + "?transport=buffered", "use transport=framed"},
      {"https://" + framed.address(), "use " + framed.address()},
      {http.address() + "?transport=framed", "use http://" + http.address()},
      {"https://" + http.address(), "use http://"},
  };
  for (const auto& wrong : cases) {
    EXPECT_TRUE(Fails(kConnection, wrong.second, [&] { Connect(wrong.first); })) << wrong.first;
  }
  EXPECT_TRUE(Fails(kAuthentication, "lets anyone in",
                    [&] { Connect("http://" + http.address() + "?auth=kerberos"); }));
}

TEST(Detection, KnowsAnOldGatewayByItsScannerCalls) {
  const FakeGateway old({.lacks = {"getThriftServerType", "getClusterId"}});
  auto pool = Connect(old.address() + "?api=thrift2");
  EXPECT_TRUE(Fails(kUnsupported, "getClusterId", [&] { pool->ClusterId(Later()); }));
  const FakeGateway foreign({.lacks = {"getThriftServerType", "closeScanner"}});
  EXPECT_TRUE(Fails(kConnection, "not one of HBase's", [&] { Connect(foreign.address()); }));
}

/// What the doctor says of a server that answers each connection's first bytes in this way.
std::string ProblemWith(const std::function<std::string(const std::string&)>& answer,
                        const std::string& settings = "") {
  const LoopbackServer server([&](const Peer& client) {
    const std::string bytes = answer(client.Read());
    if (bytes == "silence") client.Drain();
    client.Write(bytes);
  });
  const auto problem = Diagnose(server.address() + settings).at(0).problem;
  return problem ? problem->cause + " | " + problem->fix : "none";
}

TEST(Doctor, NamesWhatIsOnThePort) {
  const auto always = [](const char* text) { return [text](const std::string&) { return text; }; };
  EXPECT_THAT(
      ProblemWith([](const auto& asked) { return asked == "srvr" ? "Zookeeper version: 3" : ""; }),
      HasSubstr("ZooKeeper, not a Thrift gateway | give the port"));
  EXPECT_THAT(ProblemWith(always("")), HasSubstr("hangs up on every kind"));
  EXPECT_THAT(ProblemWith(always("SSH-2.0-x\r\n")), HasSubstr("it answered 'SSH-2.0"));
  EXPECT_THAT(ProblemWith(always("HTTP/1.1 302 Found\r\n\r\n")), HasSubstr("a web server"));
  EXPECT_THAT(ProblemWith(always("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<html>")),
              HasSubstr("a web server"));
  EXPECT_THAT(
      ProblemWith(always("HTTP/1.1 401 No\r\nWWW-Authenticate: Negotiate\r\n\r\n"), "?auth=none"),
      HasSubstr("| use auth=kerberos"));
  EXPECT_THAT(
      ProblemWith(
          [](const auto& asked) { return asked[0] == 1 ? "\x03\0\0\0\0\x01X"s : "silence"; },
          "?auth=none"),
      HasSubstr("| use auth=kerberos"));
  EXPECT_THAT(ProblemWith(always("silence"), "?timeout=1s"), HasSubstr("thread pool may be full"));
}

TEST(Doctor, TellsAGatewayFromTheClusterBehindItAndWaits) {
  FakeGateway gateway;
  gateway.Refuse("get", "Zookeeper LIST could not be completed in 10000 ms");
  const auto found = Diagnose(gateway.address() + ",127.0.0.1:" + std::to_string(FreePort()));
  EXPECT_EQ(found.at(0).api, "thrift2");
  EXPECT_THAT(found.at(0).problem.value().cause, HasSubstr("HBase behind it does not"));
  EXPECT_THAT(found.at(1).problem.value().cause, HasSubstr("refused"));
  gateway.Refuse("getTableNamesByPattern", "MasterNotRunningException");
  EXPECT_FALSE(Diagnose(gateway.address(), {.wait = 60s}).at(0).problem);
  EXPECT_EQ(gateway.calls("getTableNamesByPattern"), 2);
}

TEST(Http, SendsHeadersAndShowsThemNowhere) {
  FakeGateway gateway({.mode = kHttp});
  const std::string url =
      "http://" + gateway.address() + "/t?header=Authorization:hunter2&do_as=bob";
  std::string said = Diagnose(url, {.wait = 60s}).at(0).url;
  auto pool = Connect(url, [&](LogLevel, std::string_view message) { said += message; });
  EXPECT_THAT(gateway.last_http_head(),
              AllOf(HasSubstr("POST /t "), HasSubstr("\nAuthorization: hunter2\r"),
                    HasSubstr("\ndoAs: bob\r")));
  for (const auto& [status, code] : {std::pair("403", kAuthentication), std::pair("413", kTooLarge),
                                     std::pair("502", kOutcomeUnknown)}) {
    gateway.Spoil("put",
                  Answer("HTTP/1.1 "s + status + " hunter2\r\nContent-Length: 7\r\n\r\nhunter2"));
    try {
      pool->Put("t", {PutOf("a")}, Later());
      ADD_FAILURE() << status;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), code);
      said += error.what() + error.details().server_text;
    }
  }
  EXPECT_THAT(
      said + pool->stats().at(0).address,
      AllOf(HasSubstr("header=..."), HasSubstr("HTTP status 502"), Not(HasSubstr("hunter2"))));
}

TEST(ServerText, MeansOneThingToAReadAndAnotherToAWrite) {
  struct Case {
    std::string text;
    ErrorCode read;
    bool write_is_refused;
    std::string reason{};
    std::size_t batch = 1;
    std::chrono::milliseconds elapsed{};
  };
  const std::string family =
      "org.apache.hadoop.hbase.regionserver.NoSuchColumnFamilyException: Column family x does not "
      "exist in region t,,1. in table 't', {NAME => 'd'}\n\tat org.apache.Foo.bar(Foo.java:1)";
  const std::vector<Case> cases = {
      {"t", kTableNotFound, true},
      {"org.apache.hadoop.hbase.TableNotFoundException: t\n\tat x", kTableNotFound, true},
      {"Failed 2 actions: t: 2 times, servers with issues: null", kTableNotFound, true, "", 2},
      {"t is disabled.", kTableDisabled, true},
      {"org.apache.hadoop.hbase.TableNotEnabledException: t", kTableDisabled, true},
      {"tableName=t, state=ENABLED", kServer, true, "not disabled"},
      {family, kFamilyNotFound, true,
       "NoSuchColumnFamilyException: Column family x does not exist"},
      {"Failed 12 actions: " + family, kFamilyNotFound, true, "", 12},
      {"Failed 1 action: " + family, kFamilyNotFound, false, "", 12},
      {"Failed 2 actions: " + family + "CallTimeoutException: 1 time", kFamilyNotFound, false, "",
       2},
      {"KeyValue size too large", kTooLarge, true},
      {"Thrift Server is in Read-only mode.", kReadOnly, true},
      {"org.apache.hadoop.hbase.DoNotRetryIOException: region is read only", kReadOnly, false},
      // These came late enough to be the answer to the gateway's own second try.
      {"t is disabled.", kTableDisabled, false, "", 1, 100ms},
      {"t", kTableNotFound, false, "", 1, 100ms},
      {family, kFamilyNotFound, false, "", 1, 100ms},
      {"AccessDeniedException: no", kPermissionDenied, false, "", 1, 2s},
      {"KeyValue size too large", kTooLarge, true, "", 1, 10s},
      {"Thrift Server is in Read-only mode.", kReadOnly, true, "", 1, 10s},
      {"org.apache.hadoop.hbase.ConcurrentTableModificationException: t", kUnavailable, true},
      {"org.apache.hadoop.hbase.TableExistsException: t\n\tat x", kTableExists, true},
      {"org.apache.hadoop.hbase.NamespaceNotFoundException: n", kNamespaceNotFound, true},
      {"org.apache.hadoop.hbase.security.AccessDeniedException: no", kPermissionDenied, true},
      {"Zookeeper LIST could not be completed in 10000 ms", kUnavailable, false},
      {"callTimeout=60000: row 'TableNotFoundException' on table 't'", kUnavailable, false},
      {"something new\n\tat x", kServer, false, "something new"},
  };
  for (const Case& one : cases) {
    for (const bool write : {false, true}) {
      try {
        internal::FailFromServer(one.text, {.table = "t", .write = write, .mutations = one.batch},
                                 one.elapsed);
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), write && !one.write_is_refused ? kOutcomeUnknown : one.read)
            << one.text;
        EXPECT_THAT(error.details().reason,
                    AllOf(HasSubstr(one.reason), Not(HasSubstr("org.apache"))));
        EXPECT_EQ(error.details().server_text, one.text);
      }
    }
  }
}

}  // namespace
}  // namespace hbase_client::test
