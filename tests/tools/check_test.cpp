#include <sstream>

#include <gmock/gmock.h>

#include <hbase_client/advise.h>
#include <hbase_client/check.h>
#include <hbase_client/directory.h>
#include <hbase_client/testing/mock_gateway.h>
#include "api/access.h"
#include "check/diagnose.h"
#include "tests/support/errors.h"
#include "transfer/row_writer.h"

namespace hbase_client::test {
namespace {

using keycodec::Codec;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Finding = Diagnosis::Finding;
using Verdict = Diagnosis::Verdict;

constexpr Timestamp kStart = 1'700'000'000'000;

std::string Numbered(int i) { return "row" + std::to_string(100'000 + i); }

std::string Random(int i) {
  std::ostringstream hex;
  hex << std::hex << (std::hash<std::string>()(Numbered(i)) | (1ULL << 63));
  return hex.str().substr(1);
}

std::vector<Finding::Kind> KindsFound(const Diagnosis& diagnosis) {
  std::vector<Finding::Kind> kinds;
  kinds.reserve(diagnosis.findings.size());
  for (const Finding& finding : diagnosis.findings) kinds.push_back(finding.kind);
  return kinds;
}

class Checking : public ::testing::Test {
 protected:
  using KeyOf = std::function<std::string(int)>;
  using TimeOf = std::function<Timestamp(int, const std::string& stored)>;

  void Create(std::string_view spec, std::optional<std::vector<std::string>> splits = {}) {
    Create(Codec::Parse(spec), std::move(splits));
  }

  void Create(const Codec& codec, std::optional<std::vector<std::string>> splits = {}) {
    codec_ = codec;
    client_.CreateTable("t",
                        {.families = {"d"}, .codec = codec_, .split_points = std::move(splits)});
  }

  /// By default, ten rows a second.
  void Write(int rows, const KeyOf& key, const TimeOf& time = {}) {
    std::vector<wire::Put> puts;
    for (int i = 0; i < rows; ++i) {
      const std::string stored = codec_.Encode(key(i), i);
      const Cell cell{"d", "v", "", kStart + (time ? time(i, stored) : 100 * i)};
      internal::AppendPuts(stored, {&cell, 1}, puts);
    }
    gateway_->backing().Put("t", puts, internal::Deadline::max());
  }

  void WritePastTheCodec(const std::string& stored) {
    const Codec codec = std::exchange(codec_, Codec());
    Write(1, [&](int) { return stored; });
    codec_ = codec;
  }

  void AddFamily(const std::string& name) {
    wire::TableDescriptor descriptor = gateway_->Describe("t", internal::Deadline::max());
    descriptor.families.emplace_back().name = name;
    gateway_->ModifyTable(descriptor, internal::Deadline::max());
  }

  Diagnosis Check(const CheckOptions& options = {}) { return CheckTable(client_, "t", options); }

  /// With so small a budget that these tables are as a huge one is to the real budget.
  Diagnosis CheckSample(const CheckOptions& options = {}) {
    const auto survey = internal::tools::SurveyTable(*internal::Access::ClusterOf(client_), "t", {},
                                                     {.stretches = 32, .cells = 1, .page_rows = 4});
    EXPECT_FALSE(survey.sample.whole);
    return Diagnose(survey, options);
  }

  const Client& client() const { return client_; }

 private:
  std::shared_ptr<testing::MockGateway> gateway_ = testing::MockGateway::Create();
  Client client_ = testing::Connect(gateway_);
  Codec codec_;
};

TEST_F(Checking, AnEmptyTableIsNeitherHotNorSpread) {
  Create("none");
  const Diagnosis diagnosis = Check({.heat_maps = true});
  EXPECT_EQ(diagnosis.verdict, Verdict::kEmpty);
  EXPECT_THAT(ToHtml(diagnosis), HasSubstr("no writes to judge"));
}

TEST_F(Checking, OneRegionIsHot) {
  Create("none");
  Write(1, Random);
  const Diagnosis diagnosis = Check({.heat_maps = true});
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_EQ(diagnosis.next, "hbsalt advise --table t");
}

TEST_F(Checking, ARisingKeyIsHotThoughItsRegionsEndUpEven) {
  Create("range:splits=row100500/row101000/row101500");
  Write(2000, Numbered, [](int i, auto&) { return i / 200; });
  const Diagnosis diagnosis = Check({.heat_maps = true});
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_TRUE(diagnosis.exact);
  for (const Diagnosis::RegionLoad& load : diagnosis.regions) EXPECT_EQ(load.rows, 500);
  EXPECT_EQ(diagnosis.regions.back().share, 1);
  EXPECT_EQ(diagnosis.heat_maps->replayed->codec, "hash:8");
}

TEST_F(Checking, OldSpreadWritesDoNotHideRecentHotOnes) {
  Create("range:splits=4/8/c");
  Write(2000, Random, [](int i, auto&) { return i / 500; });
  EXPECT_EQ(Check().verdict, Verdict::kSpread);
  Write(50, [](int i) { return "5" + Random(i); }, [](int, auto&) { return 2000; });
  const Diagnosis diagnosis = Check();
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_EQ(diagnosis.recent_rows, 50);
  EXPECT_EQ(diagnosis.regions[1].share, 1);
}

TEST_F(Checking, AHotLoadAfterASpreadOneDecidesTheVerdictAndTheAdvice) {
  Create("range:splits=4/8/c");
  Write(4000, Random, [](int i, auto&) { return i / 500; });
  EXPECT_TRUE(AdviseOnTable(client(), "t").in_use);
  Write(
      1000, [](int i) { return "e00" + std::to_string(1000 + i); },
      [](int i, auto&) { return 5000 + i % 3; });
  for (const bool late_put : {false, true}) {
    if (late_put) Write(1, [](int) { return "late"; }, [](int, auto&) { return 7000; });
    EXPECT_TRUE(Check().hot());
    const Advice advice = AdviseOnTable(client(), "t");
    EXPECT_EQ(advice.recommended.spec(), "hash:8") << late_put;
    EXPECT_FALSE(advice.in_use);
    EXPECT_THAT(advice.notes, ::testing::Contains(HasSubstr("Only the rows written since")));
  }
}

TEST_F(Checking, CountsRowsOnceInAnInterruptedMove) {
  const Table table = client().CreateTable(
      "t", {.families = {"d"},
            .codec = Codec::Directory(4).WithMap({4, {{.prefix = "row", .shard = 2}}}),
            .lease = std::chrono::milliseconds(200)});
  for (int i = 0; i < 50; ++i) table.Put(Numbered(i), {{"d:v", "1"}});
  const auto interrupt = [](const MoveProgress& progress) {
    if (progress.stage == MoveStage::kSwitching) throw std::logic_error("interrupted");
  };
  EXPECT_THROW(Directory(table).Set("row", 3, {.on_progress = interrupt}), std::logic_error);
  const Diagnosis diagnosis = Check({.full = true});
  EXPECT_EQ(diagnosis.rows, 50);
  EXPECT_EQ(diagnosis.next, "hbsalt directory resume t");
}

TEST_F(Checking, BatchesOfOneBucketAreNoHotSpot) {
  Create("hash:8");
  Write(2000, Numbered, [](int, auto& stored) { return stored[0] == 7 ? 5000 : 10 * stored[0]; });
  const Diagnosis diagnosis = Check({.heat_maps = true});
  EXPECT_EQ(diagnosis.verdict, Verdict::kSpread);
  EXPECT_THAT(diagnosis.findings, ::testing::IsEmpty());
  EXPECT_EQ(diagnosis.next, "");
  EXPECT_EQ(diagnosis.heat_maps->replayed->codec, "none");
  for (const auto& window : diagnosis.heat_maps->stored.windows) EXPECT_LT(window.busiest, 0.4);
  for (const auto& window : diagnosis.heat_maps->replayed->windows) EXPECT_GE(window.busiest, 0.5);
}

TEST_F(Checking, BatchesOfOneRangeAreNoHotSpot) {
  Create("range:splits=4/8/c");
  Write(2000, Random, [](int, auto& stored) { return std::stoi(stored.substr(0, 1), {}, 16) / 4; });
  EXPECT_EQ(Check().verdict, Verdict::kSpread);
  EXPECT_EQ(AdviseOnTable(client(), "t").recommended.kind(), Codec::Kind::kRange);
}

TEST_F(Checking, AFewUnevenWritesProveNothing) {
  Create("range:splits=4/8/c");
  Write(2, Numbered);
  EXPECT_EQ(Check().verdict, Verdict::kTooFewWrites);
  Write(10, Numbered);
  EXPECT_TRUE(Check().hot());
}

TEST_F(Checking, SeveralBusyRegionsOnOneServerAreHot) {
  Create("range:splits=1/2/3/4/5/6/7/8/9");
  Write(900, [](int i) { return std::to_string(i % 3 * 4) + Random(i); });
  EXPECT_THAT(Check().summary, HasSubstr("100% of the recent writes fell on one of the 4 servers"));
}

TEST_F(Checking, FindsBucketsThatShareARegion) {
  Create("hash:4", std::vector<std::string>());
  Write(100, Numbered);
  const Diagnosis diagnosis = Check();
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_THAT(KindsFound(diagnosis), ElementsAre(Finding::Kind::kUnsplitBuckets));
  EXPECT_EQ(diagnosis.next, "hbsalt splits --codec hash:4");
}

TEST_F(Checking, AcceptsOtherToolsSplitsBetweenBuckets) {
  Create("hash:5,prefix=hex,sep=-", {{"1", std::string("2-\0\0", 4), "3-m"}});
  EXPECT_THAT(Check().findings.front().text, HasSubstr("2 of the 5 buckets"));
}

TEST_F(Checking, SendsALopsidedDirectoryToBeBalanced) {
  Create(Codec::Directory(4).WithMap(
      {4, {{.prefix = "row", .shard = 2}, {.prefix = "", .shard = 1}}}));
  Write(200, Numbered);
  const Diagnosis diagnosis = Check({.full = true, .heat_maps = true});
  EXPECT_EQ(diagnosis.rows, 200);
  EXPECT_THAT(diagnosis.findings,
              ElementsAre(::testing::Field(&Finding::text, HasSubstr("Shard 2 holds 100%"))));
  EXPECT_EQ(diagnosis.next, "hbsalt directory balance t");
}

TEST_F(Checking, FindsASkewedBucket) {
  Create("hash:8,delim=#,fields=1");
  Write(1000, [](int i) { return (i % 3 == 0 ? Random(i) : "big") + "#" + Numbered(i); });
  const Diagnosis diagnosis = Check();
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_THAT(KindsFound(diagnosis), ElementsAre(Finding::Kind::kSkewedBuckets));
}

TEST_F(Checking, SamplesARisingKeyUpToItsTail) {
  Create("range:splits=row102000/row104000/row106000");
  Write(8000, Numbered);
  const Diagnosis diagnosis = CheckSample();
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_FALSE(diagnosis.exact);
  EXPECT_EQ(diagnosis.recent_to, kStart + 799'900);
  EXPECT_EQ(diagnosis.regions.back().share, 1);
  EXPECT_NEAR(static_cast<double>(diagnosis.rows), 8000, 1600);
}

TEST_F(Checking, SamplesTheWholeOfARegion) {
  Create("range:splits=4/8/c");
  // The ends of every region are old, and so is all else but the middle of the second.
  Write(8000, Random, [](int i, auto& stored) { return stored[0] == '6' ? 3'600'000 + i : i; });
  const Diagnosis diagnosis = CheckSample();
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_EQ(diagnosis.regions[1].share, 1);
  EXPECT_NEAR(static_cast<double>(diagnosis.rows), 8000, 1600);
}

TEST_F(Checking, OnlyAFullCheckListsEveryMisplacedRow) {
  Create("hash:4");
  Write(8000, Numbered);
  EXPECT_EQ(CheckSample().verdict, Verdict::kSpread);
  const std::string moved =
      std::string(1, static_cast<char>((Codec::Hash(4).Bucket("row1033") + 1) % 4)) + "row1033";
  WritePastTheCodec(moved);
  WritePastTheCodec("unsalted");
  EXPECT_EQ(CheckSample().next, "hbsalt repair t");

  const Diagnosis diagnosis = CheckSample({.full = true});
  EXPECT_TRUE(diagnosis.exact);
  EXPECT_EQ(diagnosis.rows, 8002);
  EXPECT_THAT(diagnosis.misplaced, ElementsAre(moved, "unsalted"));
}

TEST_F(Checking, TakesTablesThatCannotBeOpened) {
  Create("none");
  Write(20, Numbered);
  EXPECT_EQ(Check({.codec = Codec::Hash(4), .most_listed = 3}).misplaced_rows, 20);
  AddFamily(*Codec::Parse("custom:4,name=mine").Marker());
  EXPECT_EQ(Check().codec->spec(), "custom:4,name=mine");
  EXPECT_THROW(Check({.codec = Codec::Hash(4)}), CodecMismatchError);
  AddFamily(*Codec::Hash(4).Marker());
  const Diagnosis diagnosis = Check({.heat_maps = true});
  EXPECT_TRUE(diagnosis.hot());
  EXPECT_THAT(KindsFound(diagnosis), ElementsAre(Finding::Kind::kBadMarker));
  client().DisableTable("t");
  EXPECT_TRUE(Fails(ErrorCode::kTableDisabled, "disabled", [&] { Check(); }));
}

TEST_F(Checking, AdviceFollowsATablesTimestamps) {
  Create("hash:4");
  EXPECT_TRUE(Fails(ErrorCode::kUnsupported, "0 keys", [&] { AdviseOnTable(client(), "t"); }));
  Write(2000, [](int i) { return "dev" + std::to_string(i * 7 % 200) + "#" + Numbered(i); });
  const Advice advice = AdviseOnTable(client(), "t");
  EXPECT_EQ(advice.recommended.spec(), "hash:16,delim=#,fields=1");
  EXPECT_EQ(advice.keys, 2000);
  EXPECT_EQ(advice.before.windows.front().start, kStart);
}

TEST_F(Checking, AdviceSeesThroughABulkLoad) {
  Create("none");
  Write(2000, [](int i) { return Numbered(i) + "end"; }, [](int i, auto&) { return i % 4; });
  const Advice advice = AdviseOnTable(client(), "t");
  EXPECT_EQ(advice.recommended.spec(), "hash:8");
  EXPECT_THAT(advice.notes, ElementsAre(HasSubstr("large batches")));
}

}  // namespace
}  // namespace hbase_client::test
