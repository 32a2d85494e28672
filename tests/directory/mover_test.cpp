// Moving zones, with every failure that a mover can meet; and choosing where to move them.

#include <atomic>
#include <sstream>

#include "directory_admin/balance.h"
#include "directory_admin/shard_servers.h"
#include "tests/directory/fixture.h"
#include "tests/support/differential/dice.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using keycodec::DirectoryMap;
using ::testing::_;
using ::testing::AnyNumber;
using ::testing::Contains;
using ::testing::DoDefault;
using ::testing::Each;
using ::testing::ElementsAre;
using testing::FailWith;
using ::testing::IsEmpty;

MATCHER_P(WritesUnder, prefix, "") { return arg.front().row.starts_with(prefix); }

class Mover : public DirectoryTest {
 protected:
  /// As a client without the map would.
  void PutStored(const std::string& stored_key, const std::string& family,
                 std::optional<std::chrono::seconds> age = {}) const {
    wire::Put put;
    if (age)
      put.__set_timestamp((std::chrono::system_clock::now() - *age).time_since_epoch() / 1ms);
    put.row = stored_key;
    put.cells.emplace_back().family = family;
    hbase().Put("t", {put}, testing::Deadline::max());
  }

  void ExpectSettledWith(const Lines& contents) const {
    EXPECT_EQ(Contents(), contents);
    EXPECT_THAT(directory.State().moves, IsEmpty());
    EXPECT_EQ(StoredKeys().size(), table.Count()) << "rows were left behind";
  }
};

