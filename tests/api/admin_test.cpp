#include <thread>

#include <gmock/gmock.h>

#include "tests/support/api_fixture.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using keycodec::Codec;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using namespace std::chrono_literals;
using enum ErrorCode;

class Admin : public ApiTest {
 protected:
  /// The table still has the codec hash:3 and a region for each bucket.
  void ExpectIntact(const std::string& name) {
    const TableDescription description = client().DescribeTable(name);
    EXPECT_EQ(description.codec.spec(), "hash:3");
    std::vector<std::string> starts;
    starts.reserve(description.regions.size());
    for (const Region& region : description.regions) starts.push_back(region.start);
    EXPECT_THAT(starts, ElementsAre("", "\x01", "\x02"));
  }
};

TEST_F(Admin, ATableKeepsItsCodecSplitsAndSettingsThroughItsLife) {
  const FamilySettings settings{.versions = 3,
                                .ttl = 24h,
                                .compression = Compression::kGzip,
                                .bloom_filter = BloomFilter::kRowColumn};
  const Table table = Create("hash:3", {{"d", settings}, "old"});
  const std::string& name = table.name();
  EXPECT_THAT(client().ListTables(), Contains(name));
  EXPECT_EQ(client().DescribeTable("default:" + name).families.front(), Family("d", settings));
  table.Put("k", {{"d:q", "kept"}, {"old:q", "lost"}});

  client().AlterTable(name,
                      {.add = {"new"}, .modify = {{"d", {.versions = 5}}}, .remove = {"old"}});
  ExpectIntact(name);
  FamilySettings altered = settings;
  altered.versions = 5;
  const std::vector<Family> families = client().DescribeTable(name).families;
  ASSERT_EQ(families.size(), 2);
  EXPECT_EQ(families[0], Family("d", altered));
  table.Put("k", {{"new:q", "added"}});
  EXPECT_EQ(table.Get("k")->cells().size(), 2);
  EXPECT_EQ(table.Get("k")->at("d:q"), "kept");

  const Table copy = client().CreateTable(NewTableName(), {.like = name});
  EXPECT_EQ(client().DescribeTable(copy.name()).families, families);
  EXPECT_EQ(copy.codec(), Codec());

  client().DisableTable(name);
  client().DisableTable(name);
  EXPECT_FALSE(client().DescribeTable(name).enabled);
  EXPECT_TRUE(Fails(kTableDisabled, "disabled", [&] { table.Put("k", {{"d:q", "no"}}); }));
  client().EnableTable(name);
  EXPECT_EQ(table.Get("k")->at("d:q"), "kept");

  client().TruncateTable(name);
  ExpectIntact(name);
  EXPECT_THAT(KeysOf(table.Scan()), IsEmpty());

  client().DropTable(name);
  EXPECT_THAT(client().ListTables(), Not(Contains(name)));
  EXPECT_TRUE(Fails(kTableNotFound, name, [&] { table.Get("k"); }));
  EXPECT_TRUE(Fails(kTableNotFound, name, [&] { client().OpenTable(name); }));
  EXPECT_TRUE(Fails(kTableNotFound, name, [&] { client().DropTable(name); }));
}

