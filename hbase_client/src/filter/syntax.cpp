#include "filter/syntax.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// Bounds the parser's recursion, and leaves room for programs that write ((a OR b) OR c)...
constexpr std::size_t kMaxNesting = 10 * kMaxFilterDepth;
constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kWordEnds = " \t\r\n,()'";

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text), rest_(text) {}

  FilterNode Whole() {
    FilterNode node = Disjunction();
    if (rest_.starts_with(')')) Reject("this parenthesis closes nothing");
    if (!rest_.empty()) Reject("expected AND or OR, in capitals");
    return node;
  }

 private:
  FilterNode Disjunction() { return Chain(FilterKind::kOr, "OR", &Parser::Conjunction); }
  FilterNode Conjunction() { return Chain(FilterKind::kAnd, "AND", &Parser::Operand); }

  FilterNode Chain(FilterKind kind, std::string_view keyword, FilterNode (Parser::*operand)()) {
    FilterNode chain = (this->*operand)();
    while (TakeKeyword(keyword)) {
      if (chain.kind != kind) chain = Wrap(kind, keyword, std::move(chain));
      FilterNode next = (this->*operand)();
      if (next.kind == kind) {
        std::ranges::move(next.operands, std::back_inserter(chain.operands));
      } else {
        chain.operands.push_back(std::move(next));
      }
    }
    return chain;
  }

  FilterNode Operand() {
    if (++nesting_ > kMaxNesting) {
      Reject("parentheses may nest " + std::to_string(kMaxNesting) + " deep");
    }
    FilterNode node = BareOperand();
    --nesting_;
    return node;
  }

  FilterNode BareOperand() {
    if (TakeKeyword("SKIP")) return Wrap(FilterKind::kSkip, "SKIP", Operand());
    if (TakeKeyword("WHILE")) return Wrap(FilterKind::kWhile, "WHILE", Operand());
    if (!Take('(')) return Call();
    FilterNode node = Disjunction();
    if (!Take(')')) Reject("expected AND, OR or a closing parenthesis");
    return node;
  }

  FilterNode Call() {
    FilterNode node{.name = std::string(Word())};
    if (node.name.empty() || node.name == "AND" || node.name == "OR") {
      Reject("expected a filter, such as PrefixFilter('a')");
    }
    rest_.remove_prefix(node.name.size());
    if (!Take('(')) Reject("expected ( after " + keycodec::Quote(node.name));
    while (!Take(')')) {
      // HBase takes any run of commas and spaces as one separator.
      if (!Take(',')) node.arguments.push_back(Argument());
    }
    node.kind = CheckCall(node);
    return node;
  }

  FilterArgument Argument() {
    if (rest_.starts_with('\'')) return {.text = QuotedBytes(), .quoted = true};
    const std::string_view word = Word();
    if (word.empty()) Reject("expected an argument or a closing parenthesis");
    rest_.remove_prefix(word.size());
    if (rest_.starts_with('\'')) Reject("expected a comma before the quote");
    return {.text = std::string(word)};
  }

  std::string QuotedBytes() {
    std::string bytes;
    while (true) {
      const std::size_t end = rest_.find('\'', 1);
      if (end == std::string_view::npos) Reject("this quote is never closed");
      bytes += rest_.substr(1, end - 1);
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with('\'')) break;
      bytes += '\'';
    }
    if (!Word().empty()) Reject("expected a comma; a quote inside quotes is written twice");
    return bytes;
  }

  static FilterNode Wrap(FilterKind kind, std::string_view name, FilterNode operand) {
    FilterNode node{.kind = kind, .name = std::string(name)};
    node.operands.push_back(std::move(operand));
    return node;
  }

  std::string_view Word() const { return rest_.substr(0, rest_.find_first_of(kWordEnds)); }

  void SkipSpaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kSpaces), rest_.size()));
  }

  bool Take(char symbol) {
    SkipSpaces();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool TakeKeyword(std::string_view keyword) {
    SkipSpaces();
    if (Word() != keyword) return false;
    rest_.remove_prefix(keyword.size());
    return true;
  }

  [[noreturn]] void Reject(const std::string& fault) const {
    const std::string place = rest_.empty()
                                  ? "its end"
                                  : "byte " + std::to_string(text_.size() - rest_.size() + 1) +
                                        ", " + keycodec::Quote(rest_.substr(0, 20));
    Fail(ErrorCode::kInvalidArgument, "bad filter at " + place + ": " + fault);
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t nesting_ = 0;
};

std::size_t Depth(const FilterNode& node) {
  std::size_t depth = 0;
  for (const FilterNode& operand : node.operands) depth = std::max(depth, 1 + Depth(operand));
  return depth;
}

void PrintCall(const FilterNode& node, std::string& out) {
  out += node.name;
  out += '(';
  for (const FilterArgument& argument : node.arguments) {
    if (&argument != node.arguments.data()) out += ',';
    out += argument.quoted ? QuoteArgument(argument.text) : argument.text;
  }
  out += ')';
}

void Print(const FilterNode& node, std::string& out) {
  if (node.operands.empty()) PrintCall(node, out);
  const bool unary = node.kind == FilterKind::kSkip || node.kind == FilterKind::kWhile;
  for (const FilterNode& operand : node.operands) {
    if (unary) out += node.name + ' ';
    if (&operand != node.operands.data()) out += ' ' + node.name + ' ';
    const bool compound = !operand.operands.empty();
    if (compound) out += '(';
    Print(operand, out);
    if (compound) out += ')';
  }
}

}  // namespace

std::int64_t FilterNode::number(std::size_t index) const { return std::stoll(bytes(index)); }

bool FilterNode::flag(std::size_t index, bool absent) const {
  if (index >= arguments.size()) return absent;
  return boost::iequals(bytes(index), "true", std::locale::classic());
}

FilterNode ParseFilter(std::string_view text) {
  if (text.size() > kMaxFilterBytes) {
    Fail(ErrorCode::kInvalidArgument, "bad filter: it has " + std::to_string(text.size()) +
                                          " bytes; the most is " + std::to_string(kMaxFilterBytes));
  }
  FilterNode node = Parser(text).Whole();
  if (Depth(node) > kMaxFilterDepth) {
    Fail(ErrorCode::kInvalidArgument,
         "bad filter: operators may nest " + std::to_string(kMaxFilterDepth) + " deep");
  }
  return node;
}

std::string PrintFilter(const FilterNode& node) {
  std::string text;
  Print(node, text);
  return text;
}

std::string QuoteArgument(std::string_view bytes) {
  std::string text = "'";
  for (const char byte : bytes) text.append(byte == '\'' ? 2 : 1, byte);
  return text += '\'';
}

}  // namespace hbase_client::internal