TEST_F(Mover, KeepsEveryVersionAndTimestampThereAndBack) {
  Fill();
  for (const Timestamp stamp : {Timestamp{0}, Timestamp{7}, Timestamp{1} << 60}) {
    table.Put("ZA#old", {{"d:q", std::to_string(stamp)}}, {.timestamp = stamp});
  }
  for (const char* column : {"d:a", "d:b", "d:c"}) {
    table.Put("ZA#wide", {{column, std::string(700'000, 'w')}});
  }
  const Lines contents = Contents();

  const MoveReport report = directory.Set("ZA#", 4);
  EXPECT_THAT(report.moves, ElementsAre(ZoneMove{"ZA#", 1, 4}));
  EXPECT_EQ(report.rows, 22);
  EXPECT_GE(report.writers_wait, 2 * Options().lease);
  ExpectSettledWith(contents);
  directory.Set("ZA#", 1);
  ExpectSettledWith(contents);
  EXPECT_THAT(StoredKeys(), Contains(Stored(1, 3, "ZA#old")));
  EXPECT_THAT(directory.Set("ZA#", 1).moves, IsEmpty());
}

TEST_F(Mover, MovesZonesTogetherAndCopiesOnlyWhatChangesShard) {
  Fill();
  const Lines contents = Contents();
  std::vector<MoveStage> stages;
  const MoveReport report =
      directory.Apply({4, {{"ZA#", 4}, {"ZA#X#", 1}, {"ZB#", 2}, {"ZC#", 2}, {"", 3}}},
                      {.on_progress = [&](const MoveProgress& at) { stages.push_back(at.stage); }});
  using enum MoveStage;
  EXPECT_THAT(stages, ElementsAre(kFreezing, kCopying, kComparing, kSwitching, kSweeping));
  EXPECT_THAT(report.moves, ElementsAre(ZoneMove{"", 0, 3}, ZoneMove{"ZA#", 1, 4},
                                        ZoneMove{"ZA#X#", 1, 1}, ZoneMove{"ZC#", 3, 2}));
  EXPECT_EQ(report.rows, 20);
  ExpectSettledWith(contents);
  EXPECT_THAT(StoredKeys(),
              ::testing::IsSupersetOf({Stored(1, 1, "ZA#X#0"), Stored(4, 2, "ZA#Y#0")}));
}

TEST_F(Mover, ADryRunAndABadRequestChangeNothing) {
  Fill();
  EXPECT_CALL(*movers_gateway, Put).Times(0);
  EXPECT_CALL(*movers_gateway, Mutate).Times(0);
  const MoveReport estimate = directory.Set("ZA#Y#", 4, {.dry_run = true});
  EXPECT_THAT(estimate.moves, ElementsAre(ZoneMove{"ZA#Y#", 1, 4}));
  EXPECT_EQ(estimate.rows, 10);
  EXPECT_EQ(estimate.bytes, 10 * "ZA#Y#0qv"s.size());
  EXPECT_GE(estimate.writers_wait, 2 * Options().lease + estimate.copy_time);
  EXPECT_TRUE(
      Fails(ErrorCode::kInvalidArgument, "shards 1 to 4", [&] { directory.Set("ZA#", 5); }));
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "shards 1 to 4",
                    [&] { directory.Apply({8, {{"ZA#", 2}, {"ZB#", 8}}}); }));
  EXPECT_TRUE(Fails(ErrorCode::kCodecMismatch, "not a directory",
                    [&] { Directory(client.CreateTable("plain", {.families = {"d"}})).State(); }));
}

TEST_F(Mover, CanDieAfterAnyWriteAndBeResumedOrRunAgain) {
  Fill();
  const Lines contents = Contents();
  std::atomic<int> writes_left = 0;
  const auto spend = [&] {
    if (writes_left-- <= 0) testing::ThrowError(ErrorCode::kConnection, "dead");
  };
  EXPECT_CALL(*movers_gateway, Put).WillRepeatedly([&](auto&&... call) {
    spend();
    hbase().Put(call...);
  });
  EXPECT_CALL(*movers_gateway, Delete).WillRepeatedly([&](auto&&... call) {
    spend();
    hbase().Delete(call...);
  });
  EXPECT_CALL(*movers_gateway, Mutate).WillRepeatedly([&](auto&&... call) {
    spend();
    return hbase().Mutate(call...);
  });

  // Two copies to mend, four revisions of three copies, the rows' copy and their sweep.
  for (int writes = 3; writes < 2 + 4 * 3 + 2; ++writes) {
    SCOPED_TRACE(writes);
    const std::uint32_t shard = writes % 2 == 0 ? 1 : 4;
    writes_left = writes;
    EXPECT_TRUE(
        Fails(ErrorCode::kConnection, "directory resume t", [&] { directory.Set("ZA#", shard); }));
    EXPECT_EQ(Contents(), contents);
    writes_left = 1000;
    writes % 3 == 0 ? directory.Set("ZA#", shard) : directory.Resume();
    EXPECT_EQ(directory.State().map.Find("ZA#")->shard, shard);
    ExpectSettledWith(contents);
  }
}

TEST_F(Mover, FindsOutWhetherItsLostSwapWasApplied) {
  Fill();
  EXPECT_CALL(*movers_gateway, Mutate)
      .WillOnce([&](auto&&... call) -> bool {
        hbase().Mutate(call...);
        testing::ThrowError(ErrorCode::kOutcomeUnknown, "the reply was lost");
      })
      .WillOnce(DoDefault())
      .WillOnce(FailWith(ErrorCode::kOutcomeUnknown))
      .WillRepeatedly(DoDefault());
  EXPECT_EQ(directory.Set("ZB#", 4).rows, 10);
}

TEST_F(Mover, DoesNotFreezeAZoneWhileACopyOfTheMapIsOffline) {
  EXPECT_CALL(*movers_gateway, Put).Times(AnyNumber());
  EXPECT_CALL(*movers_gateway, Put(_, WritesUnder(Stored(3, 0, "")), _))
      .WillRepeatedly(FailWith(ErrorCode::kUnavailable));
  EXPECT_CALL(*movers_gateway, Mutate).Times(0);
  EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "map in shard 3", [&] { directory.Set("ZA#", 4); }));
}

TEST_F(Mover, CallsOffAMoveWhoseCopyFails) {
  Fill();
  const Lines contents = Contents();
  EXPECT_CALL(*movers_gateway, Put).Times(AnyNumber());
  EXPECT_CALL(*movers_gateway, Put(_, WritesUnder(Stored(4, 2, "")), _))
      .WillOnce([&](auto&&... call) {
        hbase().Put(call...);
        testing::ThrowError(ErrorCode::kOutcomeUnknown, "the reply was lost");
      });
  EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "called off",
                    [&] { directory.Apply({4, {{"ZA#", 4}, {"ZD#", 4}}}); }));
  EXPECT_EQ(directory.State().map, *Options().codec.map());
  ExpectSettledWith(contents);

  EXPECT_THROW(
      directory.Set("ZA#", 4, At(MoveStage::kComparing, [] { throw std::range_error(""); })),
      std::range_error);
  ExpectSettledWith(contents);
  table.Put("ZA#1", {{"d:q", "v"}});
}

