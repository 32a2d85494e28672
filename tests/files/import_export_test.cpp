#include <map>
#include <random>
#include <sstream>

#include <gmock/gmock.h>

#include <hbase_client/copy.h>
#include <hbase_client/directory.h>
#include <hbase_client/export.h>
#include <hbase_client/import.h>
#include "import/duplicate_finder.h"
#include "tests/support/errors.h"

namespace hbase_client {
namespace {

using namespace std::string_literals;
using test::Fails;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Cells = std::map<std::string, std::string>;
using Contents = std::map<std::string, Cells>;

Contents ContentsOf(const Table& table) {
  Contents contents;
  for (const Row& row : table.Scan()) {
    for (const Cell& cell : row.cells()) {
      contents[std::string(row.key())]
              [std::string(cell.family).append(":").append(cell.qualifier)] = cell.value;
    }
  }
  return contents;
}

std::string Exported(const Table& table, bool csv) {
  std::ostringstream out;
  const auto exporter = csv ? Exporter::Csv(out) : Exporter::JsonLines(out);
  for (const Row& row : table.Scan()) exporter->Write(row);
  exporter->Finish();
  return out.str();
}

class Files : public ::testing::Test {
 protected:
  Table NewTable(const char* codec = "hash:4", const std::vector<Family>& families = {"d"}) {
    return client_.CreateTable("t" + std::to_string(++tables_),
                               {.families = families, .codec = keycodec::Codec::Parse(codec)});
  }

  ImportReport Load(const Table& table, const std::string& text,
                    const ImportOptions& options = {.key_columns = {"id"}}) const {
    std::istringstream in(text);
    return Import(client_, table, in, options);
  }

  Contents Imported(const std::string& text,
                    const ImportOptions& options = {.key_columns = {"id"}}) {
    const Table table = NewTable();
    Load(table, text, options);
    return ContentsOf(table);
  }

  ::testing::AssertionResult Refused(const std::string& text, std::string_view message,
                                     const ImportOptions& options = {.key_columns = {"id"}}) {
    return Fails(ErrorCode::kInvalidArgument, message, [&] { Imported(text, options); });
  }

 private:
  Client client_ = Client::Connect("mem://");
  int tables_ = 0;
};

TEST_F(Files, EveryFormOfAFileGivesOneTable) {
  const Contents wanted{{"007", {{"d:name", "C:\\Åse"}, {"d:sum", "1.10"}}},
                        {"2", {{"d:name", "Bo"}}}};
  for (const char* text : {
           "id,name,sum\n007,C:\\Åse,1.10\n2,Bo,\n",
           "\xEF\xBB\xBFPeople;;\r\n\r\nID;NAME;SUM\r\n007;C:\\Åse;1.10\r\n;;\r\n2;Bo;\"\"\r\n",
           "Sum\td:Name\tId\t\n1.10\tC:\\Åse\t007\t\n\tBo\t2\t\n",
           R"({"id":"007","name":"C:\\\u00c5se","sum":1.10})"
           "\r\n\r\n"
           R"( {"sum":null,"id":2,"d:name":"Bo"})",
       }) {
    EXPECT_EQ(Imported(text), wanted) << text;
  }
}

TEST_F(Files, SaysWhatItPassedOverOrChanged) {
  EXPECT_THAT(Load(NewTable(), "id,a\n1,x\n").notes, IsEmpty());
  EXPECT_THAT(Load(NewTable(), "Title\nID,A\n1,x\n").notes,
              ElementsAre(HasSubstr("header is on line 2"), HasSubstr("lower case")));
  EXPECT_EQ(Imported("ID,A\n1,x\n", {.key_columns = {"ID"}}), (Contents{{"1", {{"d:A", "x"}}}}));
  EXPECT_TRUE(Refused("", "the file is empty"));
  EXPECT_TRUE(Refused("ID,firstName\n1,x\n", "spells 'id' as 'ID'"));
  EXPECT_TRUE(Refused("ID,A\n1,x\n", "spells 'Id' as 'ID'", {.key_columns = {"Id"}}));
}

TEST_F(Files, JsonValuesAreStoredAsTyped) {
  EXPECT_EQ(Imported(R"({"id":1,"a":123456789012345678901234567890,"b":-1E+2,"c":true,"e":"",)"
                     R"("f":{"x":[1.0, "q\"", {}, null], "y":{"z":[]}}})"),
            (Contents{{"1",
                       {{"d:a", "123456789012345678901234567890"},
                        {"d:b", "-1E+2"},
                        {"d:c", "true"},
                        {"d:e", ""},
                        {"d:f", R"({"x":[1.0,"q\"",{},null],"y":{"z":[]}})"}}}}));
}

TEST_F(Files, JoinsKeyColumns) {
  const std::string text = "a,b,v\nx,y#1,1\n";
  const Table table = NewTable("hash:4,delim=#,fields=1");
  Load(table, text, {.key_columns = {"a", "b"}});
  EXPECT_EQ(ContentsOf(table), (Contents{{"x#y#1", {{"d:v", "1"}}}}));
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "line 2: the key column 'b' holds 'y#1'",
                    [&] { Load(table, text, {.key_columns = {"b", "a"}}); }));
  EXPECT_TRUE(Imported(text, {.key_columns = {"b", "a"}, .join = ""}).contains("y#1x"));
  EXPECT_TRUE(Refused(text, "--join", {.key_columns = {"a", "b"}}));
}

