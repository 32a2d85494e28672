// Small inputs on which other salted tables have gone wrong, and traps of HBase's that mem:// must
// share. All but the Memory tests run on real HBase too.

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hbase_client/filter.h>
#include "tests/support/api_fixture.h"
#include "tests/support/differential/oracle.h"
#include "tests/support/errors.h"
#include "tests/support/mocked_table.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using keycodec::Codec;
using keycodec::RowRange;
using Keys = std::vector<std::string>;
using enum ErrorCode;

std::string Rendered(Scanner rows) {
  std::string text;
  for (const Row& row : rows) text += Render(row) + ';';
  return text;
}

/// The keys of a scan, with a space between them.
std::string Scanned(const Table& table, const RowRange& range, const ScanOptions& options = {}) {
  std::string keys;
  for (const std::string& key : KeysOf(table.Scan(range, options))) {
    keys += (keys.empty() ? "" : " ") + key;
  }
  return keys;
}

class Cases : public ApiTest {
 protected:
  /// The rows a to h in four buckets: a and e, b and f, c and g, d and h.
  Table EightRows(std::optional<Keys> split_points = {}) {
    Table table = NewTable(
        {.families = {"d"}, .codec = Codec::Hbasewd(4), .split_points = std::move(split_points)});
    PutKeys(table, {"a", "b", "c", "d", "e", "f", "g", "h"});
    return table;
  }

  Keys StoredKeys(const Table& table) const {
    Keys keys;
    for (const Row& row : Oracle(client(), table.name()).Scan()) keys.emplace_back(row.key());
    return keys;
  }
};

TEST_F(Cases, BoundsAndOrderHoldWhereverRegionsEnd) {
  const RowRange all = RowRange::All();
  for (const Table& table : {EightRows(), EightRows(Keys()), EightRows(Keys{"\1f"})}) {
    EXPECT_EQ(StoredKeys(table), (Keys{"\0a"s, "\0e"s, "\1b", "\1f", "\2c", "\2g", "\3d", "\3h"}));
    EXPECT_EQ(Scanned(table, RowRange::AtLeast("e")), "e f g h");
    EXPECT_EQ(Scanned(table, all, {.limit = 3, .reverse = true}), "h g f");
    EXPECT_EQ(
        Scanned(table, RowRange::FromScanBounds("g", "b", true), {.reverse = true, .page_rows = 1}),
        "g f e d c");
    for (const bool reverse : {false, true}) {
      EXPECT_EQ(Scanned(table, RowRange::Closed("c", "c"), {.reverse = reverse}), "c");
      EXPECT_EQ(Scanned(table, RowRange::HalfOpen("c", "c"), {.reverse = reverse}), "");
    }
    PutKeys(table, {"\x80", "\x7F"});
    EXPECT_EQ(Scanned(table, all), "a b c d e f g h \x7F \x80");
  }
}

TEST_F(Cases, KeyFiltersSeeLogicalKeys) {
  const Table table = EightRows();
  const auto passing = [&](const std::string& filter) {
    return Scanned(table, RowRange::All(), {.filter = filter});
  };
  EXPECT_EQ(passing("PrefixFilter('c')"), "c");
  EXPECT_EQ(passing("RowFilter(>=,'binary:e')"), "e f g h");
  EXPECT_EQ(passing("InclusiveStopFilter('c')"), "a b c");
  EXPECT_EQ(passing("PageFilter(2)"), "a b");
  EXPECT_EQ(passing("(PrefixFilter('a') OR PrefixFilter('b') AND ValueFilter(=,'binary:b'))"),
            "a b");
}

TEST_F(Cases, PrefixesTokensAndPagesKeepWholeRows) {
  const Table table = Create("hash:4");
  PutKeys(table, {"1", "10", "2"});
  Scanner first = table.Scan();
  ASSERT_NE(first.Next(), nullptr);
  EXPECT_EQ(Scanned(table, RowRange::All(), {.resume_token = first.ResumeToken()}), "10 2");

  PutKeys(table, {"111", "112", "ab", "abc", "ac"});
  EXPECT_EQ(Scanned(table, RowRange::Prefix("11").Intersect(RowRange::AtLeast("112"))), "112");
  EXPECT_EQ(Scanned(table, RowRange::AtLeast("112"), {.filter = filter::KeyPrefix("11")}), "112");
  EXPECT_EQ(Scanned(table, RowRange::Prefix("ab"), {.reverse = true}), "abc ab");

  table.Put("wide", {{"d:1", "a"}, {"d:2", "b"}, {"d:3", "c"}, {"d:4", "d"}, {"d:5", "e"}});
  const ScanOptions by_value{.filter = filter::ColumnIs("d:5", filter::Equals("e")),
                             .page_rows = 2};
  EXPECT_EQ(Rendered(table.Scan(RowRange::All(), by_value)),
            "wide d:1@now=a d:2@now=b d:3@now=c d:4@now=d d:5@now=e;");
}

