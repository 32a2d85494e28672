#include "filter/comparison.h"

#include <algorithm>
#include <array>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/java_text.h"

namespace hbase_client::internal {
namespace {

using filter::Op;

/// These are in the order of filter::Op and Comparison::Type.
constexpr auto kSymbols = std::to_array<std::string_view>({"<", "<=", "=", "!=", ">=", ">"});
constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"binary", "binaryprefix", "substring", "regexstring", "regexstringnocase"});

template <typename Enum, std::size_t Size>
std::optional<Enum> Named(const std::array<std::string_view, Size>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::optional<Op> ParseOperator(std::string_view symbol) { return Named<Op>(kSymbols, symbol); }

std::string_view OperatorSymbol(Op op) { return kSymbols.at(static_cast<std::size_t>(op)); }

bool Holds(Op op, int order) {
  if (order < 0) return op == Op::kLess || op == Op::kLessOrEqual || op == Op::kNotEqual;
  if (order > 0) return op == Op::kGreater || op == Op::kGreaterOrEqual || op == Op::kNotEqual;
  return op == Op::kEqual || op == Op::kLessOrEqual || op == Op::kGreaterOrEqual;
}

Comparison Comparison::Read(const FilterNode& call, std::size_t index) {
  const std::string_view comparator = call.bytes(index + 1);
  const auto reject = [&](const std::string& fault) {
    Fail(ErrorCode::kInvalidArgument,
         "bad filter: " + call.name + "'s comparator " + keycodec::Quote(comparator) + ' ' + fault);
  };
  const std::size_t colon = comparator.find(':');
  const std::optional<Type> type = Named<Type>(kTypeNames, comparator.substr(0, colon));
  if (!type || colon == std::string_view::npos) {
    reject(
        "must begin with binary:, binaryprefix:, substring:, regexstring: or "
        "regexstringnocase:");
  }
  const Comparison comparison{.op = ParseOperator(call.bytes(index)).value(),
                              .type = *type,
                              .operand = comparator.substr(colon + 1)};
  if (!comparison.is_binary() && comparison.op != Op::kEqual && comparison.op != Op::kNotEqual) {
    reject("takes only = and !=, not " + call.bytes(index));
  }
  if (type == Type::kRegex || type == Type::kRegexNoCase) CheckJavaRegex(comparison.operand);
  return comparison;
}

BytesPredicate Comparison::Compile() const {
  if (is_binary()) {
    const std::size_t compared = type == Type::kBinary ? std::string_view::npos : operand.size();
    return [op = op, operand = std::string(operand), compared](std::string_view bytes) {
      return Holds(op, bytes.substr(0, compared).compare(operand));
    };
  }
  BytesPredicate found = type == Type::kSubstring
                             ? JavaSubstringSearch(operand)
                             : JavaRegexSearch(operand, type == Type::kRegexNoCase);
  return op == Op::kEqual ? found : std::not_fn(found);
}

}  // namespace hbase_client::internal
