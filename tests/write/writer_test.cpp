#include <atomic>
#include <mutex>
#include <random>
#include <set>
#include <thread>

#include "backend/requests.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"
#include "tests/support/mocked_table.h"
#include "writer/failure_ledger.h"

namespace hbase_client::test {
namespace {

using internal::Deadline;
using ::testing::DoDefault;
using ::testing::ElementsAre;
using testing::FailWith;
using testing::ThrowError;
using enum ErrorCode;
using Puts = std::vector<wire::Put>;

/// Shows each batch of puts to `look`, one at a time, before it is applied. `look` may throw.
void WatchPuts(const MockedTable& mocked, const std::function<void(const Puts&)>& look) {
  ON_CALL(*mocked.gateway, Put)
      .WillByDefault(
          [look, mutex = std::make_shared<std::mutex>(), &backing = mocked.gateway->backing()](
              const std::string& table, const Puts& puts, Deadline deadline) {
            const std::scoped_lock lock(*mutex);
            look(puts);
            backing.Put(table, puts, deadline);
          });
}

std::vector<BatchFailure> FailuresOf(const std::function<void()>& call) {
  try {
    call();
  } catch (const BatchError& error) {
    return error.failures();
  }
  return {};
}

TEST(Writer, ABatchIsForOneBucketWithEachKeyOnceAndFitsAFrame) {
  const MockedTable mocked("hash:4");
  int batches = 0;
  WatchPuts(mocked, [&](const Puts& puts) {
    ++batches;
    std::set<std::string> keys;
    std::size_t bytes = 0;
    for (const wire::Put& put : puts) {
      EXPECT_EQ(put.row[0], puts.front().row[0]);
      EXPECT_TRUE(keys.insert(put.row).second);
      bytes += internal::WireSize(put);
    }
    EXPECT_LT(bytes, 2 << 20);
  });
  Writer writer = mocked.table.NewWriter();
  for (const char fill : {'a', 'b'}) {
    const std::string value(30'000, fill);
    for (int i = 0; i < 400; ++i) writer.Put(MockedTable::Key(i), {{"d:q", value}});
  }
  writer.Close();
  EXPECT_EQ(writer.applied(), 800);
  EXPECT_LE(batches, 24);
  for (const Row& row : mocked.table.Scan()) EXPECT_EQ(row.at("d:q").front(), 'b');
}

TEST(Writer, TheSmallBatchesOfAFlushShareCallsWithinTheRowLimit) {
  const MockedTable mocked("hash:64");
  std::vector<std::size_t> calls;
  WatchPuts(mocked, [&](const Puts& puts) { calls.push_back(puts.size()); });
  const auto load = [&](WriterOptions options) {
    calls.clear();
    Writer writer = mocked.table.NewWriter(std::move(options));
    for (int i = 0; i < 100; ++i) writer.Put(MockedTable::Key(i), {{"d:q", "v"}});
    writer.Close();
    EXPECT_EQ(writer.applied(), 100);
  };
  load({});
  EXPECT_THAT(calls, ElementsAre(100));
  EXPECT_EQ(mocked.table.Count(), 100);
  load({.batch_rows = 30});
  EXPECT_LE(std::ranges::max(calls), 30);
  EXPECT_LE(calls.size(), 5);
}

TEST(Writer, HoldsNoMoreThanItsMemory) {
  const MockedTable mocked("hash:4");
  Writer writer = mocked.table.NewWriter({.memory = 100'000});
  const std::string value(1000, 'v');
  for (int given = 1; given <= 1000; ++given) {
    writer.Put(MockedTable::Key(given), {{"d:q", value}});
    ASSERT_LE(given - writer.applied(), 100);
  }
  writer.Put("larger than all of it", {{"d:q", std::string(200'000, 'v')}});
  writer.Close();
  EXPECT_EQ(mocked.table.Count(), 1001);
}

TEST(Writer, KeepsTheOrderOfEachKeyFromManyThreads) {
  const MockedTable mocked("salt:3");
  Writer writer = mocked.table.NewWriter({.batch_rows = 7});
  {
    std::vector<std::jthread> threads(4);
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
      threads[thread] = std::jthread([&, stem = std::to_string(thread)] {
        for (int i = 0; i < 100; ++i) {
          if (i % 7 == 0) writer.Delete(stem + std::to_string(i % 10));
          writer.Put(stem + std::to_string(i % 10), {{"d:q", std::to_string(i)}});
        }
      });
    }
  }
  writer.Close();
  EXPECT_EQ(mocked.table.Count(), 40);
  for (const Row& row : mocked.table.Scan()) {
    EXPECT_EQ(row.at("d:q"), "9" + std::string(row.key().substr(1)));
  }
}

/// Any write to one of a few keys. The family "e" takes those that have their own timestamps.
Mutation AnyMutation(std::mt19937& random, int number) {
  const bool dated = random() % 4 == 0;
  const auto durability = random() % 20 == 0 ? Durability::kSkipWal : Durability::kTableDefault;
  Mutation mutation(std::to_string(random() % 4), {.durability = durability});
  const auto any_column = [&] { return (dated ? "e:" : "d:") + std::to_string(random() % 3); };
  if (!dated && random() % 12 == 0) return mutation.DeleteColumn(any_column());
  const auto timestamp = dated ? std::optional<Timestamp>(1 + random() % 3) : std::nullopt;
  for (auto cells = 1 + random() % 2; cells > 0; --cells)
    mutation.Put(any_column(), std::to_string(number), timestamp);
  return mutation;
}

TEST(Writer, RepeatsLeaveTheVersionsThatSingleWritesWould) {
  const auto versions_of = [](const Table& table) {
    std::vector<std::string> cells;
    for (const Row& row : table.Scan(keycodec::RowRange::All(), {.versions = kAllVersions})) {
      for (const Cell& cell : row.cells())
        cells.push_back(
            std::string(row.key()).append(cell.family).append(cell.qualifier).append(cell.value));
    }
    return cells;
  };
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    const ManualClock clock;
    std::mt19937 random(seed);
    const Client client = Client::Connect("mem://?timestamps=client");
    const int kept = 1 + static_cast<int>(seed % 4);
    const std::vector<Family> families{{"d", {.versions = kept}}, {"e", {.versions = 3}}};
    const Table plain = client.CreateTable("plain", {.families = families});
    const auto codec = keycodec::Codec::Parse(seed % 3 == 0 ? "salt:3" : "hash:2");
    const Table encoded = client.CreateTable("encoded", {.families = families, .codec = codec});
    std::vector<Mutation> mutations;
    while (mutations.size() < 150)
      mutations.push_back(AnyMutation(random, static_cast<int>(mutations.size())));

    for (const Mutation& mutation : mutations) plain.Apply(mutation);
    Writer writer = encoded.NewWriter({.batch_rows = 5 + random() % 100});
    for (const Mutation& mutation : mutations) writer.Apply(mutation);
    writer.Close();
    EXPECT_EQ(writer.applied(), mutations.size());
    EXPECT_EQ(versions_of(encoded), versions_of(plain));
  }
}

TEST(Writer, RepeatsTakeFewCalls) {
  const MockedTable mocked("hash:4");
  int calls = 0;
  WatchPuts(mocked, [&](const Puts&) { ++calls; });
  Writer writer = mocked.table.NewWriter();
  for (int i = 0; i < 4000; ++i) writer.Put("hot", {{"d:q", std::to_string(i)}});
  for (int i = 0; i < 1000; ++i) writer.Put("wide", {{"d:" + std::to_string(i), "v"}});
  for (int i = 1; i <= 1000; ++i) writer.Put("dated", {{"d:q", "v"}}, {.timestamp = i});
  writer.Close();
  EXPECT_LE(calls, 10);
  EXPECT_EQ(writer.applied(), 6000);
  EXPECT_EQ(mocked.table.Get("hot")->at("d:q"), "3999");
  EXPECT_EQ(mocked.table.Get("wide")->cells().size(), 1000);
}

TEST(Writer, AccountsForEachOfThePutsThatItMerged) {
  const MockedTable mocked("none");
  EXPECT_CALL(*mocked.gateway, Put).WillOnce(DoDefault()).WillOnce(FailWith(kOutcomeUnknown));
  Writer writer = mocked.table.NewWriter();
  for (int i = 0; i < 5; ++i) writer.Put("k", {{"d:q", "v"}});
  writer.Delete("k");
  for (int i = 0; i < 3; ++i) writer.Put("k", {{"d:q", "v"}});
  EXPECT_TRUE(Fails(kBatch, "4 not applied, 4 with outcome unknown", [&] { writer.Close(); }));
  EXPECT_EQ(writer.applied(), 1);
}

TEST(Writer, RefusesBadInputAtOnceAndGoesOn) {
  const MockedTable mocked("salt:3");
  Writer writer = mocked.table.NewWriter();
  writer.Put("a", {{"d:q", "v"}});
  EXPECT_TRUE(Fails(kInvalidArgument, "empty", [&] { writer.Put("", {{"d:q", "v"}}); }));
  EXPECT_TRUE(Fails(kFamilyNotFound, "put 'b'", [&] { writer.Put("b", {{"e:q", "v"}}); }));
  EXPECT_TRUE(Fails(kUnsupported, "one version",
                    [&] { writer.Apply(Mutation("a").DeleteVersion("d:q")); }));
  mocked.client.AlterTable("t", {.add = {"e"}});
  writer.Put("b", {{"e:q", "v"}});
  writer.Close();
  EXPECT_TRUE(Fails(kInvalidArgument, "closed", [&] { writer.Delete("a"); }));
  EXPECT_EQ(mocked.table.Count(), 2);
}

TEST(Writer, NeverLetsAWriteOvertakeOneWhoseOutcomeIsUnknown) {
  const MockedTable mocked("none");
  EXPECT_CALL(*mocked.gateway, Put).WillOnce(FailWith(kOutcomeUnknown)).WillRepeatedly(DoDefault());
  Writer writer = mocked.table.NewWriter({.batch_rows = 2, .parallelism = 1});
  for (const char* key : {"a", "b", "a", "c"}) writer.Put(key, {{"d:q", "v"}});

  const std::vector<BatchFailure> failures = FailuresOf([&] { writer.Flush(); });
  ASSERT_EQ(failures.size(), 2);
  EXPECT_THAT(failures[0].keys, ElementsAre("a", "b"));
  EXPECT_TRUE(failures[0].outcome_unknown);
  EXPECT_THAT(failures[1].keys, ElementsAre("a"));
  EXPECT_FALSE(failures[1].outcome_unknown);
  EXPECT_EQ(writer.applied(), 1);

  writer.Delete("b");
  EXPECT_TRUE(Fails(kBatch, "1 not applied", [&] { writer.Close(); }));
}

TEST(Writer, TakesAKeyAgainOnceItsRefusalIsReported) {
  const MockedTable mocked("none");
  EXPECT_CALL(*mocked.gateway, Put).WillOnce(FailWith(kConnection)).WillRepeatedly(DoDefault());
  Writer writer = mocked.table.NewWriter();
  writer.Put("a", {{"d:q", "v"}});
  EXPECT_TRUE(Fails(kBatch, "'a'", [&] { writer.Flush(); }));
  writer.Put("a", {{"d:q", "v"}});
  writer.Close();
  EXPECT_TRUE(mocked.table.Exists("a"));
}

TEST(Writer, TellsAThreadOfItsFailureThoughAnotherHasBeenTold) {
  const MockedTable mocked("none");
  EXPECT_CALL(*mocked.gateway, Put).WillOnce(FailWith(kConnection)).WillRepeatedly(DoDefault());
  Writer writer = mocked.table.NewWriter();
  writer.Put("mine", {{"d:q", "v"}});
  std::jthread([&] {
    EXPECT_TRUE(Fails(kBatch, "'mine'", [&] { writer.Flush(); }));
    writer.Put("theirs", {{"d:q", "v"}});
    writer.Flush();
  }).join();
  std::jthread([&] { writer.Flush(); }).join();
  EXPECT_TRUE(Fails(kBatch, "'mine'", [&] { writer.Flush(); }));
  writer.Close();
}

TEST(FailureLedger, StillFailsAThreadWhoseKeysItNoLongerKeeps) {
  internal::FailureLedger ledger;
  const std::vector<std::string> keys(internal::FailureLedger::kMaxKeys + 1, "k");
  ledger.Record(keys, {.code = kConnection, .reason = "the cause"}, {1});
  EXPECT_TRUE(Fails(kBatch, "100001 not applied", [&] { ledger.Report("t", 2); }));
  EXPECT_TRUE(
      Fails(kBatch, "another thread failed because the cause", [&] { ledger.Report("t", 1); }));
  ledger.Report("t", 1);
}

TEST(Writer, SpendsOneDeadlineOnASilentClusterAndAccountsForEveryRow) {
  const MockedTable mocked("hash:16", {.timeout = std::chrono::milliseconds(200)});
  EXPECT_CALL(*mocked.gateway, Put)
      .Times(::testing::AtMost(2))
      .WillRepeatedly([](const std::string&, const Puts&, Deadline deadline) {
        std::this_thread::sleep_until(deadline);
        ThrowError(kOutcomeUnknown, "silence");
      });
  std::size_t unconfirmed = 0;
  {
    Writer writer = mocked.table.NewWriter(
        {.parallelism = 2, .on_unclosed_error = [&](const BatchError& error) {
           for (const BatchFailure& failure : error.failures()) unconfirmed += failure.keys.size();
         }});
    for (int i = 0; i < 500; ++i) writer.Put(MockedTable::Key(i), {{"d:q", "v"}});
  }
  EXPECT_EQ(unconfirmed, 500);
}

TEST(Writer, StampsRiseForAKeyAndNeverPassTheClock) {
  const MockedTable mocked("hash:4");
  Timestamp last = 0;
  WatchPuts(mocked, [&](const Puts& puts) {
    const std::chrono::milliseconds stamp(puts.front().timestamp);
    EXPECT_LE(stamp, std::chrono::system_clock::now().time_since_epoch());
    EXPECT_GT(stamp.count(), std::exchange(last, stamp.count()));
  });
  Writer writer = mocked.table.NewWriter({.client_timestamps = true});
  for (int i = 0; i < 50; ++i) writer.Put("hot", {{"d:q", std::to_string(i)}});
  writer.Close();
  EXPECT_EQ(mocked.table.Get("hot")->at("d:q"), "49");
}

}  // namespace
}  // namespace hbase_client::test
