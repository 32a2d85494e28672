// Every kind of gateway, against every way that a URL can describe one.

#include <algorithm>
#include <future>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hbase_client/doctor.h>
#include "backends/open.h"
#include "base/names.h"
#include "integration/support/cluster.h"
#include "integration/support/relay.h"
#include "integration/tests/gateways/support.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using enum ErrorCode;
using keycodec::RowRange;
using ::testing::HasSubstr;

struct Kind {
  std::string name{};
  /// The launcher's, but for the API, --https and --kerberos.
  std::vector<std::string> options{};
  std::string api = "thrift2";
  std::string transport = "buffered";
  std::string protocol = "binary";
  std::string authentication = "none";
  std::string qop{};

  bool web() const { return transport.starts_with("http"); }
  bool Has(std::string_view option) const { return std::ranges::count(options, option) > 0; }
  bool can_split() const { return api == "thrift2" && !Has("--server"); }
};

std::ostream& operator<<(std::ostream& out, const Kind& kind) { return out << kind.name; }

// clang-format off
const std::vector<Kind> kKinds = {
    {.name = "Buffered"},
    {.name = "Compact", .options = {"--compact"}, .protocol = "compact"},
    {.name = "Framed", .options = {"--framed"}, .transport = "framed"},
    {.name = "HshaCompact", .options = {"--server", "hsha", "--compact"}, .transport = "framed",
     .protocol = "compact"},
    {.name = "HttpDoAs", .options = {"--do-as"}, .transport = "http"},
    {.name = "Https", .transport = "https"},
    {.name = "HttpsSpnegoDoAs", .options = {"--spnego", "--do-as"}, .transport = "https",
     .authentication = "spnego"},
    {.name = "SaslAuthentication", .options = {"--sasl", "authentication"},
     .authentication = "sasl", .qop = "authentication"},
    {.name = "SaslIntegrityCompact", .options = {"--sasl", "integrity", "--compact"},
     .protocol = "compact", .authentication = "sasl", .qop = "integrity"},
    {.name = "SaslPrivacy", .options = {"--sasl", "privacy"}, .authentication = "sasl",
     .qop = "privacy"},
    {.name = "Thrift1NonblockingCompact", .options = {"--server", "nonblocking", "--compact"},
     .api = "thrift1", .transport = "framed", .protocol = "compact"},
    {.name = "Thrift1Spnego", .options = {"--spnego"}, .api = "thrift1", .transport = "http",
     .authentication = "spnego"},
    {.name = "Thrift1SaslPrivacy", .options = {"--sasl", "privacy"}, .api = "thrift1",
     .authentication = "sasl", .qop = "privacy"},
};
// clang-format on

/// A gateway takes seconds to start, so each kind has one test, in steps.
class GatewayMode : public ::testing::TestWithParam<Kind> {
 protected:
  void SetUp() override {
    std::vector<std::string> options = kind.options;
    options.insert(options.end(), {"--api", kind.api});
    if (kind.transport == "https") options.insert(options.end(), {"--https", TlsFolder()});
    if (kind.authentication != "none") options.insert(options.end(), {"--kerberos", Realm()});
    gateway = StartGateway(options);
    address = gateway->address();
    // Only a certificate that the system does not trust needs more than the address.
    url = kind.transport == "https" ? "https://" + address + "?" + TrustSetting() + "&"
                                    : address + "?";
  }

  void IsDiagnosed() const {
    const GatewayDiagnosis found = Diagnose(url, {.wait = 30s}).at(0);
    ASSERT_FALSE(found.problem) << found.problem->cause;
    EXPECT_EQ(std::tie(found.api, found.transport, found.protocol, found.authentication, found.qop),
              std::tie(kind.api, kind.transport, kind.protocol, kind.authentication, kind.qop));
    EXPECT_THAT(Client::Connect(found.url).ListTables(), ::testing::Contains(SharedTable()));
  }

