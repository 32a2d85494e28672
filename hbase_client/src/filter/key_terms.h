#pragma once

#include <optional>
#include <string_view>

#include <keycodec/row_range.h>
#include "filter/comparison.h"
#include "filter/syntax.h"

namespace hbase_client::internal {

/// Whether `term` is made of PrefixFilter, RowFilter, AND and OR alone, so that a row's key decides
/// whether all of it passes.
bool IsKeyTerm(const FilterNode& term);

/// The keys that pass `term`, if it is one filter on keys and they form one range.
std::optional<keycodec::RowRange> ExactRange(const FilterNode& term);

/// A range that contains every key that passes the key term, and perhaps others.
keycodec::RowRange EnclosingRange(const FilterNode& term);

/// The key term as a test of a key. Throws kUnsupported as Comparison::Compile does.
BytesPredicate CompileKeyTerm(const FilterNode& term);

/// Puts `prefix` before the literal of every PrefixFilter and RowFilter in `node`, whose
/// comparisons of keys must all be binary.
void PrefixKeyLiterals(FilterNode& node, std::string_view prefix);

}  // namespace hbase_client::internal
