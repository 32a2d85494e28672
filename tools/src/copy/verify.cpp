#include <hbase_client/verify.h>

#include "copy/whole_rows.h"
#include "schema/descriptors.h"
#include "transfer/row_changes.h"

namespace hbase_client::inline tools {
namespace {

using namespace internal::tools;
using Kind = RowDifference::Kind;

constexpr std::uint64_t kRowsBetweenReports = 256;

/// Counts the pair in `result`, and returns its difference if it has one.
std::optional<RowDifference> Compare(const Row* source, const Row* target, VerifyResult& result) {
  if (target == nullptr) {
    ++result.missing;
    return RowDifference{Kind::kMissing, std::string(source->key())};
  }
  if (source == nullptr) {
    ++result.extra;
    return RowDifference{Kind::kExtra, std::string(target->key())};
  }
  if (*source == *target) {
    ++result.equal;
    return std::nullopt;
  }
  ++result.different;
  return RowDifference{Kind::kDifferent, std::string(source->key()),
                       internal::DescribeDifference(*source, *target)};
}

}  // namespace

std::string_view ToString(Kind kind) {
  if (kind == Kind::kMissing) return "missing";
  return kind == Kind::kExtra ? "extra" : "different";
}

VerifyResult VerifyTables(const Table& source, const Table& target, const VerifyOptions& options) {
  return internal::InContext("verify", source.name(), "", [&] {
    VerifyResult result;
    std::uint64_t rows = 0;
    const auto visit = [&](const Row* left, const Row* right) {
      const std::optional<RowDifference> difference = Compare(left, right, result);
      if (difference && options.on_difference) options.on_difference(*difference);
      if (++rows % kRowsBetweenReports == 0 && options.on_progress) options.on_progress(rows);
    };
    const WholeRows left(source);
    internal::CheckNoHiddenCells(left.families());
    PairRows(left, WholeRows(target), Keys::kOfBoth, visit);
    return result;
  });
}

}  // namespace hbase_client::inline tools
