#include <gmock/gmock.h>

#include "base/units.h"
#include "net/url.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;
using internal::ParseUrl;
using ::testing::ElementsAre;

std::vector<std::string> AddressesOf(std::string_view url) {
  std::vector<std::string> addresses;
  for (const auto& address : ParseUrl(url).gateways) addresses.push_back(ToString(address));
  return addresses;
}

TEST(Url, NamesGateways) {
  EXPECT_THAT(AddressesOf("a,b.c:1,[::1]:2,a:9090"), ElementsAre("a:9090", "b.c:1", "[::1]:2"));
  EXPECT_THAT(AddressesOf("https://a,b:1/thrift,http://c"),
              ElementsAre("https://a:443", "https://b:1/thrift", "http://c:80"));
  EXPECT_EQ(ParseUrl("mem://").memory, "");
  EXPECT_EQ(ParseUrl("mem://one?timeout=1s").memory, "one");
  EXPECT_FALSE(ParseUrl("a").memory);
}

TEST(Url, GivesSettings) {
  const internal::Url url = ParseUrl(
      "http://a?timeout=2m&connections=3&timestamps=client&scan_memory=1M&max_cell_size=20M"
      "&header=A:1&header=B:%20x%26y=z&do_as=bob&service=svc");
  EXPECT_EQ(url.settings.timeout, 2min);
  EXPECT_EQ(url.settings.connections, 3);
  EXPECT_TRUE(url.settings.client_timestamps);
  EXPECT_EQ(url.settings.scan_memory, 1 << 20);
  EXPECT_EQ(url.settings.max_cell_size, 20 << 20);
  EXPECT_THAT(url.connect.headers, ElementsAre("A: 1", "B: x&y=z"));
  EXPECT_EQ(url.connect.do_as, "bob");
  EXPECT_EQ(url.connect.kerberos, true);
}

TEST(Url, SaysWhatIsAllowed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "use HOST:PORT"},
      {"a,", "use HOST:PORT"},
      {"a:0", "'a:0' is not an address"},
      {"a:65536", "is not an address"},
      {"a:b", "is not an address"},
      {"a b", "is not an address"},
      {"a:1/path", "is not an address"},
      {"[::1", "is not an address"},
      {"ftp://a", "is not an address"},
      {"a?time=1s", "unknown setting 'time': use api, auth,"},
      {"a?timeout=1s&timeout=2s", "timeout is given twice"},
      {"a?timeout=5", "timeout must be a duration"},
      {"a?timeout=0s", "from 1ms"},
      {"a?timeout", "timeout must be"},
      {"a?connections=-1", "from 1 to 1024, not '-1'"},
      {"a?api=3", "thrift1 or thrift2"},
      {"http://a?do_as=x%0D%0AEvil:1", "do_as must be"},
      {"http://a?do_as=x%4", "do_as must be"},
      {"http://a?header=NoValue", "NAME:VALUE"},
      {"a?do_as=bob", "need an http:// or https:// address"},
      {"http://a?ca_file=x", "needs an https:// address"},
      {"http://a?transport=framed", "never framed"},
      {"http://a?qop=privacy", "use https://"},
      {"a?qop=privacy&auth=none", "need auth=kerberos"},
      {"a?auth=kerberos&transport=framed", "never framed"},
  };
  for (const auto& bad : cases) {
    EXPECT_TRUE(Fails(kInvalidArgument, bad.second, [&] { ParseUrl(bad.first); })) << bad.first;
  }
}

TEST(Url, NeverQuotesASecret) {
  for (const char* url :
       {"http://ada:hunter2@a", "http://ada:hunter2?x@a", "http://ada:x,hunter2@a",
        "http://a?header=hunter2", "http://a?header=A:x&hunter2", "http://a?headers=A:hunter2",
        "http://a?header=A:hunter2%0A", "http://a&header=A:hunter2", "a?header=A:hunter2",
        "http://a?timeout=1s?header=A:hunter2", "http://a?password=hunter2"}) {
    EXPECT_TRUE(Fails(kInvalidArgument, "bad URL", [&] { ParseUrl(url); })) << url;
    EXPECT_FALSE(Fails(kInvalidArgument, "hunter2", [&] { ParseUrl(url); })) << url;
  }
}

TEST(Units, Durations) {
  EXPECT_EQ(internal::ParseDuration("500ms"), 500ms);
  EXPECT_EQ(internal::ParseDuration("0s"), 0s);
  EXPECT_EQ(internal::ParseDuration("5m"), 5min);
  EXPECT_EQ(internal::ParseDuration("2h"), 2h);
  EXPECT_EQ(internal::ParseDuration("7d"), 168h);
  for (const char* bad :
       {"", "5", "s", "-1s", "1.5s", "1 s", "1S", "36526d", "99999999999999999999s"}) {
    EXPECT_TRUE(Fails(kInvalidArgument, "ms, s, m, h or d", [&] { internal::ParseDuration(bad); }))
        << bad;
  }
}

TEST(Units, Sizes) {
  EXPECT_EQ(internal::ParseSize("12"), 12);
  EXPECT_EQ(internal::ParseSize("2k"), 2048);
  EXPECT_EQ(internal::ParseSize("64MB"), 64 << 20);
  EXPECT_EQ(internal::ParseSize("1GiB"), 1 << 30);
  for (const char* bad : {"", "M", "-1", "1.5G", "1T", "99999999999G"}) {
    EXPECT_TRUE(Fails(kInvalidArgument, "K, M or G", [&] { internal::ParseSize(bad); })) << bad;
  }
}

}  // namespace
}  // namespace hbase_client::test
