#include <atomic>
#include <csignal>
#include <future>
#include <thread>

#include <gmock/gmock.h>

#include <hbase_client/directory.h>
#include <hbase_client/testing/table_fixture.h>
#include "integration/support/launcher.h"
#include "integration/support/transcript.h"
#include "tests/support/differential/dice.h"
#include "tests/support/differential/oracle.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::Codec;
using keycodec::RowRange;
using Lines = std::vector<std::string>;

constexpr auto kLease = 600ms;
constexpr int kFixedRows = 3000;

Lines Rendered(Scanner rows) {
  Lines lines;
  for (const Row& row : rows) lines.push_back(Render(row));
  return lines;
}

class DirectoryOnHBase : public testing::TableFixture {
 protected:
  const std::vector<Family> families = {"d", {"v", {.versions = 3}}};
  const Table table = NewTable({.families = families,
                                .codec = Codec::Directory(3).WithMap({3, {{"ZA#", 1}, {"ZB#", 2}}}),
                                .lease = kLease});
  const Directory directory{table};
};

/// Writes to keys of its own in both tables, and reads each back.
class Worker {
 public:
  Worker(const Table& table, Table plain, std::string stem)
      : table_(Client::Connect(Thrift2Url()).OpenTable(table.name()).WithTimeout(5min)),
        plain_(std::move(plain)),
        common_prefix_(std::move(stem)) {}

  int Run(const std::atomic<bool>& stop) {
    int steps = 0;
    for (; !stop; ++steps) {
      const std::string key = common_prefix_ + std::to_string(dice_.Below(20));
      Write(key, std::to_string(steps));
      EXPECT_EQ(Render(table_.Get(key)), Render(plain_.Get(key)));
    }
    return steps;
  }

 private:
  void Write(const std::string& key, const std::string& value) try {
    if (dice_.OneIn(2)) {
      const std::int64_t sum = plain_.Increment(key, "d:n");
      EXPECT_EQ(table_.Increment(key, "d:n"), sum);
    } else {
      const Mutation mutation =
          dice_.OneIn(4) ? Mutation(key).DeleteRow() : Mutation(key).Put("d:q", value);
      plain_.Apply(mutation);
      table_.Apply(mutation);
    }
  } catch (const OutcomeUnknownError&) {
    // A machine that stalls for half a lease lets a move overtake a write. Start the key afresh.
    plain_.Delete(key);
    table_.Delete(key);
  }

  Table table_;
  Table plain_;
  std::string common_prefix_;
  Dice dice_{1};
};

class LiveMove : public DirectoryOnHBase {
 protected:
  void Load() const {
    for (const Table& target : {table, plain}) {
      Writer writer = target.NewWriter();
      for (const Timestamp stamp : {1, 2, 3}) {
        for (int i = 0; i < kFixedRows; ++i) {
          writer.Put("ZA#fixed" + std::to_string(i), {{"v:q", std::to_string(stamp)}},
                     {.timestamp = stamp});
        }
      }
      writer.Close();
    }
  }

  /// Runs `directory set`, and kills it when it prints `stage`.
  void KillMoverAt(const std::string& stage, int shard) const {
    // On a busy machine the mover may finish first. Then it is tried again, by way of shard 2.
    for (int tries = 0; !directory.State().frozen; ++tries) {
      ASSERT_LT(tries, 5);
      if (tries > 0) directory.Set("ZA#", 2);
      ChildProcess mover({"sh", "-c", R"(exec "$@" 2>&1)", "sh",
                          std::string(HBSALT_BINARY_DIR) + "/bin/hbsalt", "directory", "set",
                          table.name(), "ZA#", std::to_string(shard), "--url", Thrift2Url()});
      while (!mover.ReadLine().value().starts_with(stage)) continue;
      kill(mover.pid(), SIGKILL);
      mover.Wait();
    }
  }

  void MoveAwayAndBack() const {
    ASSERT_NO_FATAL_FAILURE(KillMoverAt("Comparing", 3));
    EXPECT_EQ(directory.Resume().moves.size(), 1);
    EXPECT_EQ(directory.State().map.Find("ZA#")->shard, 3);
    std::this_thread::sleep_for(kLease);
    ASSERT_NO_FATAL_FAILURE(KillMoverAt("Switched", 1));
    directory.Resume();
    EXPECT_EQ(directory.State().map.Find("ZA#")->shard, 1);
    std::this_thread::sleep_for(kLease);
  }

