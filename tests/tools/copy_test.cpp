#include <atomic>
#include <map>
#include <random>

#include <gmock/gmock.h>

#include <hbase_client/copy.h>
#include <hbase_client/testing/mock_gateway.h>
#include <hbase_client/verify.h>
#include "copy/cell_digest.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using keycodec::Codec;
using keycodec::RowRange;
using ::testing::_;
using ::testing::AnyNumber;
using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;
using enum ErrorCode;

using Contents = std::map<std::tuple<std::string, std::string, Timestamp>, std::string>;

/// Read without the code under test.
Contents ContentsOf(const Table& table) {
  Contents cells;
  for (const Row& row :
       table.Scan(RowRange::All(), {.unordered = true, .versions = kAllVersions})) {
    for (const Cell& cell : row.cells()) {
      const std::string column = std::string(cell.family) + ":" + std::string(cell.qualifier);
      cells[{std::string(row.key()), column, cell.timestamp}] = cell.value;
    }
  }
  return cells;
}

std::string Key(int number) {
  return "user" + std::to_string(number % 7) + "#" + std::to_string(number);
}

void Fill(const Table& table, int rows) {
  std::mt19937 random(rows);
  for (int i = 0; i < rows; ++i) {
    for (auto puts = 1 + random() % 4; puts > 0; --puts) {
      const char* column = std::array{"d:a", "d:\xFF", "e:"}[random() % 3];
      table.Put(Key(i), {{column, std::string(random() % 3, static_cast<char>(random()))}},
                {.timestamp = static_cast<Timestamp>(1 + random() % 6)});
    }
  }
}

std::vector<std::string> Differences(const Table& source, const Table& target) {
  std::vector<std::string> lines;
  const auto list = [&](const RowDifference& row) {
    lines.push_back(std::string(ToString(row.kind)) + " " + row.key + " " + row.detail);
  };
  const VerifyResult result = VerifyTables(source, target, {.on_difference = list});
  EXPECT_EQ(result.missing + result.extra + result.different, lines.size());
  EXPECT_EQ(result.same(), lines.empty());
  return lines;
}

class Copying : public ::testing::Test {
 protected:
  Table Create(const std::string& name, std::string_view spec,
               std::vector<Family> families = {{"d", {.versions = 3}}, "e"}) {
    Codec codec = Codec::Parse(spec);
    if (!codec.complete()) {
      codec = codec.WithMap({2, {{.prefix = "user3", .shard = 2}, {.prefix = "", .shard = 1}}});
    }
    return client_.CreateTable(name, {.families = std::move(families), .codec = codec});
  }

  testing::MockGateway& gateway() { return *gateway_; }
  const Client& client() const { return client_; }

 private:
  std::shared_ptr<testing::MockGateway> gateway_ = testing::MockGateway::Create();
  Client client_ = testing::Connect(gateway_);
};

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to add a parameter to a fixture.
class BetweenCodecs : public Copying,
                      public ::testing::WithParamInterface<std::tuple<const char*, const char*>> {
 protected:
  Table source() { return Create("source", std::get<0>(GetParam())); }
  Table target() { return Create("target", std::get<1>(GetParam())); }
};

const auto kSpecs = ::testing::Values("range:splits=user2/user5", "hash:4,delim=#,fields=1",
                                      "salt:3", "reverse", "directory:2");
INSTANTIATE_TEST_SUITE_P(, BetweenCodecs, ::testing::Combine(kSpecs, kSpecs));

TEST_P(BetweenCodecs, CopiesEveryVersionAndCatchesUp) {
  const Table from = source();
  const Table to = target();
  Fill(from, 30);
  const CopyResult first = CopyTable(from, to);
  EXPECT_TRUE(first.ok());
  EXPECT_FALSE(first.sealed);
  EXPECT_EQ(first.rows_written, 30);
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));

  from.Delete(Key(1), {.timestamp = 6});
  from.Put(Key(2), {{"e:", "newer"}}, {.timestamp = 7});
  from.Put(Key(3), {{"d:b", "only"}}, {.timestamp = 7});
  from.Apply(Mutation(Key(3)).DeleteRow(6));
  from.Put(Key(30), {{"d:a", "new"}}, {.timestamp = 7});
  EXPECT_TRUE(Fails(kUnsupported, "--catch-up", [&] { CopyTable(from, to); }));

  const CopyResult second = CopyTable(from, to, {.seal = true, .catch_up = true});
  EXPECT_TRUE(second.ok() && second.sealed);
  EXPECT_EQ(second.rows_written, 3);
  EXPECT_EQ(second.rows_deleted, 1);
  EXPECT_EQ(second.rows_present, 27);
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));
}

