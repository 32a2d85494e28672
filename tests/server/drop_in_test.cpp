#include <atomic>
#include <thread>

#include <hbase_client/salted_transport.h>
#include <hbase_client/wire/Thrift1.h>
#include "backend/timestamps.h"
#include "base/names.h"
#include "routing/layout_reader.h"
#include "tests/server/fixture.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"

namespace hbase_client::test {
namespace {

using internal::ToWireName;
using keycodec::Codec;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::StartsWith;
using ::testing::Throws;

class DropIn : public ::testing::Test {
 protected:
  std::shared_ptr<TProtocol> Connect(ThriftApi api, const TableRules& rules = {},
                                     const Dialect& dialect = {}) const {
    return Speak(std::make_shared<SaltedTransport>(hbase.client, api, rules), dialect);
  }

  MockedTable hbase{"hash:16"};
  wire1::Thrift1Client one{Connect(ThriftApi::kThrift1)};
  wire::Thrift2Client two{Connect(ThriftApi::kThrift2)};
  wire::Result result;
};

TEST_F(DropIn, FollowsTheCallersFramingAndProtocol) {
  for (const Dialect dialect :
       {Dialect{false, false}, {false, true}, {true, false}, {true, true}}) {
    const std::string value(70'000 + 2 * int{dialect.framed} + int{dialect.compact}, '\xFF');
    wire::Thrift2Client writer(Connect(ThriftApi::kThrift2, {}, dialect));
    writer.put("t", PutOf("k", value));
    writer.get(result, "t", GetOf("k"));
    EXPECT_EQ(result.row, "k");
    EXPECT_EQ(result.cells.at(0).value, value);

    std::vector<wire1::Result> rows;
    wire1::Thrift1Client(Connect(ThriftApi::kThrift1, {}, dialect))
        .getRows(rows, "t", {"missing", "k"}, {});
    ASSERT_EQ(rows.size(), 1);
    EXPECT_EQ(rows[0].columns.at("d:q").value, value);
  }
}

TEST_F(DropIn, AnswersCallsThatAreSentAheadInOrder) {
  hbase.Fill(4, 1000);
  const std::vector<std::string> keys = Keys(0, 4);
  for (int i = 0; i < 3; ++i) two.send_get("t", GetOf(keys[i]));
  for (const std::string& key : keys) {
    two.recv_get(result);
    EXPECT_EQ(result.row, key);
    if (key == keys[0]) two.send_get("t", GetOf(keys[3]));
  }
}

wire1::RowMutations RowOf(const std::string& key, bool is_delete) {
  wire1::RowMutations row;
  row.row = key;
  row.mutations.emplace_back().column = "d:q";
  row.mutations.front().is_delete = is_delete;
  return row;
}

TEST_F(DropIn, GivesEveryRowOfABatchItsTimestampAndAttributes) {
  const wire1::Attributes attributes{{"a", "1"}, {"b", "2"}};
  const std::vector rows{RowOf("k1", false), RowOf("k2", true), RowOf("k3", false)};
  for (const bool compact : {false, true}) {
    wire1::Thrift1Client client(Connect(ThriftApi::kThrift1, {}, {.compact = compact}));
    std::vector<wire::Put> puts;
    std::vector<wire::Delete> deletes;
    EXPECT_CALL(*hbase.gateway, Put).WillRepeatedly(::testing::SaveArg<1>(&puts));
    EXPECT_CALL(*hbase.gateway, Delete).WillRepeatedly(::testing::SaveArg<1>(&deletes));
    const auto expect_all = [&](std::optional<Timestamp> timestamp) {
      ASSERT_EQ(puts.size(), 2);
      for (const wire::Put& put : puts) {
        EXPECT_EQ(put.attributes, attributes);
        EXPECT_EQ(internal::TimestampOf(put, put.cells.at(0)), timestamp);
      }
      EXPECT_EQ(deletes.at(0).attributes, attributes);
      const wire::Column& column = deletes.at(0).columns.at(0);
      EXPECT_EQ(column.__isset.timestamp ? std::optional(column.timestamp) : std::nullopt,
                timestamp);
    };
    client.mutateRowsTs("t", rows, 7, attributes);
    expect_all(7);
    client.mutateRows("t", rows, attributes);
    expect_all(std::nullopt);
  }
}

/// A step is "COLUMN=VALUE" to put, or a column or family alone to delete.
wire1::RowMutations EntryOf(const std::string& key, const std::vector<std::string>& steps) {
  wire1::RowMutations entry;
  entry.row = key;
  for (const std::string& step : steps) {
    wire1::Mutation& mutation = entry.mutations.emplace_back();
    const std::size_t equals = step.find('=');
    mutation.column = step.substr(0, equals);
    mutation.is_delete = equals == std::string::npos;
    if (!mutation.is_delete) mutation.value = step.substr(equals + 1);
  }
  return entry;
}

/// Each cell as "KEY COLUMN=VALUE".
std::vector<std::string> CellsOf(const Table& table) {
  std::vector<std::string> cells;
  for (const Row& row : table.Scan()) {
    for (const Cell& cell : row.cells()) {
      cells.push_back(std::string(row.key()) + " " + std::string(cell.family) + ":" +
                      std::string(cell.qualifier) + "=" + std::string(cell.value));
    }
  }
  return cells;
}

TEST_F(DropIn, ABatchKeepsTheOrderOfEachRowsPutsAndDeletes) {
  for (const std::string kind : {"hash", "salt"}) {
    const Table table = hbase.client.CreateTable(
        kind, {.families = {"d", "e"}, .codec = Codec::Parse(kind + ":4")});
    for (const char* key : {"a", "b", "c"}) table.Put(key, {{"d:old", "0"}});
    one.mutateRows(kind,
                   {
                       EntryOf("a", {"d", "e", "d:q=1"}),
                       EntryOf("b", {"d:q=1", "d:r=1", "e:q=1"}),
                       EntryOf("c", {"d:q=1", "d:=1", "d:r=1", "d:q", "d:", "d:q=2"}),
                       EntryOf("b", {"d"}),
                       EntryOf("b", {"d:r=2"}),
                       EntryOf("d", {"d:q=1"}),
                       EntryOf("e", {"d:q=1"}),
                       EntryOf("d", {"d:q", "d:q=2", "d:q"}),
                   },
                   {});
    EXPECT_THAT(CellsOf(table), ElementsAre("a d:q=1", "b d:r=2", "b e:q=1", "c d:old=0", "c d:q=2",
                                            "c d:r=1", "e d:q=1"))
        << kind;
  }
}

TEST_F(DropIn, ARowOfABatchThatLacksItsKeyDoesNotTakeTheLastOnes) {
  using apache::thrift::protocol::TType;
  TProtocol& out = *one.getOutputProtocol();
  out.writeMessageBegin("mutateRows", apache::thrift::protocol::T_CALL, 0);
  out.writeFieldBegin("", TType::T_LIST, 2);
  out.writeListBegin(TType::T_STRUCT, 2);
  RowOf("k", false).write(&out);
  out.writeFieldBegin("", TType::T_LIST, 2);
  out.writeListBegin(TType::T_STRUCT, 1);
  RowOf("", false).mutations.front().write(&out);
  out.writeFieldStop();
  out.writeFieldBegin("", TType::T_I64, 9);  // Of a later HBase.
  out.writeI64(0);
  out.writeFieldBegin("", TType::T_STRING, 1);
  out.writeBinary("t");
  out.writeFieldStop();
  out.getTransport()->flush();
  EXPECT_THAT([&] { one.recv_mutateRows(); }, FailsWith<wire1::IllegalArgument>("empty"));
  EXPECT_FALSE(hbase.table.Exists("k"));
}

TEST_F(DropIn, NamesTheRowThatSpoilsABatch) {
  std::vector puts{PutOf("good"), PutOf("bad"), PutOf("fine")};
  puts[1].cells.clear();
  EXPECT_THAT([&] { two.putMultiple("t", puts); }, FailsWith("putMultiple 'bad' in table 't'"));

  std::vector rows{RowOf("good", false), RowOf("bad", true)};
  rows[1].mutations.front().column = "nope:q";
  EXPECT_THAT([&] { one.mutateRows("t", rows, {}); }, FailsWith<wire1::IoError>("'bad'"));
  EXPECT_FALSE(hbase.table.Exists("good"));
}

using DropInLeases = WithManualClock<DropIn>;

TEST_F(DropInLeases, TransportsOfOneClientShareTheirLooksAtTheMarker) {
  std::vector<wire1::Result> rows;
  const auto use_both = [&] {
    two.get(result, "t", GetOf("k"));
    one.getRow(rows, "t", "k", {});
  };
  use_both();
  clock.Advance(internal::kLayoutLease);
  EXPECT_CALL(*hbase.gateway, Describe).Times(1);
  use_both();
}

TEST_F(DropIn, ANewTransportSeesAtOnceATableThatWasMadeAnew) {
  two.put("t", PutOf("old"));
  const Client other = testing::Connect(hbase.gateway);
  other.DropTable("t");
  const Table table = other.CreateTable("t", {.families = {"d"}, .codec = Codec::Reverse()});
  one.mutateRows("t", {RowOf("new", false)}, {});
  EXPECT_TRUE(table.Exists("new"));
}

TEST_F(DropIn, NamesTheApiToACallerOfTheOther) {
  wire1::Thrift1Client wrong(Connect(ThriftApi::kThrift2));
  std::vector<std::string> names;
  EXPECT_THAT([&] { wrong.getTableNames(names); },
              ::testing::ThrowsMessage<apache::thrift::TApplicationException>(
                  ::testing::HasSubstr("speaks Thrift2")));
  EXPECT_EQ(wrong.getThriftServerType(), wire1::ServerType::kThrift2);
}

TEST_F(DropIn, FailsWithTheApisOwnExceptions) {
  EXPECT_THAT([&] { two.get(result, "nope", GetOf("k")); }, FailsWith("TableNotFoundException"));
  EXPECT_THAT([&] { FetchKeys(two, 7, 1); }, FailsWith<wire::IllegalArgument>("scanner"));
  EXPECT_THAT([&] { one.scannerClose(7); }, FailsWith<wire1::IllegalArgument>("scanner"));
  EXPECT_THAT([&] { one.atomicIncrement("t", "", "d:n", 1); },
              FailsWith<wire1::IllegalArgument>("empty"));
  EXPECT_THAT([&] { one.createTable("t", {}); }, FailsWith<wire1::AlreadyExists>("exists"));

  EXPECT_CALL(*hbase.gateway, Put).WillOnce(testing::FailWith(ErrorCode::kOutcomeUnknown));
  EXPECT_THAT(
      [&] { two.put("t", PutOf("k")); },
      Throws<wire::IoError>(AllOf(Field(&wire::IoError::message, StartsWith("outcome unknown")),
                                  Field(&wire::IoError::can_retry, false))));
}

TEST_F(DropIn, ChecksBothStepsOfAMixedWriteFirstAndOwnsUpIfOneFails) {
  wire1::RowMutations row;
  row.row = "k";
  row.mutations.resize(2);
  row.mutations[0].column = "d:q";
  row.mutations[0].is_delete = true;
  row.mutations[1].column = "nope:q";
  hbase.table.Put("k", {{"d:q", "v"}});
  const auto write = [&] { one.mutateRows("t", {row}, {}); };
  EXPECT_THAT(write, FailsWith<wire1::IoError>("NoSuchColumnFamilyException"));
  EXPECT_TRUE(hbase.table.Exists("k"));

  row.mutations[1].column = "d:other";
  EXPECT_CALL(*hbase.gateway, Put).WillOnce(testing::FailWith(ErrorCode::kConnection));
  EXPECT_THAT(write, FailsWith<wire1::IoError>("outcome unknown"));
}

TEST_F(DropIn, AFailedFetchSkipsNoRow) {
  hbase.Fill(2000);
  const int scanner = two.openScanner("t", {});
  EXPECT_EQ(FetchKeys(two, scanner, 10), Keys(0, 10));

  auto failing = std::make_shared<std::atomic<bool>>(true);
  ON_CALL(*hbase.gateway, ReadPage)
      .WillByDefault([failing, &backing = hbase.gateway->backing()](auto&&... call) {
        if (*failing) testing::ThrowError(ErrorCode::kConnection, "down");
        return backing.ReadPage(call...);
      });
  EXPECT_THAT([&] { FetchKeys(two, scanner, 1000); }, FailsWith("down"));
  *failing = false;
  EXPECT_EQ(FetchKeys(two, scanner, 5000), Keys(10, 2000));
  EXPECT_THAT(FetchKeys(two, scanner, 1), IsEmpty());
}

TEST_F(DropIn, ASmallFetchReadsLittleMore) {
  hbase.Fill(3000);
  wire::Scan scan;
  scan.__set_caching(1000);
  const int scanner = two.openScanner("t", scan);
  EXPECT_EQ(FetchKeys(two, scanner, 100), Keys(0, 100));
  std::uint64_t read = 0;
  for (const BucketStats& bucket : hbase.client.stats().buckets) read += bucket.rows_read;
  EXPECT_LT(read, 400);
}

TEST_F(DropIn, RefusesAScanThatItCannotOrder) {
  hbase.client.CreateTable("r", {.families = {"d"}, .codec = Codec::Reverse()});
  EXPECT_THAT([&] { two.openScanner("r", {}); }, FailsWith("order"));
}

TEST_F(DropIn, HidesTheMarkerAndKeepsItThroughEveryChange) {
  wire::TableDescriptor descriptor;
  two.getTableDescriptor(descriptor, ToWireName("t"));
  ASSERT_THAT(descriptor.families, ElementsAre(Field(&wire::FamilyDescriptor::name, "d")));

  descriptor.families.emplace_back().name = "e";
  two.modifyTable(descriptor);
  two.deleteColumnFamily(ToWireName("t"), "d");
  const std::string marker = *Codec::Hash(16).Marker();
  EXPECT_THAT([&] { two.deleteColumnFamily(ToWireName("t"), marker); }, FailsWith("no column"));
  EXPECT_THAT([&] { two.truncateTable(ToWireName("t"), false); }, FailsWith("not disabled"));
  EXPECT_THAT([&] { two.deleteTable(ToWireName("t")); }, FailsWith("not disabled"));
  two.disableTable(ToWireName("t"));
  two.truncateTable(ToWireName("t"), /*keep_splits=*/false);

  const TableDescription after = hbase.client.DescribeTable("t");
  EXPECT_EQ(after.codec, Codec::Hash(16));
  EXPECT_EQ(after.regions.size(), 16);
  EXPECT_THAT(after.families, ElementsAre(Field(&Family::name, "e")));
}

TEST_F(DropIn, GivesANewTableTheCodecOfTheFirstRuleThatMatches) {
  wire1::Thrift1Client client(
      Connect(ThriftApi::kThrift1, {.codecs = {{"ev*", Codec::Hash(4)}, {"e*", Codec::Salt(2)}}}));
  wire1::FamilyDescriptor family;
  family.name = "d:";
  for (const char* name : {"events", "else", "other"}) client.createTable(name, {family});
  EXPECT_EQ(hbase.client.DescribeTable("events").regions.size(), 4);
  EXPECT_EQ(hbase.client.OpenTable("else").codec(), Codec::Salt(2));
  EXPECT_EQ(hbase.client.OpenTable("other").codec(), Codec());
}

TEST_F(DropIn, AnAliasServesRowsAndChangesNeitherTable) {
  const Table hidden = hbase.client.CreateTable("old", {.families = {"d"}});
  wire::Thrift2Client client(
      Connect(ThriftApi::kThrift2, {.aliases = {{"old", "t"}, {"dangling", "gone"}}}));
  client.put("default:old", PutOf("k"));
  EXPECT_TRUE(hbase.table.Exists("k"));
  EXPECT_FALSE(hidden.Exists("k"));
  EXPECT_THAT([&] { client.put("dangling", PutOf("k")); }, FailsWith("alias of 'gone'"));

  std::vector<wire::TableDescriptor> listed;
  client.getTableDescriptorsByPattern(listed, "default:(old|dangling)", false);
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0].name, ToWireName("old"));

  const wire::TableName old = ToWireName("old");
  EXPECT_THAT([&] { client.createTable(listed[0], {}); }, FailsWith("exists"));
  EXPECT_THAT([&] { client.modifyTable(listed[0]); }, FailsWith("alias"));
  EXPECT_THAT([&] { client.disableTable(old); }, FailsWith("alias"));
  hbase.client.DisableTable("t");
  hbase.client.DisableTable("old");
  EXPECT_THAT([&] { client.truncateTable(old, true); }, FailsWith("alias"));
  EXPECT_THAT([&] { client.deleteTable(old); }, FailsWith("alias"));
  EXPECT_THAT(hbase.client.ListTables(), ElementsAre("old", "t"));

  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "is an alias",
                    [&] { Connect(ThriftApi::kThrift2, {.aliases = {{"a", "b"}, {"b", "t"}}}); }));
}

}  // namespace
}  // namespace hbase_client::test
