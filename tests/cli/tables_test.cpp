// The commands on tables and rows.

#include <hbase_client/proxy.h>
#include "frame/text.h"
#include "tests/cli/program.h"
#include "tests/support/mocked_table.h"

namespace cli::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Tables : public ProgramTest {
 protected:
  Outcome Run(const std::string& call, const std::string& input = "", bool terminal = false) const {
    return Hbsalt(Split(call, ' '), input, terminal);
  }

  /// The table `t`, with the family `d` and a row for each key.
  void Fill(const std::string& codec, const std::string& keys, const std::string& table = "t") {
    ASSERT_EQ(Run("create " + table + " --family d --codec " + codec).status, 0);
    for (const std::string& key : Split(keys, ' ')) {
      ASSERT_THAT(Hbsalt({"put", table, key, "d:q=" + key}), Prints(""));
    }
  }
};

TEST_F(Tables, EveryCodecPrintsWhatAPlainTableDoes) {
  const std::string keys = R"(ab abc ac b \x00 \x7F \x80 \xFF\xFF it's)";
  Fill("none", keys, "plain");
  int number = 0;
  for (const char* codec : {"hash:4", "salt:3", "hbasewd:4", "range:splits=b"}) {
    const std::string table = "t" + std::to_string(++number);
    Fill(codec, keys, table);
    for (const char* flags :
         {"", "--limit 2", "--limit 0", "--reverse --prefix ab", "--start abc --stop \\x80",
          "--reverse --start b --stop ab", "--prefix a --start ac", "--format csv", "--json",
          "--keys-only --filter PrefixFilter('a')", "--column d:other"}) {
      const Outcome plain = Run(std::string("scan plain ") + flags);
      EXPECT_THAT(Run("scan " + table + " " + flags), Prints(plain.out)) << codec << " " << flags;
    }
  }
  EXPECT_THAT(Run("scan t1 --keys-only"),
              Prints("\\x00\nab\nabc\nac\nb\nit's\n\\x7F\n\\x80\n\\xFF\\xFF\n"));
  EXPECT_THAT(Run("scan t1 --keys-only --reverse --start b --stop ab"), Prints("b\nac\nabc\n"));
  EXPECT_THAT(Run("scan t1 --reverse --start a --stop b"), Exits(0, "--start is the high key"));
  EXPECT_THAT(Run("count t2 --prefix a --json"), Prints("{\"rows\":3}\n"));
}

TEST_F(Tables, ReverseScansOnlyUnorderedAndSaysWhenThatReadsEverything) {
  Fill("reverse", "a1 b2");
  EXPECT_THAT(Run("scan t"), Exits(1, "--unordered"));
  const Outcome narrow = Run("scan t --unordered --prefix b --keys-only");
  EXPECT_EQ(narrow.out, "b2\n");
  EXPECT_THAT(narrow.err, HasSubstr("full scan"));
  EXPECT_THAT(Run("scan t --unordered --keys-only"), Prints("a1\nb2\n"));
}

TEST_F(Tables, CreateIfNotExistsSaysWhatTheTableHas) {
  Fill("none", "a");
  const std::string exists = "t exists already, with the codec none, in 1 region.\n";
  EXPECT_THAT(Run("create t --codec none --family d --versions 1 --if-not-exists"), Prints(exists));
  const Outcome other =
      Run("create t --codec range:splits=g/n --family d --ttl 1d --if-not-exists");
  EXPECT_EQ(other.status, 0);
  EXPECT_EQ(other.out, exists);
  EXPECT_THAT(other.err, HasSubstr("not split as asked, into 3"));
  EXPECT_THAT(other.err, HasSubstr("'d' keeps --ttl forever, not 1d"));
}

TEST_F(Tables, RefusalsNameTheirCause) {
  Fill("hash:4", "a b c d");
  const Outcome long_key = Run("get t " + std::string(32768, 'k'));
  EXPECT_THAT(long_key.err, HasSubstr("too long"));
  EXPECT_THAT(long_key.err, Not(HasSubstr("none")));
  EXPECT_THAT(
      Hbsalt({"scan", "t", "--filter", "RowFilter(=,'substring:k') OR ValueFilter(=,'binary:v')"}),
      Exits(1, "substring or regex comparator"));
  Fill("none", "ab", "plain");
  EXPECT_THAT(Run("attach plain --codec hash:4"), Exits(1, "bucket count"));
}

TEST_F(Tables, GetNamesEachMissingRowAndPrintsTheRestInOrder) {
  Fill("hash:4", "a b");
  const Outcome outcome = Run("get t b nobody a");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.out, "KEY  COLUMN  VALUE\nb    d:q     b\na    d:q     a\n");
  EXPECT_EQ(outcome.err, "hbsalt get: row 'nobody' not found\n");
}