TEST_P(BetweenCodecs, VerifyFindsEachKindOfDifference) {
  const Table from = source();
  const Table to = target();
  for (const Table& table : {from, to}) {
    for (const char* key : {"same#", "value#", "older#", "time#"}) {
      table.Put(key, {{"d:a", "1"}}, {.timestamp = 5});
    }
  }
  EXPECT_THAT(Differences(from, to), ElementsAre());
  from.Put("a#", {{"d:a", "1"}});
  to.Put("z#", {{"d:a", "1"}});
  to.Put("value#", {{"d:a", "2"}}, {.timestamp = 5});
  from.Put("older#", {{"d:a", "1"}}, {.timestamp = 4});
  to.Put("time#", {{"d:a", "1"}}, {.timestamp = 6});
  EXPECT_THAT(
      Differences(from, to),
      UnorderedElementsAre("missing a# ", "extra z# ",
                           "different value# 'd:a' at 5 is '1' in the source and '2' in the target",
                           "different older# 'd:a' at 4 is only in the source",
                           "different time# 'd:a' at 6 is only in the target"));
}

TEST_F(Copying, ResumesWithOnlyWhatTheTargetLacks) {
  for (const std::string spec : {"salt:3", "reverse"}) {
    const Table from = Create("from" + spec.substr(0, 4), "none");
    const Table to = Create("to" + spec.substr(0, 4), spec);
    Fill(from, 100);
    // Under salt, this leaves some rows with only part of their versions.
    std::atomic<int> batches = 0;
    EXPECT_CALL(gateway(), Put(to.name(), _, _))
        .WillRepeatedly([&](const auto& table, std::vector<wire::Put> puts, auto deadline) {
          const bool breaks = puts.size() > 1 && ++batches == 1;
          if (breaks) puts.pop_back();
          gateway().backing().Put(table, puts, deadline);
          if (breaks) testing::ThrowError(kOutcomeUnknown, "lost");
        });
    EXPECT_THROW(CopyTable(from, to), BatchError);
    ::testing::Mock::VerifyAndClearExpectations(&gateway());

    const CopyResult result = CopyTable(from, to);
    EXPECT_TRUE(result.ok());
    EXPECT_GT(result.rows_present, 0);
    EXPECT_GT(result.rows_written, 0);
    EXPECT_EQ(result.rows_present + result.rows_written, 100);
    EXPECT_EQ(ContentsOf(to), ContentsOf(from));
    EXPECT_EQ(CopyTable(from, to).rows_written, 0);
  }
}

TEST_F(Copying, RefusesOtherCellsBeforeItSealsOrWrites) {
  const Table from = Create("from", "none");
  from.Put("a", {{"d:a", "1"}}, {.timestamp = 5});
  from.Put("b", {{"d:a", "1"}}, {.timestamp = 5});
  int tables = 0;
  for (const Mutation& other :
       {Mutation("c").Put("d:a", "1", 5), Mutation("b").Put("d:a", "2", 5),
        Mutation("b").Put("d:a", "1", 4), Mutation("b").Put("e:a", "1", 5)}) {
    const Table to = Create("to" + std::to_string(++tables), "hash:2");
    to.Apply(other);
    const Contents before = ContentsOf(to);
    EXPECT_TRUE(Fails(kUnsupported, "other rows", [&] { CopyTable(from, to, {.seal = true}); }));
    EXPECT_EQ(ContentsOf(to), before);
  }
  EXPECT_NO_THROW(from.Put("still", {{"d:a", "writable"}}));
}

