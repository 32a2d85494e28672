#include <algorithm>
#include <future>
#include <latch>
#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include <hbase_client/testing/mock_gateway.h>
#include "base/errors.h"
#include "batching/put_splitter.h"
#include "tests/support/errors.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;
using enum ErrorCode;
using test::Fails;
using ::testing::ElementsAre;
using ::testing::SizeIs;
using Puts = std::vector<wire::Put>;

wire::Put PutOf(std::string key, std::string value) {
  wire::Put put;
  put.row = std::move(key);
  wire::Cell& cell = put.cells.emplace_back();
  cell.family = "d";
  cell.value = std::move(value);
  return put;
}

wire::RegionLocation RegionAt(const std::string& start, int port) {
  wire::RegionLocation location;
  location.region.start = start;
  location.server.port = port;
  return location;
}

TEST(RegionMap, KeepsEveryPutOnceWithItsServerAndInItsRegionsOrder) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto any_key = [&] {
      return std::string{static_cast<char>(random() % 8 * 36), static_cast<char>(random() % 3 + 1)};
    };
    std::map<std::string, int> ports{{"", 0}};
    for (auto splits = random() % 12; splits > 0; --splits) {
      ports[any_key()] = static_cast<int>(random() % 5);
    }
    std::vector<wire::RegionLocation> locations;
    for (const auto& [start, port] : ports) {
      locations.push_back(RegionAt(start, port));
      locations.emplace_back(RegionAt(start, 9)).region.replica = 1;
    }
    std::ranges::shuffle(locations, random);
    Puts puts(1 + random() % 60);
    for (wire::Put& put : puts) put.row = any_key();
    const std::size_t most = 1 + random() % 4;

    const std::vector<RegionMap::Part> parts = RegionMap(locations).Cut(puts, most);
    EXPECT_LE(parts.size(), most);
    std::map<int, const RegionMap::Part*> part_of_port;
    std::set<std::string> regions_seen;
    std::multiset<std::size_t> positions;
    const auto region_of = [&](std::size_t at) { return *--ports.upper_bound(puts[at].row); };
    for (const RegionMap::Part& part : parts) {
      EXPECT_FALSE(part.empty());
      for (std::size_t i = 0; i < part.size(); ++i) {
        const auto [start, port] = region_of(part[i]);
        EXPECT_EQ(part_of_port.try_emplace(port, &part).first->second, &part);
        const bool goes_on = i > 0 && region_of(part[i - 1]).first == start;
        EXPECT_TRUE(goes_on ? part[i - 1] < part[i] : regions_seen.insert(start).second);
        positions.insert(part[i]);
      }
    }
    EXPECT_THAT(positions, SizeIs(puts.size()));
    for (std::size_t at = 0; at < puts.size(); ++at) EXPECT_EQ(positions.count(at), 1);
  }
}

TEST(RegionMap, EvensOutItsParts) {
  const RegionMap placement(
      {RegionAt("", 1), RegionAt("b", 2), RegionAt("c", 3), RegionAt("d", 4)});
  Puts puts;
  for (const char key : std::string("aaaaaabbccdd")) puts.push_back(PutOf({key}, ""));
  EXPECT_THAT(placement.Cut(puts, 2), ElementsAre(SizeIs(6), SizeIs(6)));
  EXPECT_THAT(RegionMap({}).Cut(puts, 2), ElementsAre(SizeIs(12)));
}

/// Two servers: one has the keys that begin with "a", and the other those with "b".
class Splitting : public ::testing::Test {
 protected:
  Splitting() {
    ON_CALL(*gateway, Regions)
        .WillByDefault(::testing::Return(std::vector{RegionAt("", 1), RegionAt("b", 2)}));
    ON_CALL(*gateway, Put).WillByDefault([this](const auto&, const Puts& puts, Deadline) {
      const std::scoped_lock lock(mutex);
      calls.push_back(puts);
      const auto failure = failures.find(puts.front().row.front());
      if (failure != failures.end()) Fail(failure->second, "as the test asked");
    });
  }

  static Puts Batch(std::size_t rows = PutSplitter::kLargeBatch) {
    Puts puts;
    for (std::size_t i = 0; i < rows; ++i) {
      puts.push_back(PutOf((i % 2 == 0 ? "a" : "b") + std::to_string(i % 50), std::to_string(i)));
    }
    return puts;
  }

  /// The number of calls that it took.
  std::size_t Send(Puts puts) {
    calls.clear();
    splitter->Put(std::move(puts), After(60s));
    return calls.size();
  }

  /// The executor has one thread, so what was posted before has ended.
  void OnExecutor(const std::function<void()>& body) {
    std::promise<void> done;
    executor.Post([&] {
      body();
      done.set_value();
    });
    done.get_future().wait();
  }