TEST_F(Cases, AReversedScanPassesTheCellsThatAForwardOneDoes) {
  using namespace filter;
  const Table table = Create("hash:4", {"d", "e"});
  table.Put("k", {{"d:a", "1"}, {"d:b", "2"}, {"d:c", "3"}, {"d:d", "4"}, {"e:b", "5"}},
            {.timestamp = 1});
  const auto reversed = [&](const std::string& filter) {
    return Rendered(table.Scan(RowRange::All(), {.reverse = true, .filter = filter}));
  };
  EXPECT_EQ(reversed(QualifierPrefix("b") || QualifierRange("c", false, "e", true)),
            "k d:b@1=2 d:d@1=4 e:b@1=5;");
  EXPECT_EQ(reversed(QualifierPrefixes({"c", "d"}) || Value(Equals("1"))),
            "k d:a@1=1 d:c@1=3 d:d@1=4;");
  EXPECT_EQ(reversed(ColumnIs("e:b", Equals("5"))), Rendered(table.Scan()));
}

TEST_F(Cases, ACountKeepsItsFiltersDirectionUnderACodecWithNoOrder) {
  const Table table = Create("reverse");
  PutKeys(table, {"a", "b", "c", "d"});
  EXPECT_EQ(table.Count(RowRange::All(), {.filter = filter::InclusiveStop("b")}), 2);
  EXPECT_EQ(table.Count(RowRange::All(), {.reverse = true, .filter = filter::InclusiveStop("b")}),
            3);
}

TEST_F(Cases, NamingAFamilyTwiceTakesNothingAway) {
  const Table table = Create("hash:4");
  table.Put("k", {{"d:a", "1"}, {"d:b", "2"}}, {.timestamp = 5});
  EXPECT_EQ(Render(table.Get("k", {.columns = {"d", "d:a"}})), "k d:a@5=1 d:b@5=2");
  table.Apply(Mutation("k").DeleteFamily("d", 9).DeleteFamily("d", 1));
  EXPECT_FALSE(table.Exists("k"));
}

TEST_F(Cases, ANarrowReadTouchesOnlyItsRows) {
  const Table loaded = Create("hash:4");
  Keys keys;
  for (int i = 0; i < 3000; ++i) keys.push_back(MockedTable::Key(i));
  PutKeys(loaded, keys);

  const auto gateway =
      testing::MockGateway::Create({std::make_shared<Client>(client()), &BackendOf(client())});
  const Table table = testing::Connect(gateway).OpenTable(loaded.name());
  std::atomic<std::size_t> rows_read = 0;
  EXPECT_CALL(*gateway, ReadPage).Times(4).WillRepeatedly([&](const auto&... request) {
    testing::Page page = gateway->backing().ReadPage(request...);
    rows_read += page.rows.size();
    return page;
  });
  EXPECT_EQ(KeysOf(table.Scan(RowRange::HalfOpen(keys[1500], keys[1510]))).size(), 10);
  EXPECT_EQ(rows_read, 10);

  EXPECT_CALL(*gateway, Get(::testing::_, ::testing::SizeIs(1), ::testing::_)).Times(1);
  EXPECT_TRUE(table.Get(keys[7]));
}

TEST_F(Cases, NegativeHashesFindTheirBuckets) {
  const std::string smallest_hash = "\x96\x00\xF6\x00\x13\xFE"s;
  const Table three = Create("phoenix:3,write=raw");
  PutKeys(three, {smallest_hash});
  EXPECT_EQ(StoredKeys(three), Keys{'\2' + smallest_hash});

  const Table ten = Create("phoenix:10,write=raw");
  PutKeys(ten, {"user-101", "\x80"});
  EXPECT_EQ(StoredKeys(ten), (Keys{"\x07\x80", "\x09user-101"}));
  EXPECT_EQ(Scanned(ten, RowRange::All()), "user-101 \x80");
}