  void ReadsWritesAndScans() const {
    const Table table = Client::Connect(url).OpenTable(SharedTable());
    const std::string prefix = kind.name + "#";
    std::vector<std::string> keys = Fill(table, prefix, 300);
    const std::string large = std::string(1'500'000, 'x') + "\0\xff"s;
    table.Put(keys[7], {{"d:large", large}});
    EXPECT_TRUE(table.Get(keys[7])->at("d:large") == large);
    EXPECT_EQ(table.Increment(keys[8], "d:count", 5), 5);
    table.Delete(keys.back());
    EXPECT_FALSE(table.MultiGet(keys).back());
    keys.pop_back();
    EXPECT_EQ(KeysOf(table.Scan(RowRange::Prefix(prefix), {.page_rows = 20})), keys);
    EXPECT_EQ(KeysOf(Direct().OpenTable(SharedTable()).Scan(RowRange::Prefix(prefix))), keys);
    EXPECT_TRUE(Fails(kFamilyNotFound, "nope", [&] { table.Get(keys[0], {.columns = {"nope"}}); }));
    if (kind.name == "SaslPrivacy") {
      const std::vector<std::string> twelve(12, keys[7]);
      EXPECT_TRUE(Fails(kTooLarge, "16 MiB", [&] { table.MultiGet(twelve); }));
    }
    if (kind.transport == "framed") {
      EXPECT_TRUE(Fails(kTooLarge, "max_frame_size",
                        [&] { table.Put(keys[0], {{"d:large", large + large}}); }));
    }
  }

  struct Attempt {
    std::string url;
    /// What the error must say. Empty if the URL must work.
    std::string complaint;
  };

  std::string ComplaintAboutSocket(const std::string& transport,
                                   const std::string& protocol) const {
    if (kind.web() && (transport == "framed" || protocol == "compact")) {
      return "use " + kind.transport + "://" + address;
    }
    if (kind.transport == "https") return "certificate is not trusted";
    if (kind.web()) return "";
    if (transport != kind.transport) return "use transport=" + kind.transport;
    return protocol == kind.protocol ? "" : "use protocol=" + kind.protocol;
  }

  std::vector<Attempt> Attempts() const {
    std::vector<Attempt> all;
    for (const char* transport : {"buffered", "framed"}) {
      for (const char* protocol : {"binary", "compact"}) {
        all.push_back({address + "?transport=" + transport + "&protocol=" + protocol + "&",
                       ComplaintAboutSocket(transport, protocol)});
      }
    }
    const std::string right = kind.web() ? kind.transport + "://" + address : address;
    if (kind.transport != "http") all.push_back({"http://" + address + "?", "use " + right});
    const std::string without_tls = kind.web() ? "use http://" : "use " + right;
    all.push_back(
        {"https://" + address + "?", kind.transport == "https" ? "not trusted" : without_tls});
    const bool open = kind.authentication == "none";
    all.push_back({url + "auth=kerberos&", open ? "lets anyone in" : ""});
    all.push_back({url + "auth=none&", open ? "" : "use auth=kerberos"});
    all.push_back(
        {url + (kind.api == "thrift1" ? "api=thrift2&" : "api=thrift1&"), "use api=" + kind.api});
    if (!open) all.push_back({url + "service=nobody&", "kinit"});
    if (!kind.qop.empty()) {
      all.push_back({url + "qop=authentication&", ""});
      all.push_back({url + "qop=privacy&", kind.qop == "privacy" ? "" : "less protection"});
    }
    if (kind.Has("--do-as")) {
      const std::string web = kind.transport == "http" ? right + "?" : url;
      all.push_back({web + "do_as=bob&header=X-Trace:1&", ""});
      all.push_back({web + "do_as=eve&", "may not act as 'eve'"});
    }
    return all;
  }

