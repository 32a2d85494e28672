// What the clients of a directory see, while its zones move and its copies fail.

#include <atomic>
#include <semaphore>
#include <thread>

#include "tests/directory/fixture.h"
#include "tests/support/manual_clock.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::Codec;
using keycodec::RowRange;
using ::testing::_;
using ::testing::AnyNumber;
using testing::Deadline;
using ::testing::DoDefault;
using ::testing::ElementsAre;
using testing::FailWith;

MATCHER_P(AsksFor, row, "") { return arg.front().row == row; }

using Routing = DirectoryTest;

using Leases = WithManualClock<DirectoryTest>;

TEST_F(Routing, StoresAKeyBehindItsShardAndGeneration) {
  table.Put("ZB#1", {{"d:q", "b"}});
  table.Put("ZA#1", {{"d:q", "a"}});
  EXPECT_THAT(StoredKeys(), ElementsAre(Stored(1, 1, "ZA#1"), Stored(2, 1, "ZB#1")));
  EXPECT_EQ(client.OpenTable("t").codec().Encode("ZC#1"), Stored(3, 1, "ZC#1"));
  EXPECT_EQ(table.Count(), 2);
}

TEST_F(Routing, ReadsTheMapByTheClockAndNotForEachCall) {
  TableOptions options = Options();
  options.lease = 5s;
  const Table steady = client.CreateTable("steady", options);
  const auto gets = std::make_shared<std::atomic<int>>();
  EXPECT_CALL(*gateway, Get).WillRepeatedly([gets, this](auto&&... call) {
    ++*gets;
    return hbase().Get(call...);
  });
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < 200; ++i) steady.Put("ZA#1", {{"d:q", "v"}});
  EXPECT_LE(*gets, 1 + (std::chrono::steady_clock::now() - start) / 750ms);
}

TEST_F(Leases, AnIdleTableMakesNoCall) {
  EXPECT_CALL(*gateway, Get).Times(0);
  clock.Advance(5 * Options().lease);
}

TEST_F(Routing, RefusesAnUnknownZoneUntilItIsAdded) {
  Writer writer = table.NewWriter();
  const std::vector<std::function<void()>> calls = {[&] { table.Get("ZD#1"); },
                                                    [&] { table.Put("ZD#1", {{"d:q", "v"}}); },
                                                    [&] { writer.Put("ZD#2", {{"d:q", "v"}}); }};
  for (const auto& call : calls) EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "no prefix", call));
  writer.Flush();

  EXPECT_THAT(directory.Set("ZD#", 4).moves, ElementsAre(ZoneMove{"ZD#", 0, 4}));
  for (const auto& call : calls) call();
  writer.Close();
  EXPECT_THAT(StoredKeys(), ElementsAre(Stored(4, 2, "ZD#1"), Stored(4, 2, "ZD#2")));
}

TEST_F(Routing, RefusesCellTags) {
  for (const std::string name : {"_ttl", "acl", "VISIBILITY"}) {
    const WriteOptions tagged{.attributes = {{name, "x"}}};
    const auto refused = [](const auto& call) {
      return Fails(ErrorCode::kUnsupported, "strip", call);
    };
    EXPECT_TRUE(refused([&] { table.Put("ZA#1", {{"d:q", "v"}}, tagged); }));
    EXPECT_TRUE(refused([&] { table.Increment("ZA#1", "d:n", 1, tagged); }));
    EXPECT_TRUE(refused([&] { table.Append("ZA#1", {{"d:q", "v"}}, tagged); }));
    EXPECT_TRUE(refused([&] { table.NewWriter().Put("ZA#1", {{"d:q", "v"}}, tagged); }));
  }
}