TEST_F(Mover, CopiesAgainWhenAWriteLandsLateButNotForEver) {
  Fill();
  int late = 0;
  const auto land_late = [&](const std::string& place, int times) {
    return At(MoveStage::kComparing, [&, place, times] {
      if (late < times) PutStored(place + std::to_string(++late), "d");
    });
  };
  EXPECT_EQ(directory.Set("ZB#", 4, land_late(Stored(2, 1, "ZB#late"), 1)).rows, 11);
  EXPECT_THAT(StoredKeys(), Contains(Stored(4, 3, "ZB#late1")));
  EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "last at 'ZC#late4'",
                    [&] { directory.Set("ZC#", 4, land_late(Stored(3, 1, "ZC#late"), 99)); }));
  EXPECT_EQ(StoredKeys().size(), 44);
  EXPECT_EQ(table.Count(), 44);
}

TEST_F(Mover, DoesNotHoldItAgainstACopyThatCellsExpire) {
  int comparisons = 0;
  directory.Set("ZA#", 4, At(MoveStage::kComparing, [&] {
                  PutStored(Stored(1, 1, "ZA#" + std::to_string(++comparisons)), "brief",
                            4min - 2s);
                }));
  EXPECT_EQ(comparisons, 1);
}

TEST_F(Mover, ComparesTheYoungCellsOfAFamilyWithAShortTtl) {
  bool landed = false;
  directory.Set("ZA#", 4, At(MoveStage::kComparing, [&] {
                  if (!std::exchange(landed, true)) PutStored(Stored(1, 1, "ZA#late"), "brief");
                }));
  EXPECT_TRUE(table.Exists("ZA#late"));
}

TEST_F(Mover, LeavesAloneATableThatReplacedItsOwnAtAnyStage) {
  using enum MoveStage;
  for (const MoveStage stage : {kFreezing, kCopying, kComparing, kSwitching, kSweeping}) {
    Fill();
    Lines stored;
    const auto replace = [&] {
      client.DropTable("t");
      client.CreateTable("t", Options());
      Fill();
      stored = StoredKeys();
    };
    bool replaced = false;
    EXPECT_THROW(directory.Set("ZA#", 4,
                               At(stage,
                                  [&] {
                                    if (!std::exchange(replaced, true)) replace();
                                  })),
                 Error);
    EXPECT_EQ(StoredKeys(), stored);
    EXPECT_EQ(table.Count(), 40);
  }
}

TEST_F(Mover, SparesTheRowsThatARestoreBroughtBack) {
  Fill();
  const Lines contents = Contents();
  const Snapshot snapshot = TakeSnapshot();
  EXPECT_TRUE(Fails(ErrorCode::kCodecMismatch, "replaced or restored", [&] {
    directory.Set("ZA#", 4, At(MoveStage::kSweeping, [&] { Restore(snapshot); }));
  }));
  ExpectSettledWith(contents);
}

TEST_F(Mover, RefusesAFamilyThatKeepsDeletedCells) {
  wire::TableDescriptor descriptor = hbase().Describe("t", testing::Deadline::max());
  descriptor.families.at(1).__set_keep_deleted_cells(wire::KeepDeletedCells::kYes);
  ON_CALL(*movers_gateway, Describe).WillByDefault(::testing::Return(descriptor));
  EXPECT_CALL(*movers_gateway, Mutate).Times(0);
  EXPECT_TRUE(
      Fails(ErrorCode::kUnsupported, "KEEP_DELETED_CELLS", [&] { directory.Set("ZA#", 4); }));
}

