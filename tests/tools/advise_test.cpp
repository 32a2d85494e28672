#include <iomanip>
#include <numeric>
#include <random>
#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include <hbase_client/advise.h>
#include <keycodec/escape.h>
#include "advise/write_log.h"
#include "tests/support/errors.h"

namespace hbase_client::test {
namespace {

using std::to_string;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::uint64_t Draw(int i, int stream) {
  return std::hash<std::string>()(to_string(i) + "/" + to_string(stream));
}

std::string Padded(std::uint64_t number, int width, int base = 10) {
  std::ostringstream text;
  text << std::setbase(base) << std::setw(width) << std::setfill('0') << number;
  return text.str();
}

std::string Pick(const char* stem, int i, std::uint64_t values) {
  return stem + to_string(Draw(i, stem[0]) % values);
}

std::string BigEndian(std::uint64_t number, int bytes) {
  std::string text;
  while (--bytes >= 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

std::string Seconds(int i) { return to_string(1'700'000'000 + i); }
std::string Millis(int i) { return to_string(1'700'000'000'000 + i * 7); }
std::string Hour(int i) { return to_string(472'222 + i / 250); }
std::string Iso(int i) {
  return "2024-05-17T" + Padded(i / 3600, 2) + ":" + Padded(i / 60 % 60, 2) + ":" +
         Padded(i % 60, 2);
}
std::string Phone(int i) {
  return "1381" + Padded(Draw(static_cast<int>(Draw(i, 1) % 900), 2) % 10'000'000, 7);
}

std::string Uuid(int i) {
  std::string id = Padded(Draw(i, 1), 16, 16) + Padded(Draw(i, 2), 16, 16);
  for (const int place : {20, 16, 12, 8}) id.insert(place, "-");
  return id.replace(14, 1, "4");
}

using KeyOf = std::string (*)(int);

std::string FileOf(KeyOf key, int keys = 2500) {
  std::string file;
  for (int i = 0; i < keys; ++i) file += keycodec::Escape(key(i)) + "\n";
  return file;
}

Advice AdviseOn(const std::string& file, std::size_t servers = 4) {
  std::istringstream in(file);
  return AdviseOnKeys(in, {.servers = servers});
}

struct Shape {
  const char* name;
  /// The beginning of the spec, for a `range`; else all of it.
  std::string_view spec;
  KeyOf key;
};

void PrintTo(const Shape& shape, std::ostream* out) { *out << shape.name; }

class Shapes : public ::testing::TestWithParam<Shape> {};

TEST_P(Shapes, GetTheCodecThatFits) {
  const Advice advice = AdviseOn(FileOf(GetParam().key));
  const std::string& spec = advice.recommended.spec();
  EXPECT_EQ(spec.starts_with("range") ? "range" : spec, GetParam().spec);
  EXPECT_EQ(keycodec::Codec::Parse(spec), advice.recommended);
  const auto chosen = std::ranges::find(advice.candidates, advice.recommended, &Candidate::codec);
  ASSERT_NE(chosen, advice.candidates.end());
  EXPECT_LT(chosen->busiest, 0.45);
}

// clang-format off
const std::vector<Shape> kShapes = {
  {"Series", "hash:8,delim=#,fields=1+3",
   [](int i) { return Pick("metric", i, 5) + "#" + Hour(i) + "#" + Pick("host=", i, 40); }},
  {"SeriesInTurn", "hash:8,delim=|,fields=1+3-4",
   [](int i) { return "sys.cpu." + to_string(i / 50 % 5) + "|" + Hour(i) + "|dc-" + to_string(i % 2) + "|web_" + to_string(i % 50); }},
  {"SeriesOfOneMetric", "hash:8,delim=:,fields=1+3",
   [](int i) { return "cpu_load:" + Hour(i) + ":" + Pick("host", i, 100); }},
  {"SeriesWithAHotOne", "hash:8,delim=#,fields=1+3,spread=4",
   [](int i) { return (i % 3 != 0 ? "hot" : Pick("m", i, 5)) + "#" + Seconds(i / 12) + "#" + (i % 3 != 0 ? "h0" : Pick("h", i, 40)); }},
  {"SeriesBySecond", "hash:8,delim=#,fields=1+3",
   [](int i) { return Pick("metric", i, 2) + "#" + Seconds(i) + "#" + Pick("host", i, 100); }},
  {"BinarySeries", "hash:8,bytes=1-3+8-10",
   [](int i) { return BigEndian(1 + Draw(i, 1) % 5, 3) + BigEndian(1'700'000'000 + i / 250 * 3600, 4) + BigEndian(Draw(static_cast<int>(Draw(i, 2) % 40), 3), 3); }},

  {"TimeFirst", "hash:8", [](int i) { return Millis(i) + "#" + Pick("host", i, 30); }},
  {"WholeSecondsInMillis", "hash:8", [](int i) { return Seconds(i) + "000"; }},
  {"DateFirst", "hash:8", [](int i) { return Iso(i) + "_" + Uuid(i); }},
  {"OneDateFirst", "hash:8", [](int i) { return "2024-05-17#" + Uuid(i); }},
  {"Paths", "hash:8", [](int i) { return "logs/2024/05/" + to_string(10 + i / 500) + "/" + Padded(i / 25 % 20, 2) + "/" + Uuid(i); }},
  {"UnpaddedId", "hash:8", [](int i) { return to_string(i); }},
  {"IdAfterAConstant", "hash:8", [](int i) { return "order-" + Padded(i, 8); }},
  {"LongIdThenTime", "hash:8", [](int i) { return Padded(i, 10) + "#" + Seconds(i); }},
  {"FallingTime", "hash:8", [](int i) { return to_string(INT64_MAX - 1'700'000'000'000 - i); }},
  {"RacingWriters", "hash:8", [](int i) { return Millis(i + static_cast<int>(Draw(i, 1) % 40)) + "/" + to_string(i % 8); }},
  {"BinaryId", "hash:8", [](int i) { return BigEndian(i, 8); }},

  {"Calls", "reverse:delim=#,fields=1", [](int i) { return Phone(i) + "#" + Seconds(i); }},
  {"CallsByDate", "reverse:delim=_,fields=1", [](int i) { return "+86" + Phone(i) + "_" + Iso(i); }},
  {"CallsInFixedWidth", "reverse:bytes=1-11", [](int i) { return Phone(i) + Seconds(i); }},

  {"Tenants", "hash:16,delim=#,fields=1-2",
   [](int i) { return Pick("", i, 20) + "#" + Pick("user", i, 300) + "#" + Millis(i); }},
  {"ManyTenants", "hash:16,delim=#,fields=1-2",
   [](int i) { return Pick("t", i, 99'999) + "#" + Pick("user", i, 30) + "#" + Millis(i); }},
  {"OneBigTenant", R"(hash:16,delim=\x2F,fields=1-2)",
   [](int i) { return (i % 4 != 0 ? "acme" : Pick("t", i, 20)) + "/" + Uuid(i % 500) + "/" + Iso(i) + "/" + Pick("kind", i, 3); }},
  {"DevicesWithTheirOwnCounters", "hash:16,delim=:,fields=1",
   [](int i) { return "dev" + to_string(i % 100) + ":" + to_string(Draw(i % 100, 1) % 100'000 + i / 100); }},
  {"DevicesInFixedWidth", "hash:16,bytes=1-10",
   [](int i) { return "sensor" + Padded(Draw(i, 1) % 200, 4) + Millis(i); }},
  {"TimeThatHoldsTheDelimiter", "hash:16,delim=:,fields=1",
   [](int i) { return Pick("dev", i, 200) + ":" + Iso(i); }},

  {"Uuids", "range", Uuid},
  {"UuidThenTime", "range", [](int i) { return Uuid(i % 600) + "#" + Seconds(i); }},
  {"RandomAfterAConstant", "range", [](int i) { return "user_" + Padded(Draw(i, 1), 16, 16); }},
  {"RandomBytes", "range", [](int i) { return BigEndian(Draw(i, 1), 8); }},
  {"RandomNumbers", "range", [](int i) { return to_string(Draw(i, 1)); }},

  {"OneHotKey", "salt:4", [](int i) { return i % 4 != 0 ? "total" : Uuid(i); }},
};
// clang-format on

INSTANTIATE_TEST_SUITE_P(, Shapes, ::testing::ValuesIn(kShapes),
                         ::testing::PrintToStringParamName());

std::string TenantKey(int i) {
  return Pick("t", i, 20) + "#" + Pick("u", i, 300) + "#" + Millis(i);
}

TEST(Advise, DescribesTheFieldsAndPricesTheReads) {
  const Advice advice = AdviseOn(FileOf(TenantKey), 8);
  std::vector<std::string_view> kinds;
  kinds.reserve(advice.fields.size());
  for (const KeyField& field : advice.fields) kinds.push_back(ToString(field.kind));
  EXPECT_THAT(kinds, ElementsAre("few values", "repeated", "sequential"));
  EXPECT_EQ(advice.fields[0].values, 20);

  std::vector<std::string> costs;
  costs.reserve(advice.candidates.size());
  for (const Candidate& each : advice.candidates) {
    costs.push_back(each.codec.spec() + " " + to_string(each.get_rows) + ", " +
                    ScanCost(each.prefix_ranges) + ", " + ScanCost(each.scan_ranges));
  }
  EXPECT_THAT(costs, ElementsAre("none 1, 1 range, 1 range", "hash:16 1, 16 ranges, 16 ranges",
                                 "reverse 1, refused, refused",
                                 "hash:32,delim=#,fields=1-2 1, 1 range, 32 ranges",
                                 "salt:8 8, 8 ranges, 8 ranges"));
}

TEST(Advise, ShowsAHotSpotThatMoves) {
  const Advice advice = AdviseOn(FileOf(Seconds, 2304));
  EXPECT_THAT(advice.candidates.front().windows, ::testing::Each(1.0));
  EXPECT_EQ(advice.before.windows.front().writes.back(), 0);
  EXPECT_EQ(advice.before.windows.back().writes.front(), 0);
  for (const HeatMap::Window& window : advice.after.windows) EXPECT_LT(window.busiest, 0.4);
}

TEST(Advise, ReadsAFileAsASpreadsheetSavesIt) {
  std::string saved = "\xEF\xBB\xBFRow key\r\n\r\n";
  for (int i = 0; i < 1000; ++i)
    saved += (i % 2 == 0 ? TenantKey(i) : '"' + TenantKey(i) + '"') + "\r\n";
  EXPECT_EQ(ToHtml(AdviseOn(saved + "\r\n"), ""), ToHtml(AdviseOn(FileOf(TenantKey, 1000)), ""));
}

TEST(Advise, NeverRecommendsACodecThatRefusesAKey) {
  const Advice advice = AdviseOn(FileOf(TenantKey, 1000) + "stray1\n");
  EXPECT_EQ(advice.recommended.spec(), "hash:8");
  EXPECT_THAT(advice.notes, ::testing::Contains(HasSubstr("'stray1'")));
}

TEST(Advise, WarnsOfKeysThatAScanHasSorted) {
  std::set<std::string> keys;
  for (int i = 0; i < 500; ++i) keys.insert(Uuid(i) + "\n");
  EXPECT_THAT(AdviseOn(std::accumulate(keys.begin(), keys.end(), std::string())).notes,
              ElementsAre(HasSubstr("--table")));
  EXPECT_THAT(AdviseOn(FileOf([](int i) { return "order-" + Padded(i, 6); }, 500)).notes,
              ElementsAre());
}

TEST(Advise, DoesNotCallAHotKeySpread) {
  EXPECT_THAT(AdviseOn(FileOf([](int) { return std::string("a"); })).notes, ElementsAre());
  EXPECT_THAT(AdviseOn(FileOf([](int i) { return i % 2 == 0 ? "a" : Uuid(i); })).notes,
              ElementsAre());
}

TEST(Advise, KeepsAnEvenSampleOfALongFile) {
  std::istringstream in(FileOf([](int i) { return to_string(i); }, 120'000));
  const internal::tools::WriteLog log = internal::tools::ReadWriteLog(in);
  EXPECT_EQ(log.total, 120'000);
  EXPECT_NEAR(static_cast<double>(log.keys.size()), 60'000, 1000);
  EXPECT_NEAR(std::stoi(log.keys[log.keys.size() / 2]), 60'000, 1000);
}

TEST(Advise, RefusesBadInput) {
  using enum ErrorCode;
  EXPECT_TRUE(Fails(kInvalidArgument, "found 0 keys", [] { AdviseOn(""); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "line 2", [] { AdviseOn("1\n2\\n\n"); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "servers", [] { AdviseOn(FileOf(Seconds, 20), 1); }));
}

TEST(Advise, AnswersAnyKeysWithACodecThatTakesThem) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 40; ++round) {
    const std::string_view alphabet =
        std::string_view("1#2\0-\xFF,=/", 9).substr(random() % 8, 1 + random() % 5);
    std::vector<std::string> keys(10 + random() % 60);
    std::string file;
    for (std::string& key : keys) {
      key.resize(1 + random() % 6);
      for (char& byte : key) byte = alphabet[random() % alphabet.size()];
      file += keycodec::Escape(key) + "\n";
    }
    const auto codec = keycodec::Codec::Parse(AdviseOn(file, 2 + random() % 20).recommended.spec());
    for (const std::string& key : keys) EXPECT_NO_THROW(codec.Encode(key)) << file;
  }
}

TEST(Advise, ThePageKeepsKeysAsText) {
  const std::string page =
      ToHtml(AdviseOn(FileOf([](int i) { return "<script>\"'&" + Uuid(i); }, 100)), "<img src=x>");
  EXPECT_THAT(page, HasSubstr("&#60;script&#62;&#34;&#39;&#38;"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, Not(HasSubstr("<img")));
}

}  // namespace
}  // namespace hbase_client::test