TEST_F(Files, NeverGuessesAFamily) {
  const Table table = NewTable("hash:4", {"d", "e"});
  const std::string text = "id,a,e:b,12:00\n1,x,y,z\n";
  EXPECT_TRUE(Fails(ErrorCode::kFamilyNotFound, "--family", [&] { Load(table, text); }));
  EXPECT_TRUE(Fails(ErrorCode::kFamilyNotFound, "'e:b'", [&] { Imported(text); }));
  EXPECT_TRUE(Fails(ErrorCode::kFamilyNotFound, "no family 'f'",
                    [&] { Load(table, text, {.key_columns = {"id"}, .family = "f"}); }));
  Load(table, text, {.key_columns = {"id"}, .family = "d"});
  EXPECT_EQ(ContentsOf(table), (Contents{{"1", {{"d:a", "x"}, {"e:b", "y"}, {"d:12:00", "z"}}}}));
}

TEST_F(Files, ABadRowStopsTheImportAfterExactlyTheRowsBeforeIt) {
  const std::string csv = "id,a\n1,x\n2,y\n\n";
  const std::string json = "\n{\"id\":1,\"a\":\"x\"}\n{\"id\":2,\"a\":\"y\"}\n\n";
  const std::vector<std::pair<std::string, std::string>> files{
      {csv + "3,z,z", "3"},
      {csv + ",z", "'id' is empty"},
      {csv + "3,", "only a key"},
      {csv + "\xEF\xBB\xBFid,a", "repeats the header"},
      {csv + "3,\xE9", "UTF-8"},
      {csv + std::string(40000, 'k') + ",z", "32"},
      {json + R"({"id":3,"a":)", "one whole object"},
      {json + R"({"id":3,"a":1} {"id":4,"a":1})", "extra data"},
      {json + "[1]", "one whole object"},
      {json + "{}", "the key needs 'id'"},
      {json + R"({"a":1})", "the key needs 'id', and this row has 'a'"},
      {json + R"({"id":3,"a":1,"d:a":2})", "both be stored in 'd:a'"},
      {json + R"({"id":3,"id":4,"a":1})", "'id' is there twice"},
      {json + R"({"id":3,"":1})", "no name"},
  };
  for (const auto& [text, cause] : files) {
    const Table table = NewTable();
    const auto load = [&, &file = text] { Load(table, file + "\n9,z\n"); };
    EXPECT_THAT(load, ::testing::ThrowsMessage<ImportError>(::testing::AllOf(
                          HasSubstr(": line 5: "), HasSubstr(cause),
                          HasSubstr("Written: 2 rows, up to and including line 3."))));
    EXPECT_EQ(ContentsOf(table), (Contents{{"1", {{"d:a", "x"}}}, {"2", {{"d:a", "y"}}}})) << cause;
  }
}