TEST_F(Mover, RefusesAnotherMoveAndYieldsToAResume) {
  Fill();
  const Lines contents = Contents();
  const Directory second(table);
  const auto interfere = [&] {
    EXPECT_TRUE(second.State().frozen);
    EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "ZA# is being moved to shard 4",
                      [&] { second.Set("ZB#", 1); }));
    EXPECT_TRUE(
        Fails(ErrorCode::kUnavailable, "is being moved", [&] { client.TruncateTable("t"); }));
    EXPECT_THAT(second.Resume().moves, ElementsAre(ZoneMove{"ZA#", 1, 4}));
    PutStored(Stored(4, 2, "ZA#X#0"), "d");  // The first mover's copy goes on for a while.
  };
  EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "another mover",
                    [&] { directory.Set("ZA#", 4, At(MoveStage::kComparing, interfere)); }));
  ExpectSettledWith(contents);
}

TEST_F(Mover, TruncationKeepsThePrefixesAndTheirShards) {
  Fill();
  directory.Set("ZA#Y#", 4);
  client.DisableTable("t");
  client.TruncateTable("t");
  EXPECT_THAT(StoredKeys(), IsEmpty());
  table.Put("ZA#Y#0", {{"d:q", "older than any tombstone"}}, {.timestamp = 1});
  EXPECT_THAT(StoredKeys(), ElementsAre(Stored(4, 3, "ZA#Y#0")));
  EXPECT_EQ(directory.State().map.entries().size(), 4);
}

using Balance = DirectoryTest;

TEST_F(Balance, SurveysEachZone) {
  Fill();
  table.Put("ZB#old", {{"d:q", "v"}}, {.timestamp = 1});
  Lines zones;
  for (const ZoneLoad& zone : directory.Survey().zones) {
    EXPECT_EQ(zone.servers.size(), 1);
    zones.push_back(zone.entry.prefix + " " + std::to_string(zone.rows) + " " +
                    std::to_string(zone.recent_rows));
  }
  EXPECT_THAT(zones, ElementsAre("ZA# 20 20", "ZB# 11 10", "ZC# 10 10"));
}

TEST_F(Balance, SplitsAZoneThatOneShardCannotHold) {
  Fill();
  const BalanceProposal proposal = directory.Balance();
  EXPECT_THAT(proposal.moves, ElementsAre(ZoneMove{"ZA#Y#", 1, 4}));
  EXPECT_THAT(proposal.before, ElementsAre(20, 10, 10, 0));
  EXPECT_THAT(proposal.after, Each(10));
  EXPECT_EQ(directory.Apply(proposal.map).rows, proposal.rows_moved);
  EXPECT_THAT(directory.Balance().moves, IsEmpty());
}

TEST_F(Balance, CanGoByRecentRows) {
  for (int i = 0; i < 9; ++i)
    table.Put("ZB#" + std::to_string(i), {{"d:q", "v"}}, {.timestamp = 1});
  for (const char* key : {"ZA#X#1", "ZA#Y#1"}) table.Put(key, {{"d:q", "v"}});
  EXPECT_THAT(directory.Balance().moves, IsEmpty());
  EXPECT_THAT(directory.Balance({.by_recent = true}).after, ElementsAre(1, 1, 0, 0));
}

TEST(ProposeBalance, EvensOutManyZonesAndMovesLittleMoreThanItMust) {
  Dice dice(1);
  for (int round = 0; round < 20; ++round) {
    std::vector<DirectoryMap::Entry> entries;
    std::vector<internal::tools::ZoneCount> counts;
    for (int i = 1000; i < 1300; ++i) {
      entries.push_back(
          {std::to_string(i), static_cast<std::uint32_t>(dice.Between(1, 1 + round % 8))});
      counts.push_back({.all = {.rows = dice.Below(1000)}});
    }
    const BalanceProposal proposal =
        ProposeBalance({8, entries}, counts, &internal::tools::RowCount::rows);
    std::vector<std::uint64_t> after(8);
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      after.at(proposal.map.entries().at(i).shard - 1) += counts[i].all.rows;
      total += counts[i].all.rows;
    }
    std::uint64_t excess = 0;
    for (const std::uint64_t load : proposal.before) excess += load - std::min(load, total / 8);
    EXPECT_EQ(proposal.after, after);
    EXPECT_LE(std::ranges::max(after), total / 8 * 106 / 100);
    EXPECT_LE(proposal.rows_moved, excess + total / 100);
  }
}