TEST_F(Copying, ARepeatedCutOverRefusesWhateverTheApplicationsHaveDone) {
  int tables = 0;
  for (const Mutation& change :
       {Mutation("new").Put("d:a", "1"), Mutation(Key(1)).Put("d:a", "newer"),
        Mutation("old").Put("d:a", "1", 1), Mutation("ttl").Put("e:a", "1"),
        Mutation(Key(2)).DeleteRow()}) {
    const std::vector<Family> families = {{"d", {.versions = 3}},
                                          {"e", {.ttl = std::chrono::hours(1)}}};
    const Table from = Create("from" + std::to_string(++tables), "none", families);
    const Table to = Create("to" + std::to_string(tables), "hash:2", families);
    for (int i = 0; i < 5; ++i) from.Put(Key(i), {{"d:a", "1"}, {"e:a", "1"}});
    const CopyOptions cut_over{.seal = true, .catch_up = true};
    CopyTable(from, to, cut_over);
    EXPECT_CALL(gateway(), AddFamily).Times(0);
    const CopyResult repeated = CopyTable(from, to, cut_over);
    EXPECT_TRUE(repeated.ok() && repeated.sealed && repeated.rows_present == 5);

    to.Apply(change);
    const Contents before = ContentsOf(to);
    EXPECT_TRUE(Fails(kUnsupported, "other than a copy", [&] { CopyTable(from, to, cut_over); }));
    EXPECT_TRUE(Fails(kUnsupported, "other than a copy", [&] { CopyTable(from, to); }));
    EXPECT_EQ(ContentsOf(to), before);
    ::testing::Mock::VerifyAndClearExpectations(&gateway());

    client().TruncateTable(to.name());
    EXPECT_TRUE(CopyTable(from, to).ok());
  }
}

TEST_F(Copying, CatchesUpOnlyWithTheSourceThatWasCopied) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 5);
  CopyTable(from, to);
  EXPECT_TRUE(Fails(kUnsupported, "no copy from this source",
                    [&] { CopyTable(Create("other", "none"), to, {.catch_up = true}); }));
  EXPECT_EQ(to.Count(), 5);
}

TEST_F(Copying, RefusesSwappedTablesButCopiesBackIntoAnEmptyOne) {
  const Table original = Create("original", "none");
  const Table copy = Create("copy", "hash:2");
  Fill(original, 5);
  CopyTable(original, copy);
  original.Delete(Key(1));
  EXPECT_TRUE(Fails(kUnsupported, "swapped",
                    [&] { CopyTable(copy, original, {.seal = true, .catch_up = true}); }));
  EXPECT_EQ(original.Count(), 4);

  client().TruncateTable("original");
  EXPECT_TRUE(CopyTable(copy, original).ok());
  copy.Delete(Key(2));
  EXPECT_EQ(CopyTable(copy, original, {.catch_up = true}).rows_deleted, 1);
}

TEST_F(Copying, DoesNotCatchUpWithASourceThatWasAltered) {
  const auto alter = [&](const Alteration& alteration) {
    return [this, alteration](const std::string& name) { client().AlterTable(name, alteration); };
  };
  const std::vector<std::function<void(const std::string&)>> changes = {
      [&](const std::string& name) { client().Detach(name); }, alter({.remove = {"e"}}),
      alter({.modify = {{"d", {.versions = 1}}}}),
      alter({.modify = {{"d", {.ttl = std::chrono::seconds(1)}}}})};
  for (int tables = 0; const auto& change : changes) {
    SCOPED_TRACE(++tables);
    const std::string source = "from" + std::to_string(tables);
    const Table to = Create("to" + std::to_string(tables), "hash:4");
    Fill(Create(source, "hash:2"), 20);
    const auto copy = [&] { CopyTable(client().OpenTable(source), to, {.catch_up = true}); };
    copy();
    const Contents copied = ContentsOf(to);
    change(source);
    EXPECT_TRUE(Fails(kUnsupported, "truncated, altered or replaced", copy));
    EXPECT_EQ(ContentsOf(to), copied);
  }
}

TEST_F(Copying, DeletesNothingFromAnExactCopyWhateverBecomesOfTheSource) {
  const Table from = Create("from", "directory:2");
  const Table to = Create("to", "hash:4");
  Fill(from, 20);
  const auto cut_over = [&] { CopyTable(from, to, {.seal = true, .catch_up = true}); };
  cut_over();
  const Contents copied = ContentsOf(to);
  UnsealTable(from);
  from.Delete(Key(1));
  EXPECT_TRUE(Fails(kUnsupported, "an exact copy", cut_over));
  client().AlterTable("from", {.remove = {"e"}});
  client().AlterTable("from", {.add = {"e"}});
  EXPECT_TRUE(Fails(kUnsupported, "an exact copy", cut_over));
  client().TruncateTable("from");
  EXPECT_TRUE(Fails(kUnsupported, "an exact copy", cut_over));
  EXPECT_EQ(ContentsOf(to), copied);
}

