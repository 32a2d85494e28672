#pragma once

#include <compare>
#include <string_view>
#include <vector>

namespace hbase_client::internal::tools {

/// What one field holds in each key, in the order of writing. Never empty.
using Values = std::vector<std::string_view>;

/// Orders numbers that are not padded: the shorter comes first.
std::strong_ordering AsNumbers(std::string_view a, std::string_view b);

/// Returns the values sorted, without duplicates.
Values DistinctValues(Values values);

// These predicates look only at the form of the values, not at their order.

/// A date, a time since 1970 in any usual unit, or an id that begins with one.
bool LooksLikeTime(const Values& values);
/// Whether nearly all the values are distinct, with few gaps between them.
bool LooksLikeCounter(const Values& values);
bool LooksLikePhoneNumber(const Values& values);
/// A hash or a random id, evenly spread from its first character on.
bool LooksRandom(const Values& values);

}  // namespace hbase_client::internal::tools
