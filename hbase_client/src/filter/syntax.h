#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hbase_client::internal {

inline constexpr std::size_t kMaxFilterBytes = 8 << 20;
/// How deep different operators may nest. A chain of one operator counts once.
inline constexpr std::size_t kMaxFilterDepth = 100;

enum class FilterKind {
  kAnd,
  kOr,
  kSkip,
  kWhile,
  kColumnCountGet,
  kColumnPagination,
  kColumnPrefix,
  kColumnRange,
  kColumnValue,
  kDependentColumn,
  kFamily,
  kFirstKeyOnly,
  kInclusiveStop,
  kKeyOnly,
  kMultipleColumnPrefix,
  kPage,
  kPrefix,
  kQualifier,
  kRow,
  kSingleColumnValue,
  kSingleColumnValueExclude,
  kTimestamps,
  kValue,
  kUnknown,  ///< Not one of HBase's own, though a gateway may have registered it.
};

struct FilterArgument {
  /// Without its quotes, and with each doubled quote made single.
  std::string text{};
  bool quoted = false;

  bool operator==(const FilterArgument&) const = default;
};

/// An expression in HBase's filter language: an operator with operands, or a filter with arguments.
struct FilterNode {
  FilterKind kind = FilterKind::kUnknown;
  /// "AND", "SKIP", "PrefixFilter" and so on.
  std::string name{};
  std::vector<FilterArgument> arguments{};
  std::vector<FilterNode> operands{};

  /// These read an argument whose type the parser has already checked.
  const std::string& bytes(std::size_t index) const { return arguments[index].text; }
  std::int64_t number(std::size_t index) const;
  /// Returns `absent` if the optional argument was omitted.
  bool flag(std::size_t index, bool absent = false) const;

  bool operator==(const FilterNode&) const = default;
};

/// Whether `node`, or any node below it, matches.
template <typename Predicate>
bool AnyNode(const FilterNode& node, const Predicate& matches) {
  return matches(node) || std::ranges::any_of(node.operands, [&](const FilterNode& operand) {
           return AnyNode(operand, matches);
         });
}

/// Throws kInvalidArgument, naming the fault, for a filter that HBase would reject. An AND holds no
/// AND as an operand, and an OR no OR.
FilterNode ParseFilter(std::string_view text);

/// Text that HBase reads as this tree. HBase misreads two different operators inside one pair of
/// parentheses, so each operator gets its own pair.
std::string PrintFilter(const FilterNode& node);

/// `bytes` as a quoted argument.
std::string QuoteArgument(std::string_view bytes);

/// The kind of filter that `call` names. If it is one of HBase's own, its arguments are checked as
/// HBase would check them, and a fault throws kInvalidArgument.
FilterKind CheckCall(const FilterNode& call);

}  // namespace hbase_client::internal
