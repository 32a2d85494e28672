#include "filter/reversed_scan.h"

#include <hbase_client/filter.h>

namespace hbase_client::internal {
namespace {

using namespace filter;

/// An equivalent filter that does not seek to a qualifier. It is empty if `call` never seeks.
Filter WithoutSeek(const FilterNode& call) {
  Filter same;
  if (call.kind == FilterKind::kColumnPrefix || call.kind == FilterKind::kMultipleColumnPrefix) {
    for (const FilterArgument& prefix : call.arguments) {
      same = std::move(same) || Qualifier(StartsWith(prefix.text));
    }
  } else if (call.kind == FilterKind::kColumnRange && !call.bytes(0).empty()) {
    same = Qualifier(Compare(call.flag(1) ? Op::kGreaterOrEqual : Op::kGreater, call.bytes(0))) &&
           QualifierRange("", true, call.bytes(2), call.flag(3));
  }
  return same;
}

/// In a reversed scan, HBase's OR assumes that columns are reversed too, so its seeks skip cells.
void RemoveSeeksUnderOr(FilterNode& node, bool under_or) {
  for (FilterNode& operand : node.operands) {
    RemoveSeeksUnderOr(operand, under_or || node.kind == FilterKind::kOr);
  }
  if (!under_or) return;
  if (const Filter same = WithoutSeek(node); !same.text().empty()) node = ParseFilter(same.text());
}

bool TestsOneColumn(const FilterNode& node) {
  return node.kind == FilterKind::kColumnValue || node.kind == FilterKind::kSingleColumnValue ||
         node.kind == FilterKind::kSingleColumnValueExclude;
}

}  // namespace

void AdaptToReversedScan(FilterNode& conjunction) {
  RemoveSeeksUnderOr(conjunction, false);
  // A reversed scan fails if its filter needs only some families, so add a term that needs all.
  if (AnyNode(conjunction, TestsOneColumn)) {
    conjunction.operands.push_back(ParseFilter(Key(Compare(Op::kGreaterOrEqual, "")).text()));
  }
}

}  // namespace hbase_client::internal