TEST_F(Copying, NoticesTheApplicationsDeletesThoughTheSourceWasAltered) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 5);
  CopyTable(from, to);
  to.Delete(Key(1));
  client().AlterTable("from", {.modify = {{"d", {.versions = 2}}}});
  EXPECT_TRUE(Fails(kUnsupported, "other than a copy", [&] { CopyTable(from, to); }));
}

TEST_F(Copying, SaysSoWhenItsFenceIsDropped) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 5);
  const auto unseal = [&](CopyStage stage, std::uint64_t) {
    if (stage == CopyStage::kCopying) UnsealTable(to);
  };
  EXPECT_TRUE(Fails(kUnavailable, "this copy was stopped",
                    [&] { CopyTable(from, to, {.on_progress = unseal}); }));
}

TEST_F(Copying, FencesTheLateBatchOfAnEarlierRun) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  for (const char* key : {"kept", "gone", "replaced"})
    from.Put(key, {{"d:a", "1"}}, {.timestamp = 1});
  std::vector<wire::Put> late;
  EXPECT_CALL(gateway(), Put("to", _, _))
      .WillRepeatedly([&](const auto& name, const auto& puts, auto context) {
        for (const wire::Put& put : puts) {
          put.row.ends_with("gone") ? late.push_back(put)
                                    : gateway().backing().Put(name, {put}, context);
        }
        testing::ThrowError(kOutcomeUnknown, "killed");
      });
  EXPECT_THROW(CopyTable(from, to), BatchError);
  ::testing::Mock::VerifyAndClearExpectations(&gateway());
  EXPECT_EQ(to.Get("kept"), from.Get("kept"));
  EXPECT_TRUE(Fails(kReadOnly, "interrupted", [&] { to.Put("early", {{"d:a", "1"}}); }));

  from.Delete("gone");
  from.Delete("replaced", {.timestamp = 1});
  EXPECT_TRUE(CopyTable(from, to, {.seal = true, .catch_up = true}).ok());
  EXPECT_TRUE(
      Fails(kFamilyNotFound, "", [&] { gateway().Put("to", late, testing::Deadline::max()); }));
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));
  to.Put("in use", {{"d:a", "1"}});
}

TEST_F(Copying, SparesWhatARawClientWroteDuringAnInterruptedCopy) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "none");
  Fill(from, 3);
  const auto stop = [](CopyStage stage, std::uint64_t) {
    if (stage == CopyStage::kCopying) throw std::range_error("");
  };
  EXPECT_THROW(CopyTable(from, to, {.on_progress = stop}), std::range_error);
  wire::Put raw;
  raw.row = "raw";
  raw.cells.emplace_back().family = "d";
  raw.__set_timestamp(1);
  gateway().Put("to", {raw}, testing::Deadline::max());
  EXPECT_TRUE(
      Fails(kUnsupported, "as to the row 'raw'", [&] { CopyTable(from, to, {.catch_up = true}); }));
  UnsealTable(to);
  to.Put("in use", {{"d:a", "1"}});
  EXPECT_EQ(to.Count(), 2);
}

TEST_F(Copying, ASuspendedRunDoesNoHarmAfterAnotherHasCutOver) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 5);
  CopyTable(from, to);
  from.Put("more", {{"d:a", "1"}});
  Contents in_use;
  const auto suspend = [&](CopyStage stage, std::uint64_t) {
    if (stage != CopyStage::kCopying || !in_use.empty()) return;
    CopyTable(from, to, {.seal = true, .catch_up = true});
    to.Put("back-dated", {{"d:a", "1"}}, {.timestamp = 1});
    in_use = ContentsOf(to);
  };
  EXPECT_THROW(CopyTable(from, to, {.catch_up = true, .on_progress = suspend}), Error);
  EXPECT_EQ(ContentsOf(to), in_use);
}

