#include <sstream>

#include <gmock/gmock.h>

#include "csv/csv_reader.h"
#include "tests/support/errors.h"

namespace hbase_client::internal::tools {
namespace {

using namespace std::string_literals;
using test::Fails;
using ::testing::ElementsAre;
using Lines = std::vector<std::string>;

/// Gives its text a byte at a time, as a slow pipe would.
class Trickle : public std::streambuf {
 public:
  explicit Trickle(std::string text) : text_(std::move(text)) {}

 protected:
  int_type underflow() override {
    if (given_ == text_.size()) return traits_type::eof();
    char* const next = &text_[given_++];
    setg(next, next, next + 1);
    return traits_type::to_int_type(*next);
  }

 private:
  std::string text_;
  std::size_t given_ = 0;
};

/// The header and the rows, each as "field|field", with "-" for an absent field.
Lines Read(std::istream& in, const CsvOptions& options) {
  LineReader lines(in);
  CsvReader csv(lines, options);
  Lines rows(1);
  for (const std::string& name : csv.header()) rows.back() += name + "|";
  while (csv.Next()) {
    rows.emplace_back();
    for (std::size_t i = 0; i < csv.header().size(); ++i) {
      rows.back() += std::string(csv.field(i).value_or("-")) + "|";
    }
  }
  for (std::string& row : rows) row.pop_back();
  return rows;
}

Lines Read(const std::string& text, const CsvOptions& options = {.required = {"id"}}) {
  std::istringstream whole(text);
  Lines rows = Read(whole, options);
  Trickle trickle(text);
  std::istream slow(&trickle);
  EXPECT_EQ(Read(slow, options), rows);
  return rows;
}

::testing::AssertionResult Refused(const std::string& text, std::string_view message) {
  return Fails(ErrorCode::kInvalidArgument, message, [&] { Read(text); });
}

TEST(CsvReader, ReadsOneTableHoweverItWasSaved) {
  for (const char* text : {
           "id,name\n007,Åse\n2,Bo\n",
           "id,name\n007,Åse\n2,Bo",
           "\xEF\xBB\xBFid,name\r\n007,Åse\r\n2,Bo\r\n",
           "\xEF\xBB\xBF\"id\",\"name\"\n\"007\",\"Åse\"\n\"2\",\"Bo\"",
           "id,name\r007,Åse\r2,Bo\r",
           "id;name\n007;Åse\n2;Bo\n",
           "sep=;\nid;name\n007;Åse\n2;Bo\n",
           "id\tname\n007\tÅse\n2\tBo\n",
           "id|name\n007|Åse\n2|Bo\n",
           "id, name\n007, \"Åse\"\n2,  Bo\n",
           " id ,name \n007,Åse\n2,Bo\n",
           "\n,\nid,name\n\n007,Åse\n,\n  \n2,Bo,,\n\n\n",
           "People,\n\"Saved on Monday, by Bo\",\n,\nid,name\n007,Åse\n2,Bo\n",
           "\"Our people\n\nid;name\n007;Åse\n2;Bo\n",
       }) {
    EXPECT_THAT(Read(text), ElementsAre("id|name", "007|Åse", "2|Bo")) << text;
  }
}

TEST(CsvReader, KeepsValuesAsTyped) {
  EXPECT_THAT(Read("id,\"a\nb\"\n 1 ,5\" disk\n2,\"x,\"\"y\"\"\r\n\nz\"\n3,\n4,\"\"\n5,a;b\n"),
              ElementsAre("id|a\nb", " 1 |5\" disk", "2|x,\"y\"\r\n\nz", "3|-", "4|", "5|a;b"));
}

TEST(CsvReader, FindsAColumnInAnyCaseUnlessThatIsAmbiguous) {
  std::istringstream in("Title\nID,Name,NAME\n");
  LineReader lines(in);
  const CsvReader csv(lines, {.required = {"id"}});
  EXPECT_EQ(csv.title_lines(), 1);
  EXPECT_EQ(csv.Find("id"), 0);
  EXPECT_EQ(csv.Find("NAME"), 2);
  EXPECT_EQ(csv.Find("city"), std::nullopt);
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "more than one", [&] { csv.Find("name"); }));
}

TEST(CsvReader, AssumesAHeaderWhereTheCallerGivesOne) {
  const CsvOptions options{.required = {"a", "b"}, .assumed_header = {"a", "b", "c"}};
  EXPECT_THAT(Read("1;2\n3;4\n", options), ElementsAre("a|b", "1|2", "3|4"));
  EXPECT_THAT(Read("1,2,3\n", options), ElementsAre("a|b|c", "1|2|3"));
  EXPECT_THAT(Read("B,A\n1,2\n", options), ElementsAre("B|A", "1|2"));
}

TEST(CsvReader, NamesTheLineAndTheCauseOfAFault) {
  EXPECT_TRUE(Refused("\n\n", "the file is empty"));
  EXPECT_TRUE(Refused("Title\nno;name\n1;a\n",
                      "line 2: expected a header with 'id', and found 'no', 'name'"));
  EXPECT_TRUE(Refused("no,field\n1,id\n2,x\n", "line 1: expected a header with 'id'"));
  EXPECT_TRUE(Refused("id,a,a\n", "line 1: the header has two columns named 'a'"));
  EXPECT_TRUE(Refused("id,a\r\n1,\"x\r\ny\"\r\n\r\n2\r\n",
                      "line 5: the header has 2 columns, and this row has 1"));
  EXPECT_TRUE(Refused("id,a\n1,x,y\n", "line 2: the header has 2 columns, and this row has 3"));
  EXPECT_TRUE(Refused("id\n1,x\n", "the header has 1 column, and"));
  EXPECT_TRUE(Refused(",id\n0,x\n", "line 2: column 1 holds '0', but has no name"));
  EXPECT_TRUE(Refused("id,a\n1,\"x\n2,y\n", "line 2: a quote opens"));
  EXPECT_TRUE(Refused("id,a\n1,\"x\" y\n2,\"z\"\n", "line 2: text follows a closing quote"));
  EXPECT_TRUE(Refused("\xFF\xFEi\0d\0\n\0"s, "line 1: this is UTF-16"));
  EXPECT_TRUE(Refused("i\0d\0\n\0"s, "line 1: byte 2 is NUL"));
  EXPECT_TRUE(Refused("id,a\n1,\xC5se\n", "line 2: byte 3 is not UTF-8"));
}

TEST(LineReader, RefusesALineThatHasNoEnd) {
  std::istringstream in(std::string(LineReader::kLongestLine + 1, 'x'));
  EXPECT_TRUE(Fails(ErrorCode::kInvalidArgument, "line 1: it is longer than the limit",
                    [&] { LineReader(in).Next(); }));
}

}  // namespace
}  // namespace hbase_client::internal::tools