TEST_F(Tables, PutTakesAnyBytesAndGetShowsVersions) {
  ASSERT_EQ(Run("create t --codec hash:4 --family d e --versions 2").status, 0);
  EXPECT_THAT(Run(R"(put t k d:a\x3Db=x=\x1B[2J e:= --timestamp 5)"), Prints(""));
  EXPECT_THAT(Run("get t k --json"), Prints(R"({"key":"k","d:a=b":"x=\\x1B[2J","e:":""})"
                                            "\n"));
  EXPECT_THAT(Run("put t k e:=new --timestamp 6"), Prints(""));
  EXPECT_THAT(
      Run("get t k --column e --versions 5"),
      Prints("KEY  COLUMN  TIMESTAMP  VALUE\nk    e:      6          new\nk    e:      5\n"));
}

TEST_F(Tables, DeleteRemovesRowsOrColumnsOrNothing) {
  Fill("hash:4,delim=#,fields=2", "a#1 b#1 c#1");
  EXPECT_THAT(Run("delete t a#1 fieldless"), Exits(2, "fieldless"));
  EXPECT_THAT(Run("put t c#1 d:r=stays"), Prints(""));
  EXPECT_THAT(Run("delete t b#1 absent#1"), Prints(""));
  EXPECT_THAT(Run("delete t c#1 --column d:q"), Prints(""));
  EXPECT_THAT(Run("scan t --format csv"), Prints("key,d:q,d:r\na#1,a#1,\nc#1,,stays\n"));
}

TEST_F(Tables, DeleteDoesNotTakeAColumnForAKey) {
  Fill("hash:4", "ann");
  for (const std::string words :
       {"ann d:city", "ann d", "ann d:", "d:city ann", "ann d:city 1700000000000", "ann, d:city,",
        "ann d,", "ann 'd:city',", "ann \"d\"", "ann d:city --column d:q", "ann D:city",
        "ann x:city 17"}) {
    EXPECT_THAT(Run("delete t " + words), Exits(2, "--column")) << words;
  }
  EXPECT_THAT(Run("delete t ann d:city"), Exits(2, R"(d\x3Acity)"));
  EXPECT_THAT(Run("delete t ann d"), Exits(2, R"(\x64)"));
  EXPECT_THAT(Run("count t"), Prints("1\n"));
}

TEST_F(Tables, DeleteTakesAKeyLikeAColumnIfItIsAloneOrEscaped) {
  Fill("hash:4", "d d:1 d:2 dd:3 e:4 stays");
  EXPECT_THAT(Run("delete t d:1"), Prints(""));
  EXPECT_THAT(Run(R"(delete t \x64 d\x3A2 dd:3 e:4)"), Prints(""));
  EXPECT_THAT(Run("scan t --keys-only"), Prints("stays\n"));
}

TEST_F(Tables, DeleteSuspectsEveryColonInATableThatItMayNotDescribe) {
  const hbase_client::test::MockedTable hbase("none");
  for (const char* key : {"ann", "bob"}) hbase.table.Put(key, {{"d:q", "v"}});
  // Of the calls that describe a table, this is the one that opening it does not need.
  ON_CALL(*hbase.gateway, Regions)
      .WillByDefault(hbase_client::testing::FailWith(hbase_client::ErrorCode::kPermissionDenied));
  const hbase_client::Proxy proxy(hbase.client, {});
  const std::string url = " --url " + proxy.address();
  EXPECT_THAT(Run("delete t ann other:city" + url), Exits(2, "--column"));
  EXPECT_EQ(hbase.table.Count(), 2);
  EXPECT_THAT(Run(R"(delete t ann other\x3Acity)" + url), Prints(""));
  EXPECT_EQ(hbase.table.Count(), 1);
}

TEST_F(Tables, AWrongTableFamilyOrCodecExitsOneAndChangesNothing) {
  Fill("hash:4", "a");
  const std::string before = Run("describe t").out + Run("scan t").out;
  for (const char* call :
       {"put t k d:q=v", "get t a", "delete t a", "scan t", "count t", "describe t", "drop t --yes",
        "truncate t --yes", "detach t --yes", "disable t", "enable t", "alter t --add e",
        "import t - --key k", "attach t", "create t --family d --if-not-exists"}) {
    const Outcome mismatch = Run(call + std::string(" --codec hash:5"));
    EXPECT_THAT(mismatch, ::testing::AllOf(Exits(1, "hash:4"), Exits(1, "hash:5"))) << call;
    std::vector<std::string> words = Split(call + std::string(" --codec hash:4"), ' ');
    words[1] = "absent";
    if (words[0] == "create") continue;
    EXPECT_THAT(Hbsalt(words), Exits(1, "absent")) << call;
  }
  EXPECT_THAT(Run("put t k d:q=v x:q=v"), Exits(1, "'x'"));
  EXPECT_THAT(Run("create t --codec hash:4 --family d"), Exits(1, "exists"));
  EXPECT_EQ(Run("describe t").out + Run("scan t").out, before);
}

TEST_F(Tables, WhatLosesDataAsksFirst) {
  for (const char* call : {"drop t", "truncate t", "detach t", "alter t --remove d --add e",
                           "alter t --family d --ttl 1d"}) {
    Fill("hash:4", "a");
    const std::string before = Run("describe t").out + Run("scan t").out;
    EXPECT_THAT(Run(call, "y\n"), Exits(2, "--yes")) << call;
    EXPECT_THAT(Run(call, "\n", true), Exits(1, "[y/N]")) << call;
    EXPECT_EQ(Run("describe t").out + Run("scan t").out, before) << call;
    EXPECT_EQ(Run(call, "y\n", true).status, 0) << call;
    EXPECT_NE(Run("describe t").out + Run("scan t").out, before) << call;
    EXPECT_EQ(Run("drop t --yes --if-exists").status, 0);
  }
}

TEST_F(Tables, CreateKeepsItsSettingsAndSplits) {
  EXPECT_THAT(Run("create t --codec hash:2 --family d --versions 3 --ttl 36h --compression GZ "
                  "--bloom rowcol"),
              Prints("Created t with the codec hash:2, in 2 regions.\n"));
  const std::string family =
      R"({"name":"d","versions":3,"ttl_seconds":129600,"compression":"gz","bloom":"rowcol"})";
  EXPECT_THAT(Run("describe t --json").out,
              HasSubstr(R"({"name":"t","codec":"hash:2","enabled":true,"families":[)" + family +
                        R"(],"regions":[{"start":"","stop":"\\x01","server":)"));
  EXPECT_THAT(Run("describe t").out, HasSubstr("d       3         36h  gz           rowcol\n"));
  EXPECT_THAT(Run("create t --codec hash:2 --family d --if-not-exists").out, HasSubstr("exists"));

  EXPECT_EQ(Run("create u --codec salt:4 --like t --no-split").status, 0);
  EXPECT_THAT(Run("describe u --json").out, HasSubstr(family));
  EXPECT_THAT(Run("describe u").out, HasSubstr("Regions:  1 "));
  EXPECT_EQ(Run("create v --codec reverse --family d --sample - --regions 2", "a1\nb2\n").status,
            0);
  EXPECT_THAT(Run("describe v").out, HasSubstr("['2b', .."));
  EXPECT_THAT(Run("list --json"), Prints("{\"tables\":[\"t\",\"u\",\"v\"]}\n"));
}

TEST_F(Tables, DetachShowsStoredKeysAndAttachChecksThem) {
  Fill("salt:1,prefix=letter", "x");
  EXPECT_EQ(Run("detach t --yes").status, 0);
  EXPECT_THAT(Run("scan t --keys-only"), Prints("ax\n"));
  EXPECT_THAT(Run("scan t --keys-only --codec salt:1,prefix=letter"), Prints("x\n"));
  EXPECT_EQ(Run("import t - --key k --codec salt:1,prefix=letter", "k,q\ny,1\n").status, 1);
  EXPECT_THAT(Run("attach t --codec hash:4 --force"), Exits(1, "'ax'"));
  EXPECT_THAT(Run("attach t --codec salt:1,prefix=letter"), Exits(1, "attach with --force"));
  EXPECT_EQ(Run("attach t --codec salt:1,prefix=letter --force").status, 0);
  EXPECT_THAT(Run("scan t --keys-only"), Prints("x\n"));
}

TEST_F(Tables, DisableEnableAndNamespaces) {
  EXPECT_EQ(Run("namespace create n").status, 0);
  Fill("hash:2", "a", "n:t");
  EXPECT_EQ(Run("disable n:t").status, 0);
  EXPECT_THAT(Run("describe n:t").out, HasSubstr("n:t (disabled)"));
  EXPECT_THAT(Run("get n:t a"), Exits(1, "disabled"));
  EXPECT_EQ(Run("enable n:t").status, 0);
  EXPECT_THAT(Run("count n:t"), Prints("1\n"));
  EXPECT_EQ(Run("namespace drop n").status, 1);
  EXPECT_EQ(Run("drop n:t --yes").status, 0);
  EXPECT_EQ(Run("namespace drop n").status, 0);
  EXPECT_THAT(Run("namespace list --json").out, Not(HasSubstr("\"n\"")));
}

TEST_F(Tables, ImportExitsTwoOnlyWhileNothingIsWritten) {
  Fill("hash:4", "");
  EXPECT_THAT(Run("import t - --key id", "k,q\na,1\n"), Exits(2, "found 'k', 'q'"));
  EXPECT_THAT(Run("import t absent.csv --key k"), Exits(1, "can't read 'absent.csv'"));
  EXPECT_THAT(Run("import t - --key k", "k,q\na,1\nb\n"), Exits(1, "line 3"));
  EXPECT_THAT(Run("import t - --key k", "k,q\nc,1\nc,2\n"), Exits(1, "line 3 repeats 'c'"));
  const Outcome allowed = Run("import t - --key k --allow-duplicates --json", "k,q\nc,1\nc,3\n");
  EXPECT_EQ(allowed.status, 0);
  EXPECT_EQ(allowed.out, "{\"rows\":2,\"duplicate_rows\":1}\n");
  EXPECT_THAT(allowed.err, HasSubstr("line 3 repeats 'c'"));
  EXPECT_THAT(Run("scan t --format csv --column d:q"), Prints("key,d:q\na,1\nc,3\n"));
  EXPECT_THAT(Run("scan t --format csv --keys-only"), Prints("key\na\nc\n"));
}

}  // namespace
}  // namespace cli::test
