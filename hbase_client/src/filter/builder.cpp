#include <algorithm>

#include <hbase_client/filter.h>
#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/names.h"
#include "filter/comparison.h"
#include "filter/syntax.h"

namespace hbase_client::filter {

using internal::QuoteArgument;

/// Writes a Filter's text, with each operator in parentheses of its own, as PrintFilter does.
struct Composer {
  static Filter Call(std::string_view name, const std::string& arguments = "") {
    return {std::string(name) + '(' + arguments + ')', ""};
  }

  static Filter Unary(const std::string& keyword, const Filter& operand) {
    if (operand.text_.empty()) return operand;
    return {keyword + ' ' + Enclosed(operand), keyword};
  }

  static Filter Binary(const std::string& keyword, Filter left, const Filter& right) {
    if (left.text_.empty()) return right;
    if (right.text_.empty()) return left;
    std::string text = left.outermost_ == keyword ? std::move(left.text_) : Enclosed(left);
    text += ' ' + keyword + ' ' + (right.outermost_ == keyword ? right.text_ : Enclosed(right));
    return {std::move(text), keyword};
  }

  static std::string Enclosed(const Filter& operand) {
    return operand.outermost_.empty() ? operand.text_ : '(' + operand.text_ + ')';
  }
};

namespace {

Match Typed(Op op, std::string_view type, std::string_view operand) {
  return {.op = op, .comparator = std::string(type).append(operand)};
}

std::string Arguments(const Match& match) {
  return std::string(internal::OperatorSymbol(match.op)) + ',' + QuoteArgument(match.comparator);
}

std::string ColumnArguments(std::string_view column) {
  const internal::ColumnName name(column);
  if (!name.qualifier) {
    internal::Fail(ErrorCode::kInvalidArgument,
                   "a filter's column must be family:qualifier, not " + keycodec::Quote(column));
  }
  return QuoteArgument(name.family) + ',' + QuoteArgument(*name.qualifier);
}

std::string Flag(bool flag) { return flag ? "true" : "false"; }

template <typename Items, typename Print>
std::string List(const Items& items, const Print& print) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + print(item);
  return text;
}

}  // namespace

Match Compare(Op op, std::string_view bytes) { return Typed(op, "binary:", bytes); }
Match Equals(std::string_view bytes) { return Compare(Op::kEqual, bytes); }
Match ComparePrefix(Op op, std::string_view prefix) { return Typed(op, "binaryprefix:", prefix); }
Match StartsWith(std::string_view prefix) { return ComparePrefix(Op::kEqual, prefix); }
Match Contains(std::string_view text) { return Typed(Op::kEqual, "substring:", text); }
Match Regex(std::string_view pattern) { return Typed(Op::kEqual, "regexstring:", pattern); }

Match RegexIgnoringCase(std::string_view pattern) {
  // Older gateways lack the comparator regexstringnocase.
  return Typed(Op::kEqual, "regexstring:(?i)", pattern);
}

Match operator!(Match match) {
  using enum Op;
  for (const auto& [one, other] : {std::pair(kLess, kGreaterOrEqual), std::pair(kEqual, kNotEqual),
                                   std::pair(kLessOrEqual, kGreater)}) {
    if (match.op == one || match.op == other) match.op = match.op == one ? other : one;
  }
  return match;
}

Filter Filter::Parse(std::string_view text) {
  if (text.empty()) return {};
  const internal::FilterNode root = internal::ParseFilter(text);
  return {internal::PrintFilter(root), root.operands.empty() ? "" : root.name};
}

Filter operator&&(Filter left, const Filter& right) {
  return Composer::Binary("AND", std::move(left), right);
}

Filter operator||(Filter left, const Filter& right) {
  return Composer::Binary("OR", std::move(left), right);
}

Filter Key(const Match& match) { return Composer::Call("RowFilter", Arguments(match)); }

Filter KeyPrefix(std::string_view prefix) {
  return Composer::Call("PrefixFilter", QuoteArgument(prefix));
}

Filter InclusiveStop(std::string_view last_key) {
  return Composer::Call("InclusiveStopFilter", QuoteArgument(last_key));
}

Filter Page(std::int64_t rows) { return Composer::Call("PageFilter", std::to_string(rows)); }

Filter ColumnIs(std::string_view column, const Match& match, ColumnIsOptions options) {
  return Composer::Call(
      options.omit_column ? "SingleColumnValueExcludeFilter" : "SingleColumnValueFilter",
      ColumnArguments(column) + ',' + Arguments(match) + ',' + Flag(!options.keep_if_missing) +
          ',' + Flag(!options.any_version));
}

Filter FamilyName(const Match& match) { return Composer::Call("FamilyFilter", Arguments(match)); }

Filter Qualifier(const Match& match) { return Composer::Call("QualifierFilter", Arguments(match)); }

Filter QualifierPrefix(std::string_view prefix) {
  return Composer::Call("ColumnPrefixFilter", QuoteArgument(prefix));
}

Filter QualifierPrefixes(std::vector<std::string> prefixes) {
  if (prefixes.empty()) {
    internal::Fail(ErrorCode::kInvalidArgument,
                   "QualifierPrefixes needs a prefix: given none, HBase passes every cell");
  }
  // HBase rejects a prefix that is given twice, and given 'a' and 'ab' it misses 'ac'.
  std::ranges::sort(prefixes);
  std::vector<std::string_view> shortest;
  for (const std::string& prefix : prefixes) {
    if (shortest.empty() || !prefix.starts_with(shortest.back())) shortest.emplace_back(prefix);
  }
  return Composer::Call("MultipleColumnPrefixFilter", List(shortest, QuoteArgument));
}

Filter QualifierRange(std::string_view min, bool min_included, std::string_view max,
                      bool max_included) {
  return Composer::Call("ColumnRangeFilter", QuoteArgument(min) + ',' + Flag(min_included) + ',' +
                                                 QuoteArgument(max) + ',' + Flag(max_included));
}

Filter Value(const Match& match) { return Composer::Call("ValueFilter", Arguments(match)); }

Filter ColumnCells(std::string_view column, const Match& match) {
  return Composer::Call("ColumnValueFilter", ColumnArguments(column) + ',' + Arguments(match));
}

Filter Timestamps(const std::vector<Timestamp>& timestamps) {
  return Composer::Call("TimestampsFilter",
                        List(timestamps, [](Timestamp time) { return std::to_string(time); }));
}

Filter WrittenWith(std::string_view column, bool omit_column) {
  return Composer::Call("DependentColumnFilter", ColumnArguments(column) + ',' + Flag(omit_column));
}

Filter WrittenWith(std::string_view column, const Match& match, bool omit_column) {
  return Composer::Call("DependentColumnFilter",
                        ColumnArguments(column) + ',' + Flag(omit_column) + ',' + Arguments(match));
}

Filter ColumnPage(int limit, int offset) {
  return Composer::Call("ColumnPaginationFilter",
                        std::to_string(limit) + ',' + std::to_string(offset));
}

Filter FirstCellOnly() { return Composer::Call("FirstKeyOnlyFilter"); }
Filter WithoutValues() { return Composer::Call("KeyOnlyFilter"); }
Filter Skip(const Filter& filter) { return Composer::Unary("SKIP", filter); }
Filter While(const Filter& filter) { return Composer::Unary("WHILE", filter); }

}  // namespace hbase_client::filter
