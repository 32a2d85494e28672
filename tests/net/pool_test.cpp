// Retries, and several gateways.

#include <array>
#include <latch>
#include <mutex>
#include <optional>
#include <semaphore>

#include <gmock/gmock.h>

#include "backend/retry.h"
#include "backend/timestamps.h"
#include "tests/net/fake_gateway.h"
#include "tests/support/errors.h"
#include "tests/support/manual_clock.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;
using internal::After;
using internal::IsStamped;
using ::testing::AllOf;
using ::testing::HasSubstr;

std::string Nowhere() { return "127.0.0.1:" + std::to_string(FreePort()); }

wire::Put Stamped(wire::Put put) {
  put.__set_timestamp(7);
  return put;
}

/// Time passes only when a call waits for it, or a gateway takes it.
class Pool : public ::testing::Test {
 protected:
  Pool() { clock.set_skips_waits(true); }

  /// A gateway that says nothing while `time` passes.
  Fault SilentFor(internal::Clock::duration time) {
    return [this, time](const Peer& client, const std::string& reply) {
      clock.Advance(time);
      return Silence(client, reply);
    };
  }

  /// Reads until `done` holds, or for far longer than it should take.
  bool ReadUntil(const std::shared_ptr<internal::Backend>& pool,
                 const std::function<bool()>& done) {
    for (const auto limit = Later(); !done() && internal::Clock::now() < limit; clock.Advance(10ms))
      pool->Get("t", {GetOf("a")}, Later());
    return done();
  }

  ManualClock clock;
};

class Retries : public Pool {
 protected:
  FakeGateway gateway;
  std::shared_ptr<internal::Backend> pool = Connect(gateway.address());
};

TEST_F(Retries, AReadOutlastsLostRepliesAndAnOutage) {
  gateway.Spoil("get", HangUp);
  gateway.Spoil("get", CutShort);
  for (int i = 0; i < 3; ++i) gateway.Refuse("get", "NotServingRegionException");
  EXPECT_EQ(pool->Get("t", {GetOf("a")}, Later()).size(), 1);
  const GatewayStats stats = pool->stats().at(0);
  EXPECT_EQ(stats.address, gateway.address());
  EXPECT_EQ(std::tuple(stats.failures, stats.retries, stats.latency.calls), std::tuple(3, 3, 4));
  EXPECT_EQ(std::tuple(stats.connections_made, stats.open_connections), std::tuple(3, 1));
}

TEST_F(Retries, AReadEndsWithItsLastFailure) {
  for (int i = 0; i < 100; ++i) gateway.Refuse("get", "NotServingRegionException");
  EXPECT_TRUE(Fails(kUnavailable, "NotServing", [&] { pool->Get("t", {GetOf("a")}, After(1s)); }));
  EXPECT_LT(gateway.calls("get"), 12);
}

TEST_F(Retries, AWriteIsResentOnlyWithAllItsTimestamps) {
  gateway.Spoil("putMultiple", HangUp, 3);
  EXPECT_TRUE(Fails(kOutcomeUnknown, "",
                    [&] { pool->Put("t", {Stamped(PutOf("a")), PutOf("b")}, Later()); }));
  EXPECT_EQ(gateway.calls("putMultiple"), 1);
  pool->Put("t", {Stamped(PutOf("a")), Stamped(PutOf("b"))}, Later());
  EXPECT_EQ(gateway.calls("putMultiple"), 4);
}

TEST_F(Retries, NoTryLeavesWithoutAPermit) {
  gateway.Spoil("put", [this](const Peer&, const std::string&) {
    clock.Advance(300ms);
    return false;
  });
  int renewals = 0;
  internal::SendPermit permit({}, [&](internal::Deadline) {
    if (++renewals == 2) throw Error({.code = kUnavailable, .reason = "replaced"});
    return internal::Clock::now();
  });
  internal::WriteContext context(Later());
  context.permit = &permit;
  EXPECT_TRUE(
      Fails(kOutcomeUnknown, "replaced", [&] { pool->Put("t", {Stamped(PutOf("a"))}, context); }));
  EXPECT_EQ(gateway.calls("put"), 1);
}