TEST_F(Leases, GoesOnWhileTwoCopiesHang) {
  std::atomic<int> hangs = 0;
  const auto hang = [&](auto&&, auto&&, Deadline deadline) -> testing::Rows {
    ++hangs;
    clock.SleepUntil(deadline);
    testing::ThrowError(ErrorCode::kTimeout, "no answer");
  };
  EXPECT_CALL(*gateway, Get).Times(AnyNumber());
  EXPECT_CALL(*gateway, Get(_, AsksFor(Stored(1, 0, "")), _)).WillRepeatedly(hang);
  EXPECT_CALL(*gateway, Get(_, AsksFor(Stored(2, 0, "")), _)).WillRepeatedly(hang);
  for (int i = 0; i < 5; ++i) {
    clock.Advance(Options().lease);
    table.Put("ZC#1", {{"d:q", std::to_string(i)}});
    EXPECT_EQ(table.Get("ZC#1")->at("d:q"), std::to_string(i));
  }
  EXPECT_EQ(Directory(table).State().map, *Options().codec.map());
  EXPECT_EQ(hangs, 2) << "renewals should stay with the copy that answers";
}

TEST_F(Leases, FailsWhenNoCopyAnswersAndTheLeaseIsOut) {
  EXPECT_CALL(*gateway, Get).WillRepeatedly(FailWith(ErrorCode::kUnavailable));
  EXPECT_CALL(*gateway, Put).Times(0);
  clock.Advance(Options().lease);
  EXPECT_TRUE(Fails(ErrorCode::kUnavailable, "no copy of the table's map",
                    [&] { table.WithTimeout(500ms).Put("ZA#1", {{"d:q", "v"}}); }));
}

TEST_F(Leases, FollowsATableThatIsCreatedAgainWithAnotherMap) {
  directory.Set("ZA#", 2);
  table.Put("ZA#1", {{"d:q", "old"}});
  const Client other = testing::Connect(movers_gateway);
  other.DropTable("t");
  other.CreateTable("t", Options());
  clock.Advance(Options().lease);
  table.Put("ZA#1", {{"d:q", "new"}});
  EXPECT_THAT(StoredKeys(), ElementsAre(Stored(1, 1, "ZA#1")));
}

TEST_F(Leases, GoesBackToTheMapOfARestoredSnapshot) {
  Fill();
  const Lines contents = Contents();
  const Snapshot snapshot = TakeSnapshot();
  directory.Set("ZA#", 4);
  EXPECT_EQ(Contents(), contents);
  Restore(snapshot);
  EXPECT_EQ(Contents(), contents);
  // The revisions that follow have the numbers of those that were undone.
  directory.Set("ZB#", 4);
  EXPECT_EQ(Contents(), contents);
}

using Creation = DirectoryTest;

TEST_F(Creation, RefusesWhatItCannotStoreAndCreatesNothing) {
  TableOptions options = Options();
  const auto create = [&] { client.CreateTable("bad", options); };
  options.lease = 2h;
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "10ms to 1h", create));
  options.codec = Codec::Directory(4);
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "needs a map", create));
  EXPECT_FALSE(client.TableExists("bad"));
}

TEST_F(Creation, ThatStoppedBeforeTheMapSaysHowToMendIt) {
  EXPECT_CALL(*gateway, Mutate)
      .WillOnce(FailWith(ErrorCode::kConnection))
      .WillRepeatedly(DoDefault());
  TableOptions options = Options();
  EXPECT_TRUE(Fails(ErrorCode::kConnection, "the option if_not_exists",
                    [&] { client.CreateTable("u", options); }));
  EXPECT_TRUE(Fails(ErrorCode::kCodecMismatch, "--if-not-exists", [&] { client.OpenTable("u"); }));
  options.if_not_exists = true;
  client.CreateTable("u", options).Put("ZA#1", {{"d:q", "v"}});
}

TEST_F(Creation, IfNotExistsKeepsTheStoredMap) {
  directory.Set("ZA#", 4);
  TableOptions options = Options();
  options.if_not_exists = true;
  EXPECT_EQ(client.CreateTable("t", options).codec().Encode("ZA#1"), Stored(4, 2, "ZA#1"));
}