TEST_F(Files, CountsTheRowsThatHbaseDidNotConfirm) {
  const Client client = Client::Connect("mem://");
  const Table table = client.CreateTable("t", {.families = {"d"}});
  std::string text = "id,a\n";
  for (int i = 0; i < 1024; ++i) text += std::to_string(i) + ",x\n";
  std::istringstream in(text);
  const ImportOptions options{.key_columns = {"id"},
                              .on_progress = [&](std::uint64_t) { client.DisableTable("t"); }};
  EXPECT_THAT([&] { Import(client, table, in, options); },
              ::testing::ThrowsMessage<ImportError>(
                  ::testing::AllOf(HasSubstr("disabled"), HasSubstr("Nothing was written."))));
}

TEST_F(Files, ReportsRowsWithOneKey) {
  const std::string text = "id,a\nk,1\nj,2\nk,3\n";
  EXPECT_TRUE(Refused(text, "line 4 repeats 'k' from line 2\nWritten: 3 rows, the whole file."));
  const Table table = NewTable("salt:4");
  const auto report = Load(table, text, {.key_columns = {"id"}, .allow_duplicate_keys = true});
  EXPECT_THAT(report.duplicates, ElementsAre(DuplicateKey{"k", 2, 4}));
  EXPECT_EQ(table.Get("k")->at("d:a"), "3");
}

TEST_F(Files, RowsThatASealedTableRefusesAreNotInDoubt) {
  const Table table = NewTable();
  SealTable(table);
  EXPECT_TRUE(Fails(ErrorCode::kBatch, "Nothing was written.",
                    [&] { Load(table, "id,a\n1,x\n1,y\n1,z\n2,x\n"); }));
}

TEST_F(Files, RepeatedKeysLeaveTheVersionsThatSinglePutsWould) {
  const auto versions_of = [](const Table& table) {
    std::vector<std::string> cells;
    for (const Row& row : table.Scan(keycodec::RowRange::All(), {.versions = kAllVersions})) {
      for (const Cell& cell : row.cells()) {
        cells.push_back(std::string(row.key()).append(cell.qualifier).append(cell.value));
      }
    }
    return cells;
  };
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (const int versions : {1, 3}) {
    const Table imported = NewTable("hash:4", {{"d", {.versions = versions}}});
    const Table wanted = NewTable("none", {{"d", {.versions = versions}}});
    std::string text = "id,a,b\n";
    for (int i = 1; i <= 300; ++i) {
      const std::string key = std::to_string(random() % (1 + random() % 40));
      const std::string value = std::to_string(i) + std::string(i == 280 ? 70'000 : 0, '.');
      const bool first = random() % 4 != 0;
      text.append(key).append(first ? "," : ",,").append(value).append(first ? ",\n" : "\n");
      wanted.Put(key, {{first ? "d:a" : "d:b", value}}, {.timestamp = i});
    }
    EXPECT_EQ(Load(imported, text, {.key_columns = {"id"}, .allow_duplicate_keys = true}).rows,
              300);
    EXPECT_EQ(versions_of(imported), versions_of(wanted));
  }
  EXPECT_TRUE(Refused("id,a\nk,1\nk,2\nk,3\nk\n", "Written: 3 rows, up to and including line 4."));
}

TEST_F(Files, StopsAtQuotesThatMayHaveSwallowedRows) {
  const std::string text = "id\tsize\nq5\t\"big\r\n\r\nq6\t3\nq7\t5\"\n";
  EXPECT_TRUE(Refused(text, "line 2: a quoted value runs on to line 5"));
  EXPECT_EQ(
      Imported(text, {.key_columns = {"id"}, .quotes = false}),
      (Contents{
          {"q5", {{"d:size", "\"big"}}}, {"q6", {{"d:size", "3"}}}, {"q7", {{"d:size", "5\""}}}}));
  EXPECT_EQ(Imported(text, {.key_columns = {"id"}, .quotes = true}).size(), 1);
  EXPECT_EQ(Imported("id,a\n1,\"two\nlines\"\n").at("1").at("d:a"), "two\nlines");
}

TEST_F(Files, StopsWhereTwoLinesCouldBeTheHeader) {
  EXPECT_TRUE(Refused("Sorted by,id\nid,a\nt23-1,2\n", "line 2: both this line and line 1"));
  EXPECT_EQ(Imported("id,a\n1,x\n2,id\n").size(), 2);
}

TEST(MapFile, NamesTheColumnsThatItsHeaderNeeds) {
  std::istringstream in("zone,shard\nZA#,1\n");
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "expected a header with 'prefix', 'shard'",
                    [&] { ReadDirectoryMap(in, 4); }));
}