TEST_F(Cases, AnotherCodecIsRefusedAndChangesNothing) {
  const Table plain = Create("none");
  PutKeys(plain, {"a", "b"});
  for (const char* remedy : {"attach", "copy"}) {
    EXPECT_TRUE(
        Fails(kCodecMismatch, remedy, [&] { client().OpenTable(plain.name(), Codec::Hash(4)); }));
  }
  EXPECT_THROW(client().Attach(plain.name(), Codec::Hash(4), {.force = true}), CodecMismatchError);
  EXPECT_EQ(client().DescribeTable(plain.name()).codec, Codec());
  EXPECT_EQ(StoredKeys(plain), (Keys{"a", "b"}));

  const Table four = Create("hash:4");
  for (const char* shown : {"hash:4", "hash:5"}) {
    EXPECT_TRUE(
        Fails(kCodecMismatch, shown, [&] { client().OpenTable(four.name(), Codec::Hash(5)); }));
  }
}

TEST_F(Cases, EveryWritePathStoresOneKeyAndNoneStoresABadOne) {
  const Table table = Create("hash:4");
  EXPECT_TRUE(Fails(kInvalidArgument, "empty", [&] { table.Put("", {{"d:q", "1"}}); }));
  EXPECT_TRUE(
      Fails(kInvalidArgument, "32", [&] { table.Put(std::string(32767, 'k'), {{"d:q", "1"}}); }));

  table.Put("key", {{"d:put", "1"}});
  PutKeys(table, {"key"});
  table.Increment("key", "d:n");
  table.Append("key", {{"d:log", "1"}});
  EXPECT_TRUE(table.CheckAndPut("key", Condition::Equals("d:put", "1"), {{"d:checked", "1"}}));
  table.Apply(Mutation("key").DeleteColumn("d:put").Put("d:atomic", "1"));
  EXPECT_EQ(StoredKeys(table), Keys{table.codec().Encode("key")});
  EXPECT_EQ(table.Get("key").value().cells().size(), 5);
  table.Delete("key");
  EXPECT_EQ(StoredKeys(table), Keys());
}

TEST_F(Cases, SequentialKeysAreStoredSaltedAndSpreadOverEveryServer) {
  const Table table = Create("hash:16");
  Keys keys;
  for (int i = 0; i < 2000; ++i) keys.push_back(MockedTable::Key(i));
  PutKeys(table, keys);

  const std::vector<Region> regions = client().DescribeTable(table.name()).regions;
  ASSERT_EQ(regions.size(), 16);
  std::map<std::string, int> rows_by_server;
  Keys unsalted;
  for (const std::string& stored : StoredKeys(table)) {
    const Region& region = regions.at(static_cast<unsigned char>(stored.front()));
    ASSERT_TRUE(RowRange::FromScanBounds(region.start, region.stop, false).Contains(stored));
    ++rows_by_server[region.server];
    unsalted.push_back(stored.substr(1));
  }
  std::ranges::sort(unsalted);
  EXPECT_EQ(unsalted, keys);
  EXPECT_THAT(rows_by_server, ::testing::SizeIs(4));
  EXPECT_THAT(rows_by_server, ::testing::Each(::testing::Pair(::testing::_, ::testing::Gt(400))));
}

TEST_F(Cases, SaltHonoursAFamilysVersionsAndTtl) {
  const std::vector<Family> families = {{"d", {.versions = 3, .ttl = 1h}}};
  const Timestamp now = std::chrono::system_clock::now().time_since_epoch() / 1ms;
  const Timestamp expired = now - 2h / 1ms;
  for (const Table& table : {Create("none", families), Create("salt:4", families)}) {
    for (int i = 1; i <= 8; ++i) {
      table.Put("busy", {{"d:q", std::to_string(i)}}, {.timestamp = now - 100 + i});
      table.Put("gone", {{"d:q", "old"}}, {.timestamp = expired + i});
      table.Put("half", {{"d:q", "old"}}, {.timestamp = expired + i});
    }
    table.Put("half", {{"d:q", "new"}});
    EXPECT_EQ(Render(table.Get("busy", {.versions = 9})), "busy d:q@now=8 d:q@now=7 d:q@now=6");
    EXPECT_EQ(Render(table.Get("half", {.versions = 9})), "half d:q@now=new");
    EXPECT_EQ(Rendered(table.Scan(RowRange::All(), {.versions = 2})),
              "busy d:q@now=8 d:q@now=7;half d:q@now=new;");
    EXPECT_FALSE(table.Exists("gone"));
    EXPECT_EQ(table.Count(), 2);
    if (table.codec() != Codec()) {
      EXPECT_GT(StoredKeys(table).size(), 2) << "the versions must lie in several buckets";
    }
  }
}

