#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include <hbase_client/filter.h>
#include "filter/syntax.h"

namespace hbase_client::internal {

using BytesPredicate = std::function<bool(std::string_view)>;

std::optional<filter::Op> ParseOperator(std::string_view symbol);
std::string_view OperatorSymbol(filter::Op op);

/// Whether "a `op` b" holds, where `order` is a.compare(b).
bool Holds(filter::Op op, int order);

/// The two arguments, such as `>=, 'binary:a'`, with which a filter tests some bytes.
struct Comparison {
  enum class Type { kBinary, kBinaryPrefix, kSubstring, kRegex, kRegexNoCase };

  /// Reads the operator at `index` and the comparator after it, which must outlive the result.
  /// Throws kInvalidArgument where HBase would reject them.
  static Comparison Read(const FilterNode& call, std::size_t index);

  /// Whether it compares bytes by their order, not as text.
  bool is_binary() const { return type == Type::kBinary || type == Type::kBinaryPrefix; }

  /// Returns a test that matches HBase's. Throws kUnsupported if Java's result might differ.
  BytesPredicate Compile() const;

  filter::Op op = filter::Op::kEqual;
  Type type = Type::kBinary;
  std::string_view operand{};
};

}  // namespace hbase_client::internal