  void SendUntilLookup() {
    for (std::size_t i = 0; i < PutSplitter::kFirstLookup; ++i) EXPECT_EQ(Send(Batch()), 1);
    OnExecutor([] {});
  }

  std::mutex mutex;
  std::vector<Puts> calls;
  /// By the first byte of a call's first key.
  std::map<char, ErrorCode> failures;
  std::shared_ptr<testing::MockGateway> gateway = testing::MockGateway::Create();
  Executor executor{1};
  std::shared_ptr<PutSplitter> splitter =
      std::make_shared<PutSplitter>("t", gateway, executor, Settings());
};

TEST_F(Splitting, SendsEachServersRowsInOneCallAndBothAtOnce) {
  SendUntilLookup();
  std::latch both(2);
  for (const char server : {'a', 'b'}) {
    Puts part = Batch();
    std::erase_if(part, [&](const wire::Put& put) { return !put.row.starts_with(server); });
    EXPECT_CALL(*gateway, Put("t", part, ::testing::_)).WillOnce([&] { both.arrive_and_wait(); });
  }
  Send(Batch());
}

TEST_F(Splitting, KeepsAKeysOrderThroughAHugeBatch) {
  SendUntilLookup();
  const Puts puts = Batch(40'000);
  EXPECT_EQ(Send(puts), 2);
  std::map<std::string, Puts> given;
  std::map<std::string, Puts> sent;
  for (const wire::Put& put : puts) given[put.row].push_back(put);
  for (const Puts& call : calls) {
    for (const wire::Put& put : call) sent[put.row].push_back(put);
  }
  EXPECT_TRUE(sent == given);
}

TEST_F(Splitting, SaysThatNothingWasAppliedOnlyIfEveryPartWasRefused) {
  SendUntilLookup();
  using Failures = std::map<char, ErrorCode>;
  for (const auto& [asked, code] : std::vector<std::pair<Failures, ErrorCode>>{
           {{{'a', kTableNotFound}, {'b', kTableNotFound}}, kTableNotFound},
           {{{'a', kPermissionDenied}}, kOutcomeUnknown},
           {{{'b', kTimeout}}, kOutcomeUnknown},
           {{{'a', kConnection}, {'b', kOutcomeUnknown}}, kOutcomeUnknown}}) {
    failures = asked;
    EXPECT_TRUE(Fails(code, "as the test asked", [&] { Send(Batch()); }));
  }
}

TEST_F(Splitting, LeavesWholeABatchThatAGatewayMightRefuse) {
  SendUntilLookup();
  const auto calls_with = [&](const std::function<void(wire::Put&)>& change) {
    Puts puts = Batch();
    change(puts.back());
    return Send(std::move(puts));
  };
  EXPECT_EQ(calls_with([](wire::Put& put) { put.__set_attributes({{"_ttl", "x"}}); }), 1);
  EXPECT_EQ(calls_with([](wire::Put& put) { put.__set_visibility({}); }), 1);
  EXPECT_EQ(calls_with([](wire::Put& put) { put.__set_durability(wire::Durability::kFsyncWal); }),
            1);
  EXPECT_EQ(calls_with([](wire::Put& put) { put.cells.emplace_back().__set_timestamp(5); }), 1);
  EXPECT_EQ(calls_with([](wire::Put& put) { put.cells.front().__set_timestamp(5); }), 2);
}

TEST_F(Splitting, LeavesWholeASmallBatchAndAWritersBatch) {
  SendUntilLookup();
  EXPECT_EQ(Send(Batch(PutSplitter::kLargeBatch - 1)), 1);
  OnExecutor([&] { EXPECT_EQ(Send(Batch()), 1); });
}

TEST_F(Splitting, MakesOneCallWhileAnotherBatchIsOnItsWay) {
  SendUntilLookup();
  EXPECT_CALL(*gateway, Put("t", SizeIs(PutSplitter::kLargeBatch), ::testing::_))
      .WillOnce(::testing::Return());
  EXPECT_CALL(*gateway, Put("t", SizeIs(PutSplitter::kLargeBatch / 2), ::testing::_))
      .WillOnce([&] { splitter->Put(Batch(), After(60s)); })
      .WillOnce(::testing::Return());
  Send(Batch());
}

TEST_F(Splitting, DoesNotWaitForABusyExecutor) {
  SendUntilLookup();
  const auto sent = std::make_shared<std::latch>(1);
  executor.Post([sent] { sent->wait(); });
  EXPECT_EQ(Send(Batch()), 2);
  sent->count_down();
}

TEST_F(Splitting, GoesOnWholeIfTheRegionsCannotBeRead) {
  EXPECT_CALL(*gateway, Regions).WillOnce(testing::FailWith(kPermissionDenied));
  SendUntilLookup();
  EXPECT_EQ(Send(Batch()), 1);
}

}  // namespace
}  // namespace hbase_client::internal