TEST(MemoryCases, NoBucketIsLostWhenAllFinishTogether) {
  const MockedTable mocked("hbasewd:4");
  PutKeys(mocked.table, {"a", "b", "c", "d"});
  const Table unmocked =
      testing::Connect({mocked.gateway, &mocked.gateway->backing()}).OpenTable("t");
  for (int i = 0; i < 10'000; ++i) ASSERT_EQ(Scanned(unmocked, RowRange::All()), "a b c d");

  ON_CALL(*mocked.gateway, ReadPage).WillByDefault([&](auto& name, auto& request, auto deadline) {
    if (request.scan.start.starts_with('\2')) testing::ThrowError(kServer, "injected");
    return mocked.gateway->backing().ReadPage(name, request, deadline);
  });
  EXPECT_TRUE(Fails(kServer, "bucket 2", [&] { Scanned(mocked.table, RowRange::All()); }));
}

/// Calls that go straight to the gateway.
class Traps : public ApiTest {
 protected:
  static internal::Deadline Soon() { return internal::After(1min); }

  static internal::PageRequest PageOf(const std::string& start, const std::string& stop) {
    internal::PageRequest request{.rows = 10};
    request.scan.__set_start(start);
    request.scan.__set_stop(stop);
    return request;
  }

  internal::Backend& backend() const { return BackendOf(client()); }
};

TEST_F(Traps, PagesAndDeletesMeanWhatTheyDoInHBase) {
  const Table table = NewTable({.families = {"d"}, .split_points = Keys{"c"}});
  const auto read = [&](const internal::PageRequest& request) {
    return backend().ReadPage(table.name(), request, Soon());
  };
  PutKeys(table, {"a", "b", "c", "d"});
  EXPECT_EQ(read(PageOf("b", "b")).rows.size(), 1);
  EXPECT_EQ(read(PageOf("c", "b")).rows.size(), 0);

  internal::PageRequest request = PageOf("", "");
  request.max_bytes = 1;
  EXPECT_EQ(read(request).rows.size(), 2);
  EXPECT_TRUE(read(request).resume_after);
  request = PageOf("", "");
  request.scan.__set_filter("PageFilter(1)");
  EXPECT_EQ(read(request).rows.size(), 2) << "one for each region";

  table.Delete("masked", {.timestamp = 10});
  table.Put("masked", {{"d:q", "same"}}, {.timestamp = 10});
  EXPECT_FALSE(table.Exists("masked"));

  wire::Delete deletion;
  deletion.row = "a";
  deletion.__set_columns({wire::Column()});
  deletion.columns[0].family = "d";
  backend().Delete(table.name(), {deletion}, Soon());
  EXPECT_TRUE(table.Exists("a")) << "by default a family alone means its empty qualifier";
  deletion.__set_columns({});
  deletion.__set_timestamp(1);
  backend().Delete(table.name(), {deletion}, Soon());
  EXPECT_FALSE(table.Exists("a")) << "an empty list deletes the row, whatever the timestamp";
}

TEST_F(Traps, FailuresHaveTheSameCodes) {
  const Table table = Create("none");
  const std::string missing = NewTableName();
  const auto get = [&](const std::string& name, const GetOptions& options = {}) {
    return [=, this] { Oracle(client(), name).Get("a", options); };
  };
  EXPECT_TRUE(Fails(kTableNotFound, "", get(missing)));
  EXPECT_TRUE(backend().Regions(missing, Soon()).empty());
  EXPECT_TRUE(Fails(kFamilyNotFound, "nope", get(table.name(), {.columns = {"nope"}})));
  PutKeys(table, {"a"});
  EXPECT_TRUE(Fails(kServer, "not a long", [&] { table.Increment("a", "d:q"); }));
  EXPECT_TRUE(Fails(kServer, "not disabled", [&] { backend().DeleteTable(table.name(), Soon()); }));
  client().DisableTable(table.name());
  EXPECT_TRUE(Fails(kTableDisabled, "disabled", get(table.name())));
  EXPECT_TRUE(Fails(kTableDisabled, "", [&] { backend().DisableTable(table.name(), Soon()); }));
}

}  // namespace
}  // namespace hbase_client::test