TEST(CellDigest, NoticesAnyChangeButTheExpiryOfItsCells) {
  wire::FamilyDescriptor brief;
  brief.name = "brief";
  brief.__set_ttl_seconds(1000);
  constexpr Timestamp kBase = 5'000'000;
  const auto sums = [&](const std::vector<Cell>& cells, Timestamp now,
                        const internal::tools::CellDigest::Sums& earlier) {
    internal::tools::CellDigest digest({brief}, kBase);
    digest.Add("k", cells);
    return std::pair(digest.sums(), digest.Matches(earlier, now));
  };
  const Cell old{"brief", "old", "v", kBase - 990'000};
  const Cell young{"brief", "young", "v", kBase};
  const Cell lasting{"d", "q", "v", 1};
  const auto all = sums({old, young, lasting}, kBase, {}).first;
  EXPECT_FALSE(sums({young, lasting}, kBase, all).second);
  EXPECT_TRUE(sums({young, lasting}, kBase + 10'000, all).second);
  EXPECT_FALSE(sums({lasting}, kBase + 10'000, all).second);
  EXPECT_TRUE(sums({lasting}, kBase + 1'000'000, all).second);
  EXPECT_FALSE(sums({{"d", "qv", "", 1}}, kBase + 1'000'000, all).second);
}

TEST_F(Copying, RefusesATargetThatWouldKeepLess) {
  const Table from = Create("from", "none");
  const auto refuses = [&](const char* text, const char* name, std::vector<Family> families) {
    const Table to = Create(name, "hash:2", std::move(families));
    return Fails(kUnsupported, text, [&] { CopyTable(from, to); });
  };
  EXPECT_TRUE(refuses("'e' of a does not exist", "a", {{"d", {.versions = 3}}}));
  EXPECT_TRUE(refuses("would drop versions", "b", {{"d", {.versions = 2}}, "e"}));
  EXPECT_TRUE(refuses("TTL", "c", {{"d", {.versions = 3}}, {"e", {.ttl = std::chrono::days(1)}}}));
  EXPECT_TRUE(Fails(kInvalidArgument, "same table", [&] { CopyTable(from, from); }));
  EXPECT_TRUE(Fails(kReadOnly, "Phoenix", [&] { CopyTable(from, Create("p", "phoenix:2")); }));
}

TEST_F(Copying, RefusesAGatewayThatCannotCarryVersions) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  ON_CALL(gateway(), capabilities)
      .WillByDefault(::testing::Return(testing::Capabilities{.scans_versions = false}));
  EXPECT_TRUE(Fails(kUnsupported, "the 3 versions that from keeps", [&] { CopyTable(from, to); }));
}

TEST_F(Copying, RefusesAClusterWithLabelsUntilToldThatTheTableHasNone) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 3);
  EXPECT_CALL(gateway(), Describe).Times(AnyNumber());
  EXPECT_CALL(gateway(), Describe("hbase:labels", _))
      .WillRepeatedly(::testing::Return(wire::TableDescriptor()));
  EXPECT_TRUE(Fails(kUnsupported, "--no-labels", [&] { CopyTable(from, to); }));
  EXPECT_EQ(CopyTable(from, to, {.no_labels = true}).rows_written, 3);
}

TEST_F(Copying, NamesAKeyThatTheTargetsCodecRefuses) {
  const Table from = Create("from", "reverse");
  const Table to = Create("to", "hash:2,delim=#,fields=2");
  from.Put("alone", {{"d:a", "1"}});
  EXPECT_TRUE(Fails(kUnsupported, "can't take the row 'alone'", [&] { CopyTable(from, to); }));
  EXPECT_THAT(Differences(from, to), ElementsAre("missing alone "));
}

TEST_F(Copying, NoticesAWriteThatArrives) {
  const Table from = Create("from", "salt:2");
  Fill(from, 3);
  from.Put("dated", {{"d:a", "ahead"}}, {.timestamp = 4'000'000'000'000});
  EXPECT_TRUE(CopyTable(from, Create("quiet", "none")).ok());

  const auto write = [&](CopyStage, std::uint64_t) { from.Put("late", {{"d:a", "1"}}); };
  EXPECT_EQ(CopyTable(from, Create("busy", "none"), {.on_progress = write}).late_write, "late");
}

TEST_F(Copying, NoticesCellsThatAnOldDeleteHides) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  Fill(from, 3);
  to.Delete(Key(1));
  EXPECT_EQ(CopyTable(from, to, {.seal = true}).difference, Key(1));
}

TEST_F(Copying, CatchesUpWithADeletedVersion) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  from.Apply(Mutation("a").Put("d:a", "1", 1).Put("d:a", "2", 2).Put("d:a", "3", 3));
  CopyTable(from, to);
  from.Apply(Mutation("a").DeleteVersion("d:a", 2));
  EXPECT_TRUE(CopyTable(from, to, {.catch_up = true}).ok());
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));
}