  const Table plain = NewTable({.families = families});
};

TEST_F(LiveMove, LeavesTheTableEqualToAPlainOneThoughTheMoverIsKilled) {
  Load();
  const RowRange fixed = RowRange::Prefix("ZA#fixed");
  const Lines fixed_rows = Rendered(plain.Scan(fixed, {.versions = 3}));
  std::atomic<bool> stop = false;
  std::vector<std::future<int>> users;
  for (const char* stem : {"ZA#one", "ZA#two", "ZB#"}) {
    users.push_back(
        std::async(std::launch::async, [&, stem] { return Worker(table, plain, stem).Run(stop); }));
  }
  users.push_back(std::async(std::launch::async, [&] {
    int scans = 0;
    for (; !stop; ++scans) {
      EXPECT_TRUE(Rendered(table.Scan(fixed, {.versions = 3, .page_rows = 50})) == fixed_rows);
    }
    return scans;
  }));

  EXPECT_NO_THROW(MoveAwayAndBack());
  stop = true;
  for (std::future<int>& user : users) EXPECT_GT(user.get(), 0);
  const Lines rows = Rendered(plain.Scan(RowRange::All(), {.versions = 3}));
  EXPECT_TRUE(Rendered(table.Scan(RowRange::All(), {.versions = 3})) == rows);
  const std::vector<Row> stored = Oracle(client(), table.name()).Scan();
  const auto is_fixed = [](const Row& row) { return row.key().substr(6).starts_with("ZA#fixed"); };
  EXPECT_EQ(std::ranges::count_if(stored, is_fixed), kFixedRows) << "old copies were not swept";
}

TEST_F(DirectoryOnHBase, ReadsAndWritesGoOnWhileACopysRegionIsOffline) {
  ChildProcess admin(Launcher({"admin"}));
  const auto administer = [&](const std::string& verb) {
    admin.Write(verb + " " + table.name() + " \\x00\\x01\n");
    EXPECT_EQ(admin.ReadLine(), "ok");
  };
  administer("unassign");
  EXPECT_THROW(table.WithTimeout(1s).Get("ZA#1"), Error);
  EXPECT_NO_THROW({
    const Table opened_meanwhile = Client::Connect(Thrift2Url()).OpenTable(table.name());
    EXPECT_EQ(Directory(opened_meanwhile).State().map, *table.codec().map());
    const auto end = std::chrono::steady_clock::now() + 3 * kLease;
    for (int sum = 1; sum < 3 || std::chrono::steady_clock::now() < end; ++sum) {
      EXPECT_EQ(table.Increment("ZB#1", "d:n"), sum);
      EXPECT_EQ(opened_meanwhile.Count(RowRange::Prefix("ZB#")), 1);
    }
  });
  administer("assign");
  EXPECT_EQ(directory.Set("ZB#", 1).rows, 1);
}

TEST_F(DirectoryOnHBase, BalanceNamesTheRegionOfAHotShardThatSharesItsServer) {
  for (const char* key : {"ZA#1", "ZA#2", "ZB#1"}) table.Put(key, {{"d:q", "v"}});
  const auto server_of = [&](int zone) { return directory.Survey().zones.at(zone).servers.at(0); };
  ChildProcess admin(Launcher({"admin"}));
  for (int moves = 0; server_of(0) != server_of(1); ++moves) {
    ASSERT_LT(moves, 4);
    admin.Write("move " + table.name() + " \\x00\\x02\n");
    ASSERT_THAT(std::string(admin.ReadLine().value()), ::testing::StartsWith("ok"));
  }

  const std::vector<CrowdedShard> crowded = directory.Balance().crowded;
  ASSERT_EQ(crowded.size(), 1);
  EXPECT_EQ(crowded.front().server, server_of(0));
  // A region's row in the catalog is "TABLE,START,ID.NAME.".
  const std::string stem = table.name() + std::string(",\0\2,", 4);
  const std::string row(
      client().OpenTable("hbase:meta").Scan(RowRange::AtLeast(stem), {.limit = 1}).Next()->key());
  EXPECT_THAT(crowded.front().command,
              ::testing::StartsWith("move '" + row.substr(row.size() - 33, 32) + "'"));
}

TEST(DirectoryPage, RunsAsItIsWritten) {
  EXPECT_TRUE(TranscriptRunner().RunPage("docs/directory.md"));
}

}  // namespace
}  // namespace hbase_client::test