  /// With this timeout, a mismatch that took longer to name would be reported as a timeout.
  void NamesEachMismatch() const {
    const auto complaint_of = [](const std::string& tried) -> std::string {
      try {
        Client::Connect(tried + "timeout=5s").ListTables();
        return "";
      } catch (const ConnectionError& error) {
        return error.what();
      }
    };
    const std::vector<Attempt> attempts = Attempts();
    std::vector<std::future<std::string>> complaints;
    complaints.reserve(attempts.size());
    for (const Attempt& attempt : attempts) {
      complaints.push_back(std::async(std::launch::async, complaint_of, attempt.url));
    }
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const std::string complaint = complaints[i].get();
      EXPECT_THAT(complaint, HasSubstr(attempts[i].complaint)) << attempts[i].url;
      EXPECT_EQ(complaint.empty(), attempts[i].complaint.empty()) << attempts[i].url << complaint;
    }
  }

  void CreatesExactlyOrNotAtAll() const {
    const Client client = Client::Connect(url);
    const std::string name = UniqueName("split");
    const TableOptions options{.families = {"d"}, .codec = keycodec::Codec::Parse("hash:3")};
    if (!kind.can_split()) {
      EXPECT_TRUE(Fails(kUnsupported, "SPLITS", [&] { client.CreateTable(name, options); }));
      EXPECT_FALSE(Direct().TableExists(name));
      return;
    }
    client.CreateTable(name, options);
    std::vector<std::string> starts;
    for (const Region& region : Direct().DescribeTable(name).regions)
      starts.push_back(region.start);
    EXPECT_THAT(starts, ::testing::ElementsAre("", "\x01", "\x02"));
    Direct().DropTable(name);
  }

  /// The public API sends neither of these as such, but the proxy passes them on.
  void CarriesAttributesAndFamilyTimeRangesOrRefuses() const {
    const auto pool = internal::OpenBackend(internal::ParseUrl(url));
    const internal::Deadline deadline = internal::After(120s);
    const wire::TableDescriptor before = pool->Describe(SharedTable(), deadline);
    wire::TableDescriptor changed = before;
    changed.attributes["owner"] = kind.name;
    internal::PageRequest page;
    page.scan.__set_family_time_ranges({{"d", {}}});
    page.scan.family_time_ranges["d"].max = 1;
    if (kind.can_split()) {
      pool->ModifyTable(changed, deadline);
      const wire::TableDescriptor after = pool->Describe(SharedTable(), deadline);
      // The gateway writes out some defaults too.
      EXPECT_THAT(after.attributes, ::testing::IsSupersetOf(changed.attributes));
      EXPECT_THAT(after.families.at(0).attributes,
                  ::testing::IsSupersetOf(before.families.at(0).attributes));
      EXPECT_EQ(pool->ReadPage(SharedTable(), page, deadline).rows.size(), 0);
    } else {
      EXPECT_TRUE(Fails(kUnsupported, "attributes", [&] { pool->ModifyTable(changed, deadline); }));
      EXPECT_EQ(pool->Describe(SharedTable(), deadline), before);
      EXPECT_TRUE(Fails(kUnsupported, "family_time_ranges",
                        [&] { pool->ReadPage(SharedTable(), page, deadline); }));
    }
  }

  /// Tickets come from kinit here, since a client keytab would renew them unseen.
  void OutlivesItsTicket() const {
    const auto kinit = [](const char* lifetime) {
      return ChildProcess({"kinit", "-l", lifetime, "-k", "-t", Realm() + "/alice.keytab", "alice"})
          .Wait();
    };
    std::filesystem::rename(Realm() + "/client.keytab", Realm() + "/alice.keytab");
    EXPECT_TRUE(kinit("1h"));
    Relay relay(gateway->port(), [](std::string_view) { return Relay::Fate::kDeliver; });
    const Client client = Client::Connect(relay.address());
    EXPECT_TRUE(kinit("1s"));
    std::this_thread::sleep_for(2100ms);
    relay.HangUpAll();
    EXPECT_TRUE(Fails(kAuthentication, "kinit", [&] { client.ListTables(); }));
    EXPECT_TRUE(kinit("1h"));
    EXPECT_NO_THROW(client.ListTables());
    std::filesystem::rename(Realm() + "/alice.keytab", Realm() + "/client.keytab");
  }

  const Kind& kind = GetParam();
  std::unique_ptr<LaunchedServer> gateway;
  std::string address;
  /// It ends where a setting may follow.
  std::string url;
};

TEST_P(GatewayMode, WorksAndNamesEachMismatch) {
  ASSERT_NO_FATAL_FAILURE(IsDiagnosed());
  ReadsWritesAndScans();
  NamesEachMismatch();
  if (kind.transport == "framed" || kind.api == "thrift1") CreatesExactlyOrNotAtAll();
  if (kind.transport == "framed" && kind.api == "thrift2") {
    CarriesAttributesAndFamilyTimeRangesOrRefuses();
  }
  if (kind.name == "SaslPrivacy" || kind.name == "Thrift1Spnego") OutlivesItsTicket();
}

INSTANTIATE_TEST_SUITE_P(Each, GatewayMode, ::testing::ValuesIn(kKinds),
                         ::testing::PrintToStringParamName());

TEST(Https, RefusesATrustedCertificateForAnotherHost) {
  const std::string folder = ScratchFolder() / "other_tls";
  const auto gateway = StartGateway({"--https", folder, "--certificate-host", "other.invalid"});
  EXPECT_TRUE(Fails(kAuthentication, "host name 'localhost'", [&] {
    Client::Connect("https://" + gateway->address() + "?ca_file=" + folder + "/gateway.pem");
  }));
}

}  // namespace
}  // namespace hbase_client::test