TEST_F(Retries, AWriteOfSeveralCallsGoesOnWhereItsPermitRanOut) {
  gateway.Spoil("put", [this](const Peer& client, const std::string& reply) {
    clock.Advance(300ms);
    return client.Write(reply);
  });
  std::vector<int> calls_at_renewal;
  internal::SendPermit permit({}, [&](internal::Deadline) {
    calls_at_renewal.push_back(gateway.calls("put"));
    return internal::Clock::now();
  });
  internal::WriteContext context(Later());
  context.permit = &permit;
  const std::string large(1 << 20, 'x');
  pool->Put("t", {PutOf("a", large), PutOf("b", large)}, context);
  EXPECT_EQ(gateway.calls("put"), 2);
  EXPECT_THAT(calls_at_renewal, ::testing::Contains(1));
}

TEST_F(Retries, AStampedWriteIsNotResentWhereThatCouldDoHarm) {
  gateway.Spoil("put", HangUp);
  internal::WriteContext context(Later());
  context.may_resend = false;
  EXPECT_TRUE(Fails(kOutcomeUnknown, "", [&] { pool->Put("t", {Stamped(PutOf("a"))}, context); }));
  EXPECT_EQ(gateway.calls("put"), 1);
}

TEST_F(Retries, ARefusedResendDoesNotUndoTheFirstTry) {
  gateway.Spoil("put", [&](const Peer&, const std::string&) {
    gateway.Refuse("put", "region is read only");
    return false;
  });
  EXPECT_TRUE(
      Fails(kOutcomeUnknown, "read-only", [&] { pool->Put("t", {Stamped(PutOf("a"))}, Later()); }));
}

TEST_F(Retries, ConditionsAndSchemaChangesAreNeverResent) {
  wire::RowMutations mutations;
  mutations.mutations.emplace_back().__set_put(Stamped(PutOf("a")));
  const std::map<std::string, std::function<void()>> calls = {
      {"checkAndMutate", [&] { pool->Mutate("t", mutations, internal::Check{}, Later()); }},
      {"append", [&] { pool->Append("t", {}, Later()); }},
      {"createTable", [&] { pool->CreateTable({}, {}, Later()); }},
      {"truncateTable", [&] { pool->TruncateTable("t", Later()); }},
      {"deleteTable", [&] { pool->DeleteTable("t", Later()); }},
  };
  for (const auto& [method, call] : calls) {
    gateway.Spoil(method, HangUp);
    EXPECT_TRUE(Fails(kOutcomeUnknown, "closed", call)) << method;
    EXPECT_EQ(gateway.calls(method), 1) << method;
  }
  gateway.Spoil("mutateRow", HangUp);
  EXPECT_TRUE(pool->Mutate("t", mutations, std::nullopt, Later()));
}

TEST_F(Retries, ADeadIdleConnectionIsNoticedBeforeAWrite) {
  gateway.server().HangUpAll();
  pool->Increment("t", {}, Later());
  EXPECT_EQ(pool->stats().at(0).failures, 0);
}

TEST_F(Retries, AWriteThatMissesItsDeadlineIsUnknownOnlyIfItWasSent) {
  EXPECT_TRUE(Fails(kTimeout, "", [&] { pool->Increment("t", {}, After(0s)); }));
  gateway.Spoil("increment", SilentFor(500ms));
  EXPECT_TRUE(Fails(kOutcomeUnknown, "timed out", [&] { pool->Increment("t", {}, After(500ms)); }));
}

TEST(Stamps, CountOnlyWhereHBaseHeedsThem) {
  wire::Put put = PutOf("a");
  put.cells[0].__set_timestamp(1);
  EXPECT_TRUE(IsStamped(put));
  put.cells.emplace_back();
  EXPECT_FALSE(IsStamped(put));
  put.__set_timestamp(1);
  EXPECT_TRUE(IsStamped(put));
  put.cells[0].timestamp = INT64_MAX;
  EXPECT_FALSE(IsStamped(put));

  wire::Delete deletion;
  EXPECT_FALSE(IsStamped(deletion));
  deletion.__set_timestamp(1);
  EXPECT_TRUE(IsStamped(deletion));
  deletion.__set_columns({});
  EXPECT_FALSE(IsStamped(deletion));
  deletion.columns.emplace_back();
  EXPECT_FALSE(IsStamped(deletion));
  deletion.columns[0].__set_timestamp(1);
  EXPECT_TRUE(IsStamped(deletion));
}