TEST(ShardServers, PartsHotShardsThatShareAServer) {
  const auto on = [](const std::vector<std::string>& hosts) {
    std::vector<wire::RegionLocation> regions(hosts.size());
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      regions[i].server.host = hosts[i];
      regions[i].server.port = 16020;
      regions[i].server.start_code = 7;
      regions[i].region.table = "t";
      if (i > 0)
        regions[i - 1].region.stop = regions[i].region.start = {'\0', static_cast<char>(i + 1)};
    }
    return internal::tools::ShardServers(regions);
  };
  internal::tools::ShardServers::RegionNamer name = [](const wire::Region&) { return "abc"; };
  const std::vector<CrowdedShard> crowded = on({"a", "b", "a", "b"}).Crowded({100, 5, 90, 0}, name);
  ASSERT_EQ(crowded.size(), 1);
  EXPECT_EQ(crowded[0].shard, 3);
  EXPECT_EQ(crowded[0].neighbour, 1);
  EXPECT_EQ(crowded[0].server, "a:16020");
  EXPECT_EQ(crowded[0].command, "move 'abc', 'b,16020,7'");
  EXPECT_THAT(on({"a", "b", "a", "b"}).Crowded({100, 100, 90, 90}, name), IsEmpty());
  EXPECT_THAT(on({"a", "b", "a", "b"}).Crowded({100, 90, 5, 0}, name), IsEmpty());
  name = [](const wire::Region&) { return std::nullopt; };
  EXPECT_EQ(on({"a", "a"}).Crowded({10, 10}, name).at(0).command,
            R"(move 'ENCODED'  # with the ENCODED name from: locate_region 't', "\x00\x02\x01")");
}

DirectoryMap Read(const std::string& csv) {
  std::istringstream in(csv);
  return ReadDirectoryMap(in, 4);
}

TEST(MapFile, ReadsAsPeopleAndSpreadsheetsSaveIt) {
  const DirectoryMap expected(4, {{"ZA#", 1}, {"", 2}});
  for (const char* csv : {"prefix,shard\nZA#,1\n*,2\n", "ZA#,1\n*,2",
                          "\xEF\xBB\xBFZones;\r\n;\r\nShard;Prefix\r\n1;\"ZA#\"\r\n2,0;*\r\n;\r\n",
                          "prefix, shard, generation, note\n ZA# , 1.0 , , busy\n*, 2, 1,\n"}) {
    EXPECT_EQ(Read(csv), expected) << csv;
  }
}

TEST(MapFile, RefusesWithTheLineAndTheReason) {
  std::string too_many;
  for (int i = 0; i <= 10'000; ++i) too_many += std::to_string(i) + "#,1\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"ZA#,1\n\nZA#,2\n", "line 4: prefix 'ZA#' is given twice"},
      {"ZA#,5\n", "line 2: prefix 'ZA#' names shard 5, but the table has shards 1 to 4"},
      {"ZA#,0\n", "line 2: prefix 'ZA#' names shard 0"},
      {"ZA#,1.5\n", "line 2: the shard must be a whole number from 1, not '1.5'"},
      {"ZA#,\n", "line 2: the shard must be a whole number from 1, not empty"},
      {",1\n", "line 2: a prefix can't be empty"},
      {"Z\\A,1\n", "line 2: "},
      {"", "no entries"},
      {too_many, "line 10002: a map holds at most 10,000 entries"}};
  for (const auto& test : cases) {
    EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, test.second,
                      [&] { Read("prefix,shard\n" + test.first); }));
  }
}

TEST(MapFile, WritesAnyPrefixSoThatItReadsBackAndIsNoFormula) {
  const DirectoryMap map(
      4, {{"", 1, 9}, {"*", 2}, {"=1+1", 3}, {"a;=2", 3}, {" a,\"b\" ", 4}, {"\0\n\xFF;"s, 1}});
  std::ostringstream csv;
  WriteDirectoryMap(csv, map, /*with_generations=*/true);
  EXPECT_EQ(Read(csv.str()), map);
  EXPECT_THAT(csv.str(), ::testing::HasSubstr("\n\\x3D1+1,3,1\n"));
  EXPECT_THAT(csv.str(), ::testing::HasSubstr("\na;\\x3D2,3,1\n"));
}

}  // namespace
}  // namespace hbase_client::test