using DuringAMove = DirectoryTest;

TEST_F(DuringAMove, OnlyTheZonesWritersWait) {
  Fill();
  std::jthread waiter;
  const auto use_table = [&] {
    EXPECT_EQ(table.Count(), 40);
    EXPECT_EQ(table.Get("ZA#X#1")->at("d:q"), "v");
    table.Put("ZA#Y#1", {{"d:q", "a sibling"}});
    table.Put("ZB#X#1", {{"d:q", "another zone"}});
    EXPECT_TRUE(Fails(ErrorCode::kTimeout, "directory resume t",
                      [&] { table.WithTimeout(500ms).Delete("ZA#X#1"); }));
    waiter = std::jthread([&] { table.Put("ZA#X#2", {{"d:q", "waited"}}); });
  };
  directory.Set("ZA#X#", 4, At(MoveStage::kCopying, use_table));
  waiter.join();
  EXPECT_EQ(table.Get("ZA#X#2")->at("d:q"), "waited");
  EXPECT_EQ(table.Count(), 40);
}

TEST_F(DuringAMove, AWriterHoldsBackTheZoneAndKeepsEachKeysOrder) {
  Writer writer = table.NewWriter({.batch_rows = 4, .parallelism = 1});
  const auto write = [&](int first) {
    for (int i = first; i < first + 20; ++i) {
      writer.Put("ZA#" + std::to_string(i % 2), {{"d:q", std::to_string(i)}});
      writer.Put("ZB#" + std::to_string(i), {{"d:q", "v"}});
    }
  };
  directory.Set("ZA#", 4, At(MoveStage::kCopying, [&] {
                  write(0);
                  while (writer.applied() < 20) std::this_thread::sleep_for(1ms);
                  EXPECT_EQ(table.Count(RowRange::Prefix("ZA#")), 0);
                }));
  write(20);
  writer.Close();
  EXPECT_EQ(writer.applied(), 80);
  EXPECT_EQ(table.Get("ZA#0")->at("d:q"), "38");
  EXPECT_EQ(table.Get("ZA#1")->at("d:q"), "39");
}

TEST_F(DuringAMove, AWriterWhoseMemoryIsFullWaitsForTheThaw) {
  std::jthread loader;
  const auto load = [&] {
    Writer writer = table.NewWriter({.memory = 4000});
    for (int i = 0; i < 100; ++i) writer.Put("ZA#" + std::to_string(i), {{"d:q", "v"}});
    writer.Close();
  };
  directory.Set("ZA#", 4, At(MoveStage::kCopying, [&] { loader = std::jthread(load); }));
  loader.join();
  EXPECT_EQ(table.Count(), 100);
}

TEST_F(DuringAMove, AWriterGivesUpTheZoneAtItsDeadline) {
  const auto flush = [&] {
    Writer writer = table.WithTimeout(500ms).NewWriter();
    writer.Put("ZA#1", {{"d:q", "v"}});
    EXPECT_TRUE(Fails(ErrorCode::kBatch, "1 not applied", [&] { writer.Flush(); }));
  };
  directory.Set("ZA#", 4, At(MoveStage::kCopying, flush));
  EXPECT_EQ(table.Count(), 0);
}

TEST_F(DuringAMove, AWriterFollowsAZoneThatMovesBetweenTheCallsOfOneBatch) {
  EXPECT_CALL(*gateway, Put).WillOnce([&](auto&&... call) {
    hbase().Put(call...);
    directory.Set("ZA#", 4);
  });
  Writer writer = table.NewWriter({.parallelism = 1});
  writer.Put("ZB#1", {{"d:q", "v"}});
  writer.Apply(Mutation("ZA#1").DeleteColumn("d:gone").Put("d:q", "v"));
  writer.Close();
  EXPECT_THAT(StoredKeys(), ElementsAre(Stored(2, 1, "ZB#1"), Stored(4, 2, "ZA#1")));
}

