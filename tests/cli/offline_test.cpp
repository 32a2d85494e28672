// The frame, and the commands that need no server.

#include <algorithm>

#include "frame/json.h"
#include "frame/text.h"
#include "tests/cli/program.h"

namespace cli::test {
namespace {

using ::testing::HasSubstr;
using Frame = ProgramTest;
using Keys = ProgramTest;

TEST_F(Frame, EveryCommandHasHelpWithAnExampleOfItself) {
  const std::string overview = Hbsalt({"--help"}).out;
  for (const Command* command : AllCommands()) {
    const std::string name(command->name);
    const Outcome help = Hbsalt(Split(name + " --help", ' '));
    EXPECT_EQ(help.status, 0) << help;
    EXPECT_THAT(help.out, HasSubstr("Usage: hbsalt " + name));
    EXPECT_THAT(std::string(command->example), HasSubstr("hbsalt " + name));
    EXPECT_THAT(Hbsalt(Split("help " + name, ' ')), Prints(help.out));
    EXPECT_THAT(overview, HasSubstr("\n  " + name + " "));
  }
}

TEST_F(Frame, EveryCommandOnATableTakesACodec) {
  for (const Command* command : AllCommands()) {
    if (!command->arguments.starts_with("TABLE")) continue;
    EXPECT_EQ(std::ranges::count(command->flags, "codec", &Flag::name), 1) << command->name;
  }
}

TEST_F(Frame, SaysWhatIsAllowed) {
  EXPECT_THAT(Hbsalt({}), Exits(2, "Usage: hbsalt COMMAND"));
  EXPECT_THAT(Hbsalt({"scna"}), Exits(2, "unknown command 'scna'; the commands are encode, "));
  EXPECT_THAT(Hbsalt({"namespace", "make"}), Exits(2, "one of list, create, drop"));
  EXPECT_THAT(Hbsalt({"namespace", "--help"}).out, HasSubstr("namespace create"));
  EXPECT_THAT(Hbsalt({"scan", "t", "--lim", "1"}), Exits(2, "'--lim'; the flags are --start, "));
  EXPECT_THAT(Hbsalt({"scan", "t", "--format", "xml"}), Exits(2, "one of table, jsonl, csv"));
  EXPECT_THAT(Hbsalt({"--version"}).out, ::testing::MatchesRegex("hbsalt [0-9.]+\n"));
}

TEST_F(Frame, DoesNotEchoTheSecretOfAMisplacedUrl) {
  const std::string url = "http://h?timeout=1s&header=Authorization:Bearer secret";
  const std::vector<std::vector<std::string>> calls{
      {"list", "--ur=" + url},
      {"--ur=" + url, "list"},
      {"doctor", url},
      {"describe", url, "--url", "mem://"},
      {"scan", "t", "--limit", url},
      {"scan", "t", "--format", "http://h?header=A:secret"},
      {"list", "--header=A:secret"}};
  for (const std::vector<std::string>& call : calls) {
    const Outcome outcome = Hbsalt(call);
    EXPECT_THAT(outcome, Exits(2, "header=...'"));
    EXPECT_THAT(outcome.err, ::testing::Not(HasSubstr("secret")));
  }
}

TEST_F(Frame, FindsAWrongCallBeforeItConnects) {
  const std::vector<std::pair<std::string, std::string>> calls{
      {"scan", "TABLE is missing"},
      {"scan t u", "unexpected argument 'u'"},
      {"scan t --limit", "limit"},
      {"scan t --prefix --reverse", "--prefix needs a value"},
      {"scan t --limit -1", "--limit must be a whole number from 0 up"},
      {"scan t --limit 1x", "not '1x'"},
      {"scan t --limit 99999999999999999999", "whole number"},
      {"scan t --limit 1 --limit 2", "only once"},
      {"scan t --reverse=no", "reverse"},
      {"scan t --reverse --unordered", "not both"},
      {"scan t --format csv --json", "not both"},
      {"scan t --json --versions 2", "--format table"},
      {"scan t --start a\\b", "--start: a backslash must begin"},
      {"scan t --filter PrefixFilter(", "filter"},
      {"scan t --codec hush:4", "hush"},
      {"get t", "KEY... is missing"},
      {"get t " + std::string(32768, 'k'), "32"},
      {"get t k --codec hash:4,delim=#,fields=2", "field"},
      {"delete t k -x", "goes after '--'"},
      {"put t k value", "FAMILY:QUALIFIER=VALUE"},
      {"put t k q=a:b", "FAMILY:QUALIFIER=VALUE"},
      {"put t k d:q=\\", "value: a backslash"},
      {"create t --family d", "--codec SPEC is needed"},
      {"create t --codec hash:4", "--family NAME or --like TABLE"},
      {"create t --codec hash:4 --like u --ttl 1d", "not both"},
      {"create t --codec hash:4 --family d --ttl 7", "--ttl"},
      {"create t --codec hash:4 --family d --ttl 1500ms", "whole seconds"},
      {"create t --codec hash:4 --family d --versions 0", "from 1 to"},
      {"create t --codec hash:4 --family d --sample -", "has its own splits"},
      {"alter t --ttl 1d", "name a family"},
      {"drop t --codec hash:0", "bucket"},
      {"import t -", "--key"},
  };
  for (const auto& [call, message] : calls) {
    // Connecting would give the URL's error, in place of the one expected.
    EXPECT_THAT(Hbsalt(Split("--url nonsense:// " + call, ' ')), Exits(2, message)) << message;
  }
  EXPECT_THAT(Hbsalt({"get", "t", "", "--url", "nonsense://"}), Exits(2, "empty"));
}

TEST_F(Keys, SaltTakesTheBucketsInTurn) {
  EXPECT_THAT(Hbsalt({"encode", "--codec", "salt:2,prefix=letter,sep=-"}, "x\n\ny\nz\n"),
              Prints("a-x\nb-y\na-z\n"));
}

TEST_F(Keys, ComeFromStandardInputAsPeopleSaveThem) {
  EXPECT_THAT(Hbsalt({"encode", "--codec", "reverse"}, "\xEF\xBB\xBFkey\r\n \r\n\\x00é \r\n12"),
              Prints("yek\n \\xA9\\xC3\\x00\n21\n"));
  EXPECT_THAT(Hbsalt({"encode", "--codec", "reverse"}, "\xFF\xFEk"), Exits(2, "UTF-16"));
  EXPECT_THAT(Hbsalt({"encode", "--codec", "reverse"}, "\n\nC:\\dir\n"), Exits(2, "line 3: "));
}

TEST_F(Keys, DecodeUndoesEncode) {
  const std::string keys = "a\n\\x00\\xFF\n-5\nback\\x5Cslash\n";
  for (const char* codec : {"hash:300", "salt:4", "reverse", "phoenix:7", "hash:9,prefix=dec"}) {
    const Outcome stored = Hbsalt({"encode", "--codec", codec}, keys);
    EXPECT_THAT(Hbsalt({"decode", "--codec", codec}, stored.out), Prints(keys)) << codec;
  }
  EXPECT_THAT(Hbsalt({"encode", "--codec", "reverse", "--", "-12"}), Prints("21-\n"));
  EXPECT_THAT(Hbsalt({"decode", "--codec", "salt:4", "\\x00a", "\\x04a"}), Exits(2, "\\x04a"));
}

TEST_F(Keys, SplitsComeFromTheCodecOrASample) {
  EXPECT_THAT(Hbsalt({"splits", "--codec", "hash:3", "--json"}),
              Prints(R"({"codec":"hash:3","splits":["\\x01","\\x02"]})"
                     "\n"));
  EXPECT_THAT(Hbsalt({"splits", "--codec", "reverse"}), Exits(0, "--sample"));
  const Outcome sampled =
      Hbsalt({"splits", "--codec=reverse", "--sample=-", "--regions=2"}, "a1\nb2\nc3\nd4\n");
  EXPECT_THAT(sampled, Prints("3c\n"));
  EXPECT_THAT(Hbsalt({"splits", "--codec=reverse", "--sample=-"}), Exits(2, "no keys"));
  EXPECT_THAT(Hbsalt({"splits", "--codec=reverse", "--sample=/"}), Exits(1, "Is a directory"));
}

TEST_F(Keys, ExplainShowsPinningAndRefusal) {
  const std::string codec = "--codec=hash:16,delim=#,fields=1";
  EXPECT_THAT(Hbsalt({"explain", codec, "--prefix=a#"}).out, HasSubstr("reads 1 range."));
  EXPECT_THAT(Hbsalt({"explain", codec, "--prefix=a"}).out, HasSubstr("16 ranges at once"));
  EXPECT_THAT(Hbsalt({"explain", "--codec=reverse", "--prefix=a"}).out, HasSubstr("whole table"));
  EXPECT_THAT(Hbsalt({"explain", "--codec=none", "--start=b", "--json"}),
              Prints(R"({"codec":"none","order":"sequential","full_scan":false,"reason":"",)"
                     R"("ranges":[{"bucket":0,"start":"b","stop":null}]})"
                     "\n"));
}

TEST(Output, JsonEscapesAnyBytes) {
  std::ostringstream out;
  PrintJson(
      out, JsonObject{{"a\"", JsonArray{0.25, JsonBytes("\xFF\""), nullptr}}, {"b", JsonObject()}});
  EXPECT_EQ(out.str(), R"({"a\"":[0.25,"\\xFF\"",null],"b":{}})"
                       "\n");
}

TEST(Output, TablesAlignByCharacters) {
  TextTable table({{"NAME"}, {"ROWS", TextTable::Align::kRight}, {""}});
  table.Add({"Åse", WithCommas(1234567), Bar(0.75, 2)});
  table.Add({"Bo", "0", Bar(0)});
  std::ostringstream out;
  table.Print(out);
  EXPECT_EQ(out.str(), "NAME       ROWS\nÅse   1,234,567  █▌\nBo            0\n");
}

}  // namespace
}  // namespace cli::test
