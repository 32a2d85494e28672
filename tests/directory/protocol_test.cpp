// The protocol apart from I/O, and the bytes that it stores.

#include <gmock/gmock.h>
#include <boost/algorithm/hex.hpp>

#include "directory/map_revision.h"
#include "tests/directory/simulation.h"
#include "tests/support/differential/dice.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using internal::MovePhase;
using internal::StoredMap;
using keycodec::DirectoryMap;
using keycodec::RowRange;
using Ending = internal::MoveMachine::Ending;
using Step = internal::MoveMachine::Step;

constexpr std::uint64_t kSeeds = 100;

// --gtest_random_seed picks other runs.
TEST(Simulation, LosesNoAcknowledgedWriteAndReadsNothingStale) {
  Coverage coverage;
  const std::uint64_t first = GTEST_FLAG_GET(random_seed) * kSeeds;
  for (std::uint64_t seed = first; seed < first + kSeeds; ++seed) {
    ASSERT_EQ(Simulate(seed, Weakness::kNone, coverage), "") << "seed " << seed;
  }

  EXPECT_GT(coverage.acknowledged_writes, 5000);
  EXPECT_GT(coverage.accepted_reads, 5000);
  EXPECT_GT(coverage.overtaken_calls, 100);
  EXPECT_GT(coverage.renewals_from_lagging_copies, 100);
  EXPECT_GT(coverage.differing_copies, 0);
  EXPECT_GT(coverage.endings.count(Ending::kFinished), 200);
  EXPECT_THAT(coverage.endings, ::testing::IsSupersetOf({Ending::kCancelled, Ending::kSuperseded,
                                                         Ending::kInterrupted}));
  using enum MovePhase;
  std::set<std::pair<Step, MovePhase>> steps = {{Step::kWait, kFrozenAtOld},
                                                {Step::kCopy, kFrozenAtOld},
                                                {Step::kWait, kFrozenAtNew},
                                                {Step::kSweep, kSweeping}};
  for (const MovePhase phase : {kFrozenAtOld, kFrozenAtNew, kSweeping, kSettled}) {
    steps.insert({{Step::kSwap, phase}, {Step::kPublish, phase}});
  }
  EXPECT_THAT(coverage.crashes, ::testing::IsSupersetOf(steps));
}

bool SomeRunFails(Weakness weakness) {
  Coverage coverage;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    if (!Simulate(seed, weakness, coverage).empty()) return true;
  }
  return false;
}

TEST(Simulation, CatchesALeaseCheckedBeforeSending) {
  EXPECT_TRUE(SomeRunFails(Weakness::kLeaseCheckedBeforeSending));
}

TEST(Simulation, CatchesALeaseCountedFromTheReply) {
  EXPECT_TRUE(SomeRunFails(Weakness::kLeaseCountedFromTheReply));
}

TEST(Simulation, CatchesAMoveWithoutFrozenAtNew) {
  EXPECT_TRUE(SomeRunFails(Weakness::kNoFrozenAtNew));
}

TEST(Simulation, CatchesAGenerationThatIsReused) {
  EXPECT_TRUE(SomeRunFails(Weakness::kGenerationReused));
}

TEST(MapRevision, AgreeOnARangeIfAndOnlyIfOnEachOfItsKeys) {
  const std::vector<std::string> prefixes = {"", "a", "aa", "ab", "b", "ba"};
  const std::vector<std::string> keys = {"",   "0", "a",  "aa", "aaa", "ab",
                                         "ac", "b", "ba", "bb", "c",   "d"};
  Dice dice(1);
  const auto random_routes = [&] {
    StoredMap map{.shards = 2};
    for (const std::string& prefix : prefixes) {
      if (!dice.OneIn(3))
        map.zones.push_back({.prefix = prefix, .place = {dice.OneIn(5) ? 2U : 1U, 1}});
    }
    return internal::MapRevision(map);
  };
  int agreements = 0;
  for (int i = 0; i < 500; ++i) {
    const internal::MapRevision one = random_routes();
    const internal::MapRevision other = random_routes();
    const RowRange range = RowRange::HalfOpen(dice.PickFrom(keys), dice.PickFrom(keys));
    const bool expected = std::ranges::all_of(
        keys, [&](const auto& key) { return !range.Contains(key) || one.ReadsLike(other, key); });
    ASSERT_EQ(one.ReadsLike(other, range), expected) << range.ToString();
    if (expected && !range.empty()) ++agreements;
  }
  EXPECT_GT(agreements, 20);
}