TEST_F(Admin, RefusesWhatWouldHarmATable) {
  const std::string name = Create("hash:3").name();
  const auto create = [&](const char* spec, const char* family, bool if_not_exists) {
    return client().CreateTable(
        name, {.families = {family}, .codec = Codec::Parse(spec), .if_not_exists = if_not_exists});
  };
  EXPECT_TRUE(Fails(kTableExists, name, [&] { create("hash:3", "d", false); }));
  EXPECT_TRUE(Fails(kCodecMismatch, "hash:3, not hash:5", [&] { create("hash:5", "d", true); }));
  EXPECT_TRUE(Fails(kFamilyNotFound, "'e'", [&] { create("hash:3", "e", true); }));
  EXPECT_EQ(create("hash:3", "d", true).codec().spec(), "hash:3");
  EXPECT_TRUE(
      Fails(kCodecMismatch, "hash:3, not none", [&] { client().OpenTable(name, Codec()); }));

  const auto alter = [&](const Alteration& change) { client().AlterTable(name, change); };
  EXPECT_TRUE(Fails(kInvalidArgument, "at least one family", [&] { alter({.remove = {"d"}}); }));
  EXPECT_TRUE(Fails(kFamilyNotFound, "hbsalt1", [&] { alter({.remove = {"hbsalt1.hash.3"}}); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "markers", [&] { alter({.add = {"hbsalt1.hash.4"}}); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "already", [&] { alter({.add = {"d"}, .remove = {"d"}}); }));
  ExpectIntact(name);
}

TEST_F(Admin, CreatesNothingFromBadInput) {
  const std::string name = NewTableName();
  const auto refused = [&](std::string_view text, const TableOptions& options) {
    return Fails(kInvalidArgument, text, [&] { client().CreateTable(name, options); });
  };
  EXPECT_TRUE(refused("at least one family", {}));
  EXPECT_TRUE(refused("illegal name", {.families = {"d:q"}}));
  EXPECT_TRUE(refused("twice", {.families = {"d", "d"}}));
  EXPECT_TRUE(refused("1 version", {.families = {{"d", {.versions = 0}}}}));
  EXPECT_TRUE(refused("TTL", {.families = {{"d", {.ttl = 0s}}}}));
  EXPECT_TRUE(refused("distinct", {.families = {"d"}, .split_points = std::vector{name, name}}));
  EXPECT_FALSE(client().TableExists(name));
  EXPECT_TRUE(Fails(kInvalidArgument, "not a table name",
                    [&] { client().CreateTable("a b", {.families = {"d"}}); }));
}

TEST_F(Admin, TablesLiveInNamespaces) {
  const std::string space = NewTableName();
  const std::string name = space + ":t";
  const TableOptions options{.families = {"d"}, .codec = Codec::Hash(2)};
  EXPECT_TRUE(Fails(kNamespaceNotFound, space, [&] { client().CreateTable(name, options); }));

  client().CreateNamespace(space);
  EXPECT_THAT(client().ListNamespaces(), Contains(space));
  client().CreateTable(name, options).Put("k", {{"d:q", "v"}});
  EXPECT_THAT(KeysOf(client().OpenTable(name).Scan()), ElementsAre("k"));
  EXPECT_THAT(client().ListTables(), Contains(name));
  EXPECT_THROW(client().DropNamespace(space), Error);

  client().DropTable(name);
  client().DropNamespace(space);
  EXPECT_THAT(client().ListNamespaces(), Not(Contains(space)));
}

TEST_F(Admin, AttachesOnlyACodecThatTheRowsProve) {
  const Table raw = Create("none");
  const std::string& name = raw.name();
  const Codec codec = Codec::Hbasewd(16);
  EXPECT_TRUE(Fails(kCodecMismatch, "the option force", [&] { client().Attach(name, codec); }));

  Writer writer = raw.NewWriter();
  for (int i = 1000; i < 4000; ++i) writer.Put(codec.Encode(std::to_string(i)), {{"d:q", "v"}});
  writer.Close();
  // The first buckets' rows fit 4 and 8 buckets too.
  for (const char* wrong : {"hbasewd:4", "hbasewd:8", "hbasewd:32", "hash:16"}) {
    EXPECT_TRUE(
        Fails(kCodecMismatch, "does not fit", [&] { client().Attach(name, Codec::Parse(wrong)); }));
  }
  EXPECT_EQ(client().DescribeTable(name).codec, Codec());

  const Table viewer = client().OpenTable(name, codec);
  EXPECT_EQ(KeysOf(viewer.Scan()).front(), "1000");
  EXPECT_TRUE(Fails(kReadOnly, "attach", [&] { viewer.Delete("1000"); }));

  client().Attach(name, codec);
  viewer.Delete("1000");
  EXPECT_EQ(KeysOf(client().OpenTable(name).Scan()).front(), "1001");
  client().Detach(name);
  EXPECT_TRUE(raw.Exists(codec.Encode("1001")));
  EXPECT_EQ(raw.Count(), 2999);
}

TEST_F(Admin, AHandleFollowsATableThatAnotherClientRecreates) {
  const Table pinned = Create("hash:2");
  const Table following = client().OpenTable(pinned.name());
  const Client other = Client::Connect(Url());
  other.DropTable(pinned.name());
  const Table recreated =
      other.CreateTable(pinned.name(), {.families = {"d"}, .codec = Codec::Reverse()});

  following.Put("abc", {{"d:q", "v"}});
  EXPECT_TRUE(recreated.Exists("abc"));
  EXPECT_TRUE(
      Fails(kCodecMismatch, "reverse, not hash:2", [&] { pinned.Put("x", {{"d:q", "v"}}); }));
  EXPECT_EQ(recreated.Count(), 1);
}

}  // namespace
}  // namespace hbase_client::test
