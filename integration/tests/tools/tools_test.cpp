// The guide, and what the tools ask of a real HBase that mem:// does not have.

#include <gmock/gmock.h>

#include <hbase_client/check.h>
#include <hbase_client/copy.h>
#include <hbase_client/verify.h>
#include "api/access.h"
#include "check/diagnose.h"
#include "integration/support/transcript.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using keycodec::Codec;

TEST(Guide, RunsAsItIsWritten) { EXPECT_TRUE(TranscriptRunner().RunPage("docs/rekeying.md")); }

TEST(Guide, ToDiagnosingRunsAsItIsWritten) {
  EXPECT_TRUE(TranscriptRunner().RunPage("docs/diagnosing.md"));
}

class OnHBase : public ::testing::Test {
 protected:
  ~OnHBase() override {
    for (const std::string& name : names_) client_.DropTable(name);
  }

  Table Create(std::string_view spec, int versions = 3) {
    const Table table = client_.CreateTable(
        UniqueName("tools"),
        {.families = {{"d", {.versions = versions}}}, .codec = Codec::Parse(spec)});
    names_.push_back(table.name());
    return table;
  }

  const Client& client() const { return client_; }

 private:
  Client client_ = Client::Connect(Thrift2Url());
  std::vector<std::string> names_;
};

TEST_F(OnHBase, VersionsSurviveSaltAndReversalAndDeletesAreNoticed) {
  const Table plain = Create("none");
  const Table salted = Create("salt:2");
  const Table reversed = Create("reverse");
  Writer writer = plain.NewWriter();
  for (Timestamp time = 1; time <= 4; ++time) {
    for (int i = 0; i < 300; ++i) {
      writer.Put("row" + std::to_string(i), {{"d:v", std::to_string(time)}}, {.timestamp = time});
    }
  }
  writer.Close();

  EXPECT_TRUE(CopyTable(plain, salted).ok());
  EXPECT_TRUE(CopyTable(salted, reversed).ok());
  EXPECT_EQ(VerifyTables(reversed, plain).equal, 300);
  EXPECT_EQ(reversed.Get("row7", {.versions = 9}), plain.Get("row7", {.versions = 9}));
  EXPECT_EQ(reversed.Get("row7", {.versions = 9})->cells().size(), 3);

  const auto erase = [&](CopyStage stage, std::uint64_t rows) {
    if (stage == CopyStage::kCopying && rows == 256) plain.Delete("row1");
  };
  EXPECT_EQ(CopyTable(plain, salted, {.on_progress = erase}).late_write, "row1");
  EXPECT_EQ(VerifyTables(plain, salted).extra, 1);
  EXPECT_EQ(CopyTable(plain, salted, {.catch_up = true}).rows_deleted, 1);
  EXPECT_TRUE(VerifyTables(plain, salted).same());

  // It now looks empty, but its delete markers hide whatever is copied to it.
  Writer eraser = reversed.NewWriter();
  for (int i = 0; i < 300; ++i) eraser.Delete("row" + std::to_string(i));
  eraser.Close();
  EXPECT_TRUE(CopyTable(plain, reversed).difference);
}

TEST_F(OnHBase, Thrift1CopiesOneVersionAndRefusesMore) {
  const Client thrift1 = Client::Connect(Thrift1Url());
  const Table plain = Create("none", 1);
  const Table hashed = Create("hash:2", 1);
  plain.Apply(Mutation("a").Put("d:x", "1", 1).Put("d:y", "2", 2));
  const Table source = thrift1.OpenTable(plain.name());
  const Table target = thrift1.OpenTable(hashed.name());
  EXPECT_TRUE(CopyTable(source, target).ok());
  EXPECT_EQ(hashed.Get("a"), plain.Get("a"));
  EXPECT_TRUE(CheckTable(thrift1, plain.name()).hot());

  const auto write = [&](CopyStage, std::uint64_t) { plain.Put("late", {{"d:x", "1"}}); };
  EXPECT_EQ(CopyTable(source, target, {.on_progress = write}).late_write, "late");
  const Table versioned = thrift1.OpenTable(Create("none").name());
  EXPECT_TRUE(Fails(ErrorCode::kUnsupported, "Thrift1", [&] { CopyTable(source, versioned); }));
}

TEST_F(OnHBase, ASampleTellsAHotTableFromASpreadOne) {
  for (const auto& [spec, hot] : {std::pair("range:splits=row105000", true), {"hash:2", false}}) {
    const Table table = Create(spec);
    Writer writer = table.NewWriter();
    for (int i = 100'000; i < 110'000; ++i) {
      writer.Put("row" + std::to_string(i), {{"d:v", ""}}, {.timestamp = 1000 * Timestamp{i}});
    }
    writer.Close();
    const internal::tools::Survey survey =
        internal::tools::SurveyTable(*internal::Access::ClusterOf(client()), table.name(), {},
                                     {.stretches = 16, .cells = 1, .page_rows = 8});
    const Diagnosis sampled = Diagnose(survey, {});
    EXPECT_FALSE(sampled.exact);
    EXPECT_NEAR(static_cast<double>(sampled.rows), 10'000, 3000);
    EXPECT_EQ(sampled.hot(), hot) << sampled.summary;
    EXPECT_EQ(Diagnose(survey, {.full = true}).rows, 10'000);
  }
}

}  // namespace
}  // namespace hbase_client::test