/// The example in docs/formats.md.
const StoredMap kExample{
    .table_id = 0x1122334455667788,
    .revision = 7,
    .author = 0x99AABBCCDDEEFF00,
    .lease = 5s,
    .shards = 4,
    .phase = MovePhase::kFrozenAtOld,
    .first_generation = 2,
    .last_generation = 3,
    .zones = {{.prefix = "", .place = {4, 1}},
              {.prefix = "ZA#", .place = {1, 1}, .target = 2, .origin = {1, 1}}}};

const std::string kExampleBytes =
    boost::algorithm::unhex(std::string("01"
                                        "1122334455667788"
                                        "0000000000000007"
                                        "99aabbccddeeff00"
                                        "00001388"
                                        "0004"
                                        "01"
                                        "00000002"
                                        "00000003"
                                        "00000002"
                                        "0000"
                                        "0004"
                                        "00000001"
                                        "0000"
                                        "0000"
                                        "00000000"
                                        "0003"
                                        "5a4123"
                                        "0001"
                                        "00000001"
                                        "0002"
                                        "0001"
                                        "00000001"));

TEST(StoredMapFormat, IsFrozen) {
  EXPECT_EQ(internal::Serialize(kExample), kExampleBytes);
  EXPECT_EQ(internal::ParseStoredMap(kExampleBytes), kExample);
}

TEST(StoredMapFormat, RefusesWhatItCannotTrust) {
  const auto refused = [](const std::string& bytes, std::string_view reason) {
    return Fails(ErrorCode::kCodecMismatch, reason, [&] { internal::ParseStoredMap(bytes); });
  };
  for (std::size_t size = 0; size < kExampleBytes.size(); ++size) {
    EXPECT_TRUE(refused(kExampleBytes.substr(0, size), "cut short"));
  }
  EXPECT_TRUE(refused(kExampleBytes + "x", "bytes follow"));
  EXPECT_TRUE(refused("\2" + kExampleBytes.substr(1), "format 2"));

  const std::vector<std::function<void(StoredMap&)>> damages = {
      [](StoredMap& map) { map.lease = 0s; },
      [](StoredMap& map) { map.phase = MovePhase::kSettled; },
      [](StoredMap& map) { map.first_generation = 4; },
      [](StoredMap& map) { map.first_generation = 0; },
      [](StoredMap& map) { std::swap(map.zones[0], map.zones[1]); },
      [](StoredMap& map) { map.zones[0].place.shard = 5; },
      [](StoredMap& map) { map.zones[0].place.generation = 4; },
      [](StoredMap& map) { map.zones[1].target = 5; },
      [](StoredMap& map) { map.zones[1].origin.generation = 0; }};
  for (const auto& damage : damages) {
    StoredMap map = kExample;
    damage(map);
    EXPECT_TRUE(refused(internal::Serialize(map), "damaged"));
  }
}

TEST(StoredMapFormat, TheLargestMapFitsAFrameTwice) {
  std::vector<DirectoryMap::Entry> entries;
  entries.reserve(DirectoryMap::kMaxEntries);
  for (std::size_t i = 0; i < DirectoryMap::kMaxEntries; ++i) {
    entries.push_back({.prefix = std::to_string(10'000 + i) + std::string(59, '#')});
  }
  const StoredMap largest = internal::FirstMap({1, entries}, 5s);
  EXPECT_LT(2 * internal::Serialize(largest).size(), 1'900'000);
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "at most 10,000",
                    [&] { internal::BeginMove(largest, {1, {{"new", 1}}}); }));
  entries.front().prefix += '#';
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "at most 640,000",
                    [&] { internal::FirstMap({1, entries}, 5s); }));
}

}  // namespace
}  // namespace hbase_client::test