TEST_F(DuringAMove, AWriterGoesOnPastAZoneThatFreezesBetweenTheCallsOfOneBatch) {
  std::binary_semaphore frozen(0);
  std::binary_semaphore may_thaw(0);
  std::jthread mover;
  EXPECT_CALL(*gateway, Put).WillOnce([&](auto&&... call) {
    hbase().Put(call...);
    mover = std::jthread([&] {
      directory.Set("ZA#", 4, At(MoveStage::kCopying, [&] {
                      frozen.release();
                      may_thaw.acquire();
                    }));
    });
    frozen.acquire();
  });
  Writer writer = table.NewWriter({.batch_rows = 3, .parallelism = 1});
  writer.Put("ZB#1", {{"d:q", "v"}});
  writer.Delete("ZA#1");
  writer.Delete("ZC#1");
  while (writer.applied() < 2) std::this_thread::sleep_for(1ms);
  may_thaw.release();
  writer.Close();
  EXPECT_EQ(writer.applied(), 3);
}

TEST_F(DuringAMove, AWriteThatItOvertakesHasAnUnknownOutcome) {
  const auto put_after_move = [&](const std::string& prefix) {
    EXPECT_CALL(*gateway, Put).WillOnce([&, prefix](auto&&... call) {
      directory.Set(prefix, 4);
      hbase().Put(call...);
    });
    table.Put("ZA#X#1", {{"d:q", prefix}});
  };
  put_after_move("ZA#Y#");
  EXPECT_TRUE(Fails(ErrorCode::kOutcomeUnknown, "began to move", [&] { put_after_move("ZA#X#"); }));
  EXPECT_EQ(table.Get("ZA#X#1")->at("d:q"), "ZA#Y#");
}

TEST_F(DuringAMove, AReadThatItOvertakesIsDoneAgain) {
  EXPECT_CALL(*gateway, Get).Times(AnyNumber());
  EXPECT_CALL(*gateway, Get(_, AsksFor(Stored(1, 1, "ZA#1")), _)).WillOnce([&](auto&&... call) {
    directory.Set("ZA#", 4);
    return hbase().Get(call...);
  });
  table.Put("ZA#1", {{"d:q", "v"}});
  EXPECT_TRUE(table.Get("ZA#1").has_value());
}

TEST_F(DuringAMove, AScanReturnsEachRowOnce) {
  Fill();
  const std::vector<ScanOptions> scans = {
      {}, {.reverse = true}, {.limit = 33}, {.filter = "PageFilter(27)"}, {.unordered = true}};
  std::uint32_t turn = 0;
  for (ScanOptions options : scans) {
    options.page_rows = 3;
    Lines expected;
    for (const Row& row : table.Scan(RowRange::All(), options)) expected.emplace_back(row.key());
    Lines keys;
    for (const Row& row : table.Scan(RowRange::All(), options)) {
      keys.emplace_back(row.key());
      if (keys.size() != 7 && keys.size() != 23) continue;
      ++turn;
      directory.Apply({4, {{"ZA#", 1 + turn % 4}, {"ZA#Y#", 1 + turn % 3}, {"ZC#", 1 + turn % 2}}});
    }
    if (options.unordered) {
      std::ranges::sort(keys);
      std::ranges::sort(expected);
    }
    EXPECT_EQ(keys, expected) << "move " << turn;
  }
}

TEST_F(DuringAMove, AScanFindsAZoneThatWasAddedAheadOfIt) {
  Scanner rows = table.Scan(RowRange::Prefix("ZD#"));
  directory.Set("ZD#", 4);
  table.Put("ZD#1", {{"d:q", "v"}}, {.timestamp = 1});
  EXPECT_THAT(Cells(std::move(rows)), ElementsAre("ZD#1 q=v @1"));
}

}  // namespace
}  // namespace hbase_client::test
