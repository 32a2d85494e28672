#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include <boost/algorithm/string/predicate.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/comparison.h"
#include "filter/syntax.h"

namespace hbase_client::internal {
namespace {

struct Signature {
  std::string_view name;
  FilterKind kind;
  /// A letter for each argument: quoted (b)ytes, (f)lag, (i)nt, (l)ong, (o)perator, (c)omparator.
  /// The list may end at a `|`. A final `*` allows any number of the one type.
  std::string_view types;
  std::string_view usage;
};

constexpr std::string_view kCompareUsage = "(operator, 'type:value')";
constexpr std::string_view kSingleColumnUsage =
    "('family', 'qualifier', operator, 'type:value'[, drop if missing, newest version only])";

constexpr auto kSignatures = std::to_array<Signature>({
    {"ColumnCountGetFilter", FilterKind::kColumnCountGet, "i", "(limit)"},
    {"ColumnPaginationFilter", FilterKind::kColumnPagination, "ii", "(limit, offset)"},
    {"ColumnPrefixFilter", FilterKind::kColumnPrefix, "b", "('prefix')"},
    {"ColumnRangeFilter", FilterKind::kColumnRange, "bfbf",
     "('min', min included, 'max', max included)"},
    {"ColumnValueFilter", FilterKind::kColumnValue, "bboc",
     "('family', 'qualifier', operator, 'type:value')"},
    {"DependentColumnFilter", FilterKind::kDependentColumn, "bb|f|oc",
     "('family', 'qualifier'[, drop that column[, operator, 'type:value']])"},
    {"FamilyFilter", FilterKind::kFamily, "oc", kCompareUsage},
    {"FirstKeyOnlyFilter", FilterKind::kFirstKeyOnly, "", "()"},
    {"InclusiveStopFilter", FilterKind::kInclusiveStop, "b", "('last key')"},
    {"KeyOnlyFilter", FilterKind::kKeyOnly, "|f", "([length as value])"},
    {"MultipleColumnPrefixFilter", FilterKind::kMultipleColumnPrefix, "b*", "('prefix', ...)"},
    {"PageFilter", FilterKind::kPage, "l", "(rows)"},
    {"PrefixFilter", FilterKind::kPrefix, "b", "('prefix')"},
    {"QualifierFilter", FilterKind::kQualifier, "oc", kCompareUsage},
    {"RowFilter", FilterKind::kRow, "oc", kCompareUsage},
    {"SingleColumnValueExcludeFilter", FilterKind::kSingleColumnValueExclude, "bboc|ff",
     kSingleColumnUsage},
    {"SingleColumnValueFilter", FilterKind::kSingleColumnValue, "bboc|ff", kSingleColumnUsage},
    {"TimestampsFilter", FilterKind::kTimestamps, "l*", "(timestamp, ...)"},
    {"ValueFilter", FilterKind::kValue, "oc", kCompareUsage},
});

bool EqualIgnoringCase(std::string_view a, std::string_view b) {
  return boost::iequals(a, b, std::locale::classic());
}

[[noreturn]] void Reject(const Signature& signature, const std::string& fault) {
  Fail(ErrorCode::kInvalidArgument, "bad filter: " + fault + "; write " +
                                        std::string(signature.name) + std::string(signature.usage));
}

std::string TypesOf(const Signature& signature, std::size_t count) {
  std::string types;
  if (signature.types.ends_with('*')) return types.assign(count, signature.types.front());
  for (const char type : signature.types) {
    if (type == '|' && types.size() == count) break;
    if (type != '|') types += type;
  }
  if (types.size() != count) {
    Reject(signature, std::string(signature.name) + " can't take " + std::to_string(count) +
                          (count == 1 ? " argument" : " arguments"));
  }
  return types;
}

template <typename Integer>
std::string UnlessCount(const FilterArgument& argument) {
  const char* const end = argument.text.data() + argument.text.size();
  Integer value = 0;
  const auto [stop, error] = std::from_chars(argument.text.data(), end, value);
  if (!argument.quoted && error == std::errc() && stop == end && value >= 0) return "";
  return "a number from 0 to " + std::to_string(std::numeric_limits<Integer>::max()) +
         ", without quotes";
}

/// What `argument` would have to be, or "" if it is of this type.
std::string Wanted(char type, const FilterArgument& argument) {
  switch (type) {
    case 'i':
      return UnlessCount<std::int32_t>(argument);
    case 'l':
      return UnlessCount<std::int64_t>(argument);
    case 'f': {
      const bool is_flag =
          EqualIgnoringCase(argument.text, "true") || EqualIgnoringCase(argument.text, "false");
      return !argument.quoted && is_flag ? "" : "true or false, without quotes";
    }
    case 'o':
      return !argument.quoted && ParseOperator(argument.text)
                 ? ""
                 : "one of < <= = != >= >, without quotes";
    default:
      return argument.quoted ? "" : "in single quotes";
  }
}

void CheckArguments(const Signature& signature, const FilterNode& call) {
  const std::string types = TypesOf(signature, call.arguments.size());
  std::set<std::string_view> prefixes;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (const std::string wanted = Wanted(types[i], call.arguments[i]); !wanted.empty()) {
      Reject(signature, "argument " + std::to_string(i + 1) + ", " +
                            keycodec::Quote(call.bytes(i)) + ", must be " + wanted);
    }
    if (types[i] == 'c') Comparison::Read(call, i - 1);
    if (signature.kind == FilterKind::kMultipleColumnPrefix &&
        !prefixes.insert(call.bytes(i)).second) {
      Reject(signature, "the prefix " + keycodec::Quote(call.bytes(i)) + " is given twice");
    }
  }
}

}  // namespace

FilterKind CheckCall(const FilterNode& call) {
  const auto* const signature = std::ranges::find_if(kSignatures, [&](const Signature& known) {
    return known.name.size() == call.name.size() && EqualIgnoringCase(known.name, call.name);
  });
  if (signature == kSignatures.end()) return FilterKind::kUnknown;
  if (signature->name != call.name) Reject(*signature, call.name + " has the wrong capitals");
  CheckArguments(*signature, call);
  return signature->kind;
}

}  // namespace hbase_client::internal