TEST(Backoff, GrowsToASecondWithJitter) {
  EXPECT_EQ(internal::Backoff(1), 0s);
  EXPECT_THAT(internal::Backoff(2), AllOf(::testing::Ge(10ms), ::testing::Le(20ms)));
  EXPECT_THAT(internal::Backoff(1000), AllOf(::testing::Ge(500ms), ::testing::Le(1s)));
  EXPECT_NE(internal::Backoff(1000), internal::Backoff(1000));
}

TEST_F(Pool, StartsWithAnyGatewayOrNamesThemAll) {
  const std::string one = Nowhere();
  const std::string other = Nowhere();
  const std::string both = one + "," + other + "?timeout=1h";
  for (const std::string& named : {one, other}) {
    EXPECT_TRUE(
        Fails(kConnection, named + ": can't connect: Connection refused", [&] { Connect(both); }));
  }
  const FakeGateway gateway;
  EXPECT_NO_THROW(Connect(one + "," + gateway.address() + "," + other));
  const LoopbackServer silent([&](const Peer& client) { SilentFor(500ms)(client, client.Read()); });
  EXPECT_TRUE(
      Fails(kTimeout, "nothing answers", [&] { Connect(silent.address() + "?timeout=500ms"); }));
}

TEST_F(Pool, AWriteWaitsForAGatewayThatRestarts) {
  const std::uint16_t port = FreePort();
  std::optional<FakeGateway> gateway(FakeGateway::Options{.port = port});
  auto pool = Connect(gateway->address());
  gateway.reset();
  EXPECT_TRUE(Fails(kConnection, "refused", [&] { pool->Increment("t", {}, After(500ms)); }));
  clock.set_skips_waits(false);
  std::jthread restart([&] {
    clock.AwaitWaiters(1);
    gateway.emplace(FakeGateway::Options{.port = port});
    clock.Advance(1s);
  });
  pool->Increment("t", {}, Later());
  restart.join();
  EXPECT_EQ(gateway->calls("increment"), 1);
}

TEST_F(Pool, SpreadsFailsOverAndTakesAGatewayBack) {
  const std::uint16_t port = FreePort();
  std::optional<FakeGateway> first(FakeGateway::Options{.port = port});
  const FakeGateway second({.mode = {.framed = true}});
  std::string log;
  auto pool = Connect(first->address() + "," + second.address(),
                      [&](LogLevel, std::string_view message) { log += message; });
  EXPECT_TRUE(
      ReadUntil(pool, [&] { return first->calls("get") > 20 && second.calls("get") > 20; }));

  first.reset();
  for (int i = 0; i < 50; ++i) pool->Increment("t", {}, Later());
  EXPECT_EQ(second.calls("increment"), 50);
  EXPECT_FALSE(pool->stats().at(0).available);
  EXPECT_THAT(log, HasSubstr("Connection refused"));

  first.emplace(FakeGateway::Options{.port = port});
  EXPECT_TRUE(ReadUntil(pool, [&] { return first->calls("get") > 5; }));
  EXPECT_TRUE(pool->stats().at(0).available);
  EXPECT_THAT(log, HasSubstr(first->address() + " is back"));
}

TEST_F(Pool, ASilentGatewayLeavesAReadTimeForAnother) {
  FakeGateway silent;
  const FakeGateway other;
  auto pool = Connect(silent.address() + "," + other.address());
  ASSERT_TRUE(ReadUntil(pool, [&] { return silent.calls("get") > 0 && other.calls("get") > 0; }));
  silent.Spoil("exists", SilentFor(1500ms), 100);
  for (int i = 0; i < 10; ++i) pool->Exists("t", {GetOf("a")}, After(3s));
  EXPECT_EQ(silent.calls("exists"), 1);
}

TEST_F(Pool, APageThatIsSlowEverywhereTimesOut) {
  std::array<FakeGateway, 2> gateways;
  for (FakeGateway& gateway : gateways) gateway.Spoil("getScannerResults", SilentFor(300ms), 100);
  auto pool = Connect(gateways[0].address() + "," + gateways[1].address());
  EXPECT_TRUE(Fails(kTimeout, "timed out", [&] { pool->ReadPage("t", {}, After(600ms)); }));
}