TEST(DuplicateFinder, AgreesWithAMapWhenItSpillsAndDealsAgain) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  internal::tools::DuplicateFinder finder(20000);
  std::map<std::string, std::uint64_t> first_lines;
  std::vector<DuplicateKey> duplicates;
  for (std::uint64_t line = 1; line <= 30000; ++line) {
    const std::string key =
        (line > 25000 ? "hot" : std::to_string(random() % 1000000)) + std::string(150, '.');
    finder.Add(key, line);
    const auto [first, is_new] = first_lines.try_emplace(key, line);
    if (!is_new) duplicates.push_back({key, first->second, line});
  }
  ImportReport report;
  finder.Report(report);
  EXPECT_EQ(report.duplicate_rows, duplicates.size());
  duplicates.resize(10);
  EXPECT_EQ(report.duplicates, duplicates);
}

TEST_F(Files, CsvHasEveryColumnAndTellsEmptyFromAbsent) {
  const Table table = NewTable();
  table.Put("a", {{"d:m", ""}});
  table.Put("b", {{"d:z", "x,\"y\""}, {"d:a", "\0\n"s}});
  EXPECT_EQ(Exported(table, true), "key,d:a,d:m,d:z\na,,\"\",\nb,\\x00\\x0A,,\"x,\"\"y\"\"\"\n");
}

TEST_F(Files, CsvKeepsFormulasAsText) {
  const Table table = NewTable();
  table.Put("=1", {{"d:a", "+A1"},
                   {"d:b", "-1+A1"},
                   {"d:c", "@SUM(A1)"},
                   {"d:d", " =1"},
                   {"d:e", "\t=1"},
                   {"d:f", "a;=1"},
                   {"d:g", "-1.5"},
                   {"d:h", "a=1"}});
  EXPECT_THAT(Exported(table, true),
              HasSubstr(R"(\x3D1,\x2BA1,\x2D1+A1,\x40SUM(A1),\x20=1,\x09=1,"a;\x3D1",-1.5,a=1)"));
}

TEST_F(Files, CsvRefusesColumnsThatItCannotHold) {
  const Table table = NewTable();
  Mutation wide("k");
  for (int i = 0; i < 16384; ++i) wide.Put("d:" + std::to_string(i), "");
  table.Apply(wide);
  EXPECT_TRUE(Fails(ErrorCode::kTooLarge, "use JSON Lines", [&] { Exported(table, true); }));
  std::ostringstream out;
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "no column 'd:1'", [&] {
    Exporter::Csv(out, std::vector<std::string>{"d:0"})->Write(*table.Get("k"));
  }));
}

TEST_F(Files, AnExportReadsBackUnchanged) {
  const std::vector<std::string> pieces{
      "\0"s, "\xFF", "\xEF\xBB\xBF", "é", "\r", "\n", "\t", " ", "\"",  ",",  ";",
      "|",   "\\",   "\\x41",        "=", "-",  "1",  ":",  "{", "key", "KEY"};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto bytes = [&](std::size_t least) {
    std::string text;
    for (auto n = least + random() % 4; n > 0; --n) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 60; ++round) {
    const Table source = NewTable("hash:2", {"d", "-e"});
    for (int cell = 0; cell < round; ++cell) {
      source.Put(bytes(1), {{(random() % 2 == 0 ? "d:" : "-e:") + bytes(0), bytes(0)}});
    }
    // Too large to stay in the spool's memory.
    if (round == 9) source.Put("big", {{"d:big", std::string(1200000, 'x')}});
    for (const bool csv : {true, false}) {
      const Table target = NewTable("none", {"d", "-e"});
      Load(target, Exported(source, csv), {.key_columns = {"key"}, .escaped = true});
      ASSERT_EQ(ContentsOf(target), ContentsOf(source)) << Exported(source, csv);
    }
  }
}

}  // namespace
}  // namespace hbase_client
