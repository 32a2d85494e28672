#include <string>
#include <string_view>

#include <gtest/gtest.h>

#include <hbase_client/filter.h>
#include <hbase_client/read_options.h>
#include "filter/filter_plan.h"
#include "filter/java_text.h"
#include "filter/syntax.h"
#include "tests/support/errors.h"

namespace hbase_client::internal {
namespace {

using namespace std::string_literals;
using keycodec::Codec;
using keycodec::RowRange;
using test::Fails;
using enum ErrorCode;
using enum FilterPlan::Use;

struct Pair {
  std::string given;
  std::string expected;
};

std::string Repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

TEST(FilterSyntax, PrintsEachOperatorInItsOwnParentheses) {
  for (const auto& [given, expected] : {
           Pair{"A() OR B() AND C()", "A() OR (B() AND C())"},
           Pair{"(A() OR B() AND C())", "A() OR (B() AND C())"},
           Pair{"(A() AND SKIP B())OR(C())", "(A() AND (SKIP B())) OR C()"},
           Pair{"SKIP WHILE A() AND B()", "(SKIP (WHILE A())) AND B()"},
           Pair{"((A() AND B()) AND (C() AND D()))", "A() AND B() AND C() AND D()"},
           Pair{"\tA ( 1 ,, 'it''s' '' x )\nOR ORDER()", "A(1,'it''s','',x) OR ORDER()"},
           Pair{"PrefixFilter('\0\xFF) OR (')"s, "PrefixFilter('\0\xFF) OR (')"s},
       }) {
    EXPECT_EQ(PrintFilter(ParseFilter(given)), expected);
  }
}

TEST(FilterSyntax, NamesWhatIsWrong) {
  for (const Pair& bad : {
           Pair{" ", "expected a filter"},
           Pair{"A() AND", "at its end: expected a filter"},
           Pair{"A() and B()", "at byte 5, 'and B()': expected AND or OR"},
           Pair{"(A()", "closing parenthesis"},
           Pair{"A())", "closes nothing"},
           Pair{"PrefixFilter", "expected ("},
           Pair{"PrefixFilter('a)", "never closed"},
           Pair{"PrefixFilter('it's')", "written twice"},
           Pair{"PrefixFilter(a)", "must be in single quotes"},
           Pair{"prefixFilter('a')", "write PrefixFilter('prefix')"},
           Pair{"PrefixFilter('a','b')", "can't take 2 arguments"},
           Pair{"DependentColumnFilter('d','q',true,=)", "can't take 4 arguments"},
           Pair{"PageFilter(-1)", "a number from 0"},
           Pair{"PageFilter('1')", "without quotes"},
           Pair{"ColumnCountGetFilter(2147483648)", "to 2147483647"},
           Pair{"KeyOnlyFilter(1)", "true or false"},
           Pair{"RowFilter(==,'binary:a')", "one of < <="},
           Pair{"RowFilter(=,'binary')", "must begin with binary:"},
           Pair{"ValueFilter(<,'substring:a')", "takes only = and !="},
           Pair{"MultipleColumnPrefixFilter('a','a')", "given twice"},
           Pair{"ValueFilter(=,'regexstring:(a')", "a ( is never closed"},
           Pair{"ValueFilter(=,'regexstring:*a')", "follows nothing"},
           Pair{"ValueFilter(=,'regexstring:[z-a]')", "runs backwards"},
       }) {
    EXPECT_TRUE(Fails(kInvalidArgument, bad.expected, [&] { ParseFilter(bad.given); }));
  }
}

TEST(FilterSyntax, BoundsDepthAndSizeButNotLongChains) {
  EXPECT_TRUE(Fails(kInvalidArgument, "nest 1000 deep", [] { ParseFilter(Repeat("(", 100000)); }));
  EXPECT_TRUE(
      Fails(kInvalidArgument, "nest 100 deep", [] { ParseFilter(Repeat("SKIP ", 101) + "A()"); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "the most is",
                    [] { ParseFilter(std::string(kMaxFilterBytes + 1, ' ')); }));
  EXPECT_EQ(ParseFilter(Repeat("(", 900) + "A()" + Repeat(" OR B())", 900)).operands.size(), 901);
}

TEST(FilterPlan, TurnsOutermostKeyFiltersIntoBoundsAndALimit) {
  const FilterPlan plan(
      "PageFilter(9) AND (PrefixFilter('b') AND RowFilter(>,'binaryprefix:bc')) AND "
      "InclusiveStopFilter('bx') AND PageFilter(3)",
      Codec::Hash(4), kScan);
  EXPECT_EQ(plan.range(), RowRange::Closed("bd", "bx"));
  EXPECT_EQ(plan.limit(), 3);
  EXPECT_FALSE(plan.checks_keys());
  EXPECT_EQ(plan.ForServer("\1"), "");

  EXPECT_EQ(FilterPlan("InclusiveStopFilter('c')", {}, kReversedScan).range(),
            RowRange::AtLeast("c"));
  EXPECT_TRUE(FilterPlan("PageFilter(0)", {}, kGet).range().empty());
  EXPECT_TRUE(FilterPlan("RowFilter(>,'binaryprefix:\xFF')", {}, kScan).range().empty());
}

TEST(FilterPlan, PrefixesKeyLiteralsWhereverTheyStand) {
  const FilterPlan plan(
      "PrefixFilter('a') OR RowFilter(!=,'binary:b:') AND ColumnPrefixFilter('q')", Codec::Hash(64),
      kScan);
  EXPECT_EQ(plan.range(), RowRange::All());
  EXPECT_EQ(plan.ForServer("'"),
            "PrefixFilter('''a') OR (RowFilter(!=,'binary:''b:') AND ColumnPrefixFilter('q'))");
}

TEST(FilterPlan, ChecksInTheClientWhatStoredKeysWouldSpoil) {
  const std::string text = "RowFilter(=,'regexstring:^a') AND KeyOnlyFilter()";
  EXPECT_EQ(FilterPlan(text, {}, kScan).ForServer(""), text);

  const FilterPlan hashed(text, Codec::Hash(4), kScan);
  EXPECT_EQ(hashed.ForServer("\1"), "KeyOnlyFilter()");
  EXPECT_TRUE(hashed.checks_keys() && hashed.Keeps("ab") && !hashed.Keeps("ba"));

  const FilterPlan reversed("PrefixFilter('b') OR PrefixFilter('d')", Codec::Reverse(), kScan);
  EXPECT_EQ(reversed.range(), RowRange::HalfOpen("b", "e"));
  EXPECT_EQ(reversed.ForServer(""), "");
  EXPECT_TRUE(reversed.Keeps("d1") && !reversed.Keeps("cd"));
}

TEST(FilterPlan, TakesWhileOnlyWhereRowsCannotChangeItsMeaning) {
  const std::string text = "WHILE PrefixFilter('b')";
  EXPECT_EQ(FilterPlan(text, {}, kScan, RowRange::AtLeast("b")).range(), RowRange::Prefix("b"));
  EXPECT_EQ(FilterPlan(text, {}, kReversedScan, RowRange::Below("c")).range(),
            RowRange::Prefix("b"));
  EXPECT_TRUE(Fails(kUnsupported, "WHILE", [&] { FilterPlan(text, {}, kScan); }));
  EXPECT_TRUE(Fails(kUnsupported, "WHILE",
                    [&] { FilterPlan(text, {}, kReversedScan, RowRange::AtMost("c")); }));
}

TEST(FilterPlan, MakesEveryFamilyEssentialToAReversedColumnTest) {
  const std::string text = "SingleColumnValueFilter('d','q',=,'binary:a',true,true)";
  EXPECT_EQ(FilterPlan(text, {}, kScan).ForServer(""), text);
  EXPECT_EQ(FilterPlan(text, {}, kReversedScan).ForServer(""),
            text + " AND RowFilter(>=,'binary:')");
}

TEST(FilterPlan, RefusesByName) {
  struct Refusal {
    std::string spec;
    std::string filter;
    std::string named;
  };
  for (const Refusal& refusal : {
           Refusal{"none", "PageFilter(1) OR KeyOnlyFilter()", "PageFilter"},
           Refusal{"range:splits=g", "ColumnCountGetFilter(1)", "ColumnCountGetFilter"},
           Refusal{"none", "WHILE ValueFilter(=,'binary:a')", "WHILE"},
           Refusal{"hash:4", "SKIP MyFilter()", "MyFilter"},
           Refusal{"hash:4", "InclusiveStopFilter('a') OR KeyOnlyFilter()", "InclusiveStopFilter"},
           Refusal{"hash:4", "RowFilter(=,'substring:a') OR KeyOnlyFilter()", "RowFilter"},
           Refusal{"hash:4", "RowFilter(=,'regexstring:\\ba')", "\\b"},
           Refusal{"hash:4", "RowFilter(=,'substring:Σ')", "sigma"},
           Refusal{"reverse", "PrefixFilter('a') OR KeyOnlyFilter()", "PrefixFilter"},
           Refusal{"salt:4", "ValueFilter(=,'binary:a')", "ValueFilter"},
           Refusal{"salt:4", "FirstKeyOnlyFilter()", "FirstKeyOnlyFilter"},
           Refusal{"salt:4", "SKIP ColumnPrefixFilter('a')", "SKIP"},
       }) {
    EXPECT_TRUE(Fails(kUnsupported, refusal.named,
                      [&] { FilterPlan(refusal.filter, Codec::Parse(refusal.spec), kScan); }));
  }
}

TEST(FilterPlan, LeavesUnknownFiltersAndRegexesToAPlainTable) {
  for (const std::string text : {"MyFilter(1,'a')", "RowFilter(=,'regexstring:\\b(?<n>a)')"}) {
    EXPECT_EQ(FilterPlan(text, {}, kScan).ForServer(""), text);
  }
}

TEST(FilterPlan, ThinsAKeysOnlyScanNoFurtherThanIsSafe) {
  EXPECT_EQ(FilterPlan().ForServer("", true), "FirstKeyOnlyFilter() AND KeyOnlyFilter()");
  EXPECT_EQ(FilterPlan("ValueFilter(=,'binary:a')", {}, kScan).ForServer("", true),
            "ValueFilter(=,'binary:a') AND KeyOnlyFilter()");
  EXPECT_EQ(FilterPlan("MyFilter()", {}, kScan).ForServer("", true), "MyFilter()");
}

TEST(JavaText, CountsMalformedRunsAsJavaDoes) {
  EXPECT_EQ(DecodeAsJava("é\xF0\x9F\x98\x80"), L"é\U0001F600");
  EXPECT_EQ(DecodeAsJava("\xC0\x80"), L"\uFFFD\uFFFD");
  EXPECT_EQ(DecodeAsJava("\xE2\x82z"), L"\uFFFDz");
  EXPECT_EQ(DecodeAsJava("\xED\xA0\x80"), L"\uFFFD");
}

TEST(JavaText, MatchesWithJavasFlags) {
  EXPECT_TRUE(JavaRegexSearch("^a.b$", false)("a\nb\r\n"));
  EXPECT_FALSE(JavaRegexSearch("^b", false)("a\nb"));
  EXPECT_FALSE(JavaRegexSearch("\\w", false)("é"));
  EXPECT_TRUE(JavaRegexSearch("[a-c]Z", true)("Bz"));
  EXPECT_FALSE(JavaRegexSearch("é", true)("É"));
  EXPECT_TRUE(JavaSubstringSearch("éK")("cafÉk"));
}

TEST(JavaText, GivesUpOnRunawayBacktracking) {
  EXPECT_TRUE(Fails(kUnsupported, "backtracks",
                    [] { JavaRegexSearch("^(a*)*b", false)(std::string(60, 'a')); }));
}

TEST(FilterBuilder, ComposesWithoutChangingTheMeaning) {
  using namespace filter;
  const ScanOptions options{.filter =
                                (KeyPrefix("') OR ('") || Filter::Parse("A() OR B() AND C()")) &&
                                Skip(Value(!Compare(Op::kLess, "\0"s)))};
  EXPECT_EQ(options.filter,
            "(PrefixFilter(''') OR (''') OR A() OR (B() AND C())) AND "
            "(SKIP ValueFilter(>=,'binary:\0'))"s);
  EXPECT_EQ(PrintFilter(ParseFilter(options.filter)), options.filter);

  Filter any;
  for (int i = 0; i < 2000; ++i) any = std::move(any) || Key(Equals(std::to_string(i)));
  EXPECT_EQ(ParseFilter(any.text()).operands.size(), 2000);
}

TEST(FilterBuilder, StepsAroundHBasesTraps) {
  using namespace filter;
  EXPECT_EQ(ColumnIs("d:a:b", StartsWith("x")).text(),
            "SingleColumnValueFilter('d','a:b',=,'binaryprefix:x',true,true)");
  EXPECT_EQ(QualifierPrefixes({"b", "ab", "a", "b"}).text(), "MultipleColumnPrefixFilter('a','b')");
  EXPECT_TRUE(Fails(kInvalidArgument, "needs a prefix", [] { QualifierPrefixes({}); }));
  EXPECT_TRUE(Fails(kInvalidArgument, "family:qualifier", [] { ColumnIs("d", Equals("")); }));
}

}  // namespace
}  // namespace hbase_client::internal