TEST_F(Pool, ACallWaitsForAConnectionUntilItsDeadline) {
  std::latch arrived(1);
  std::latch released(1);
  FakeGateway gateway;
  auto pool = Connect(gateway.address() + "?connections=1");
  gateway.Spoil("get", [&](const Peer& client, const std::string& reply) {
    arrived.count_down();
    released.wait();
    return client.Write(reply);
  });
  const std::jthread holder([&] { pool->Get("t", {GetOf("a")}, Later()); });
  arrived.wait();
  EXPECT_TRUE(Fails(kTimeout, "1 connections", [&] { pool->Increment("t", {}, After(50ms)); }));
  clock.set_skips_waits(false);
  released.count_down();
  pool->Increment("t", {}, Later());
  EXPECT_EQ(gateway.calls("increment"), 1);
}

TEST_F(Pool, AnErrorHasItsRemedyAsData) {
  const FakeGateway gateway({.mode = {.framed = true}});
  try {
    Connect(gateway.address() + "?transport=buffered");
    FAIL() << "it connected";
  } catch (const Error& error) {
    EXPECT_EQ(error.details().remedy.setting, "transport=framed");
    EXPECT_THAT(error.what(), HasSubstr("URL's transport. To fix it, use transport=framed"));
  }
}

TEST_F(Pool, ATryThatIsCuredIsNoWarning) {
  FakeGateway gateway;
  auto pool = Connect(gateway.address(), [](LogLevel level, std::string_view message) {
    EXPECT_LT(level, LogLevel::kWarning) << message;
  });
  gateway.Spoil("get", HangUp);
  pool->Get("t", {GetOf("a")}, Later());
  EXPECT_EQ(pool->stats().at(0).retries, 1);
}

TEST_F(Pool, AFullThreadPoolIsOneWarning) {
  clock.set_skips_waits(false);
  std::latch arrived(1);
  std::counting_semaphore<> warned(0);
  std::mutex mutex;
  std::vector<std::string> warnings;
  FakeGateway gateway;
  auto pool = Connect(gateway.address(), [&](LogLevel level, std::string_view message) {
    if (level < LogLevel::kWarning) return;
    const std::scoped_lock lock(mutex);
    warnings.emplace_back(message);
    warned.release();
  });
  gateway.Spoil("getThriftServerType", SilentFor(2s), 100);
  gateway.Spoil("get", [&](const Peer& client, const std::string& reply) {
    arrived.count_down();
    return warned.try_acquire_for(30s) && client.Write(reply);
  });
  {
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] { pool->Get("t", {GetOf("a")}, Later()); });
      arrived.wait();
    }
  }
  EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("connections=1")));
}

TEST_F(Pool, ABusyThreadDoesNotStarveAnother) {
  clock.set_skips_waits(false);
  FakeGateway gateway;
  auto pool = Connect(gateway.address() + "?connections=1");
  std::latch arrived(1);
  gateway.Spoil("get", [&](const Peer& client, const std::string& reply) {
    arrived.count_down();
    clock.AwaitWaiters(1);  // The other thread has joined the queue.
    return client.Write(reply);
  });
  const std::jthread busy([&] {
    pool->Get("t", {GetOf("a")}, Later());
    pool->Get("t", {GetOf("a")}, Later());
    EXPECT_EQ(gateway.calls("increment"), 1);
  });
  arrived.wait();
  pool->Increment("t", {}, Later());
}

TEST(PoolUnderLoad, ThreadsShareFewConnectionsThroughFaults) {
  std::array<FakeGateway, 2> gateways;
  std::vector<wire::Put> rows;
  rows.reserve(32);
  for (int i = 0; i < 32; ++i) rows.push_back(PutOf(std::to_string(i), std::to_string(i)));
  for (FakeGateway& gateway : gateways) Connect(gateway.address())->Put("t", rows, Later());
  auto pool = Connect(gateways[0].address() + "," + gateways[1].address() + "?connections=3");
  std::vector<std::jthread> threads;
  threads.reserve(rows.size());
  for (const wire::Put& row : rows) {
    threads.emplace_back([&] {
      for (int i = 0; i < 20; ++i) {
        if (i == 10) gateways.at(row.row.back() % 2).Spoil("get", CutShort);
        EXPECT_EQ(pool->Get("t", {GetOf(row.row)}, Later()).at(0).at("d:q"), row.row);
        const auto stats = pool->stats();
        EXPECT_LE(stats[0].open_connections + stats[1].open_connections, 3);
      }
    });
  }
}

}  // namespace
}  // namespace hbase_client::test