TEST_F(Copying, SaysHowToGoOnWhereSaltCannotDeleteAVersion) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "salt:2");
  from.Apply(Mutation("a").Put("d:a", "1", 1).Put("d:a", "2", 2));
  CopyTable(from, to);
  from.Apply(Mutation("a").DeleteVersion("d:a", 2));
  EXPECT_TRUE(Fails(kUnsupported, "`hbsalt truncate to` and copy again",
                    [&] { CopyTable(from, to, {.catch_up = true}); }));
}

TEST_F(Copying, CellsThatExpireBetweenTwoReadsAreNoDifference) {
  using std::chrono::hours;
  const Table from = Create("from", "none", {{"d", {.ttl = hours(1)}}});
  const Table to = Create("to", "hash:2", {{"d", {.ttl = hours(1)}}});
  const Table lasting = Create("lasting", "hash:2", {"d"});
  const auto born = std::chrono::system_clock::now() - hours(1) + std::chrono::seconds(4);
  const WriteOptions dying{.timestamp = born.time_since_epoch() / std::chrono::milliseconds(1)};
  from.Put("a", {{"d:a", "1"}}, dying);
  to.Put("b", {{"d:a", "1"}}, dying);
  EXPECT_THAT(Differences(from, to), ElementsAre());
  from.Put("a", {{"d:b", "1"}});
  EXPECT_THAT(Differences(from, to), ElementsAre("missing a "));
  lasting.Put("c", {{"d:a", "1"}}, dying);
  EXPECT_THAT(Differences(lasting, to), ::testing::Contains("missing c "));
}

TEST_F(Copying, SealsAndUnseals) {
  const Table from = Create("from", "hash:2");
  const Table to = Create("to", "none");
  EXPECT_TRUE(CopyTable(from, to, {.seal = true}).sealed);
  EXPECT_TRUE(Fails(kReadOnly, "", [&] { from.Put("a", {{"d:a", "1"}}); }));
  EXPECT_TRUE(CopyTable(from, to).sealed);
  EXPECT_TRUE(Fails(kReadOnly, "hbsalt unseal from", [&] { CopyTable(to, from); }));

  const auto unseal = [&](CopyStage, std::uint64_t) { UnsealTable(from); };
  EXPECT_FALSE(CopyTable(from, to, {.on_progress = unseal}).sealed);
  from.Put("a", {{"d:a", "1"}});
  EXPECT_EQ(client().DescribeTable("from").codec.spec(), "hash:2");
}

TEST_F(Copying, CutsARowThatIsLargerThanABatch) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "hash:2");
  for (const char* column : {"d:a", "d:b", "d:c"}) {
    from.Put("wide", {{column, std::string(700'000, 'x')}}, {.timestamp = 1});
  }
  EXPECT_CALL(gateway(), Put("to", _, _)).Times(2);
  CopyTable(from, to);
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));
}

TEST_F(Copying, SendsVersionsToASaltedTableInWholeBatches) {
  const Table from = Create("from", "none");
  const Table to = Create("to", "salt:2");
  for (int i = 0; i < 100; ++i) from.Apply(Mutation(Key(i)).Put("d:a", "1", 1).Put("d:a", "2", 2));
  EXPECT_CALL(gateway(), Put("to", _, _)).Times(2);
  CopyTable(from, to, {.parallelism = 1});
}

TEST_F(Copying, NeverRunsAheadOfItsRate) {
  const Table from = Create("from", "range:splits=user3");
  const Table to = Create("to", "hash:2");
  Fill(from, 60);
  const auto start = std::chrono::steady_clock::now();
  EXPECT_EQ(CopyTable(from, to, {.rate = 200}).rows_written, 60);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(280));
}

TEST_F(Copying, CopiesToAnotherCluster) {
  const Table from = Create("same_name", "none");
  Fill(from, 20);
  const Table to = Client::Connect("mem://").CreateTable(
      "same_name", {.families = {{"d", {.versions = 5}}, "e", "f"}, .codec = Codec::Hash(3)});
  EXPECT_TRUE(CopyTable(from, to).ok());
  EXPECT_EQ(ContentsOf(to), ContentsOf(from));
}

}  // namespace
}  // namespace hbase_client::test
