#include "filter/filter_plan.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "filter/key_terms.h"
#include "filter/reversed_scan.h"
#include "filter/syntax.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;
using keycodec::RowRange;
using Use = FilterPlan::Use;

/// Whether `node` is a key test that can't be rewritten to run on stored keys.
bool NeedsLogicalKey(const FilterNode& node, const Codec& codec) {
  if (codec.plain()) return false;
  if (node.kind == FilterKind::kPrefix) return !codec.keeps_key();
  return node.kind == FilterKind::kRow &&
         (!codec.keeps_key() || !Comparison::Read(node, 0).is_binary());
}

/// Whether the verdict on a cell follows from its key and column alone, and so is the same for
/// every version in every bucket.
bool JudgesByName(FilterKind kind) {
  using enum FilterKind;
  return kind == kAnd || kind == kOr || kind == kPrefix || kind == kRow || kind == kFamily ||
         kind == kQualifier || kind == kColumnPrefix || kind == kMultipleColumnPrefix ||
         kind == kColumnRange || kind == kKeyOnly;
}

/// Why a scan can't leave this filter to HBase, which starts it afresh for each page; or "".
std::string_view PagingObstacle(FilterKind kind) {
  switch (kind) {
    case FilterKind::kPage:
      return "it counts rows, so it must be joined to the rest of the filter by AND";
    case FilterKind::kColumnCountGet:
      return "it is for gets, and ends a scan at the first wide row; use ColumnPaginationFilter";
    case FilterKind::kWhile:
      return "where it stops depends on regions and pages. A scan takes WHILE only as a term of "
             "the outermost AND, around a PrefixFilter or a binary RowFilter whose keys begin no "
             "later than the scan does";
    default:
      return "";
  }
}

/// Why HBase can't run this one node on the rows that `codec` stores; or "".
std::string_view CodecObstacle(const FilterNode& node, const Codec& codec) {
  if (codec.plain()) return "";
  if (node.kind == FilterKind::kUnknown) {
    return "it is not one of HBase's own filters, and would see stored keys";
  }
  if (node.kind == FilterKind::kInclusiveStop) {
    return "it must be joined to the rest of the filter by AND";
  }
  if (NeedsLogicalKey(node, codec)) {
    if (codec.keeps_key()) {
      return "its substring or regex comparator would see the stored key's prefix, so the client "
             "has to check it. Only AND may join it to filters on cells, and it can't be under "
             "SKIP or WHILE";
    }
    return "the client has to check it, so only AND may join it to filters on cells, and it can't "
           "be under SKIP or WHILE";
  }
  if (codec.kind() == Codec::Kind::kSalt && !JudgesByName(node.kind)) {
    return "a key's cells lie in several stored rows, so only filters on keys and on column names "
           "give a plain table's answer";
  }
  return "";
}

void CheckForServer(const FilterNode& node, const Codec& codec, Use use) {
  const auto refuse = [&](const std::string& where, std::string_view obstacle) {
    if (obstacle.empty()) return;
    Fail(ErrorCode::kUnsupported, "the filter " + keycodec::Escape(node.name) + " is refused " +
                                      where + ": " + std::string(obstacle));
  };
  if (use != Use::kGet) refuse("in this scan", PagingObstacle(node.kind));
  refuse("under the codec " + codec.spec(), CodecObstacle(node, codec));
  for (const FilterNode& operand : node.operands) CheckForServer(operand, codec, use);
}

/// The range of keys that a WHILE passes. Returns nullopt if that depends on which rows exist, that
/// is, if the scan could meet a failing key before the passing ones.
std::optional<RowRange> WhileRange(const FilterNode& term, Use use, const RowRange& scanned) {
  std::optional<RowRange> passing = ExactRange(term.operands.front());
  if (!passing || use == Use::kGet || scanned.empty()) return passing;
  const bool starts_inside =
      use == Use::kReversedScan
          ? !passing->stop() || (scanned.stop() && *scanned.stop() <= *passing->stop())
          : scanned.start() >= passing->start();
  return starts_inside || passing->empty() ? passing : std::nullopt;
}

/// The bounds that can stand in for a term of the outermost AND.
std::optional<RowRange> AsBounds(const FilterNode& term, Use use, const RowRange& scanned) {
  if (term.kind == FilterKind::kWhile) return WhileRange(term, use, scanned);
  if (term.kind != FilterKind::kInclusiveStop) return ExactRange(term);
  return use == Use::kReversedScan ? RowRange::AtLeast(term.bytes(0))
                                   : RowRange::AtMost(term.bytes(0));
}

/// Lets the marker family through `term`, since a reader under salt always needs its traces.
FilterNode OrInMarker(FilterNode term, const Codec& codec) {
  FilterNode either{.kind = FilterKind::kOr, .name = "OR"};
  either.operands.push_back(ParseFilter("FamilyFilter(=,'binary:" + *codec.Marker() + "')"));
  either.operands.push_back(std::move(term));
  return either;
}

std::vector<FilterNode> OutermostTerms(FilterNode root) {
  if (root.kind == FilterKind::kAnd) return std::move(root.operands);
  std::vector<FilterNode> terms;
  terms.push_back(std::move(root));
  return terms;
}

}  // namespace

struct FilterPlan::Parts {
  RowRange range = RowRange::All();
  std::optional<std::size_t> limit;
  std::vector<BytesPredicate> key_tests;
  bool salted = false;
  /// An AND of any number of terms, in logical keys.
  FilterNode server{.kind = FilterKind::kAnd, .name = "AND"};

  void Add(FilterNode term, const Codec& codec, Use use, const RowRange& scanned) {
    if (const std::optional<RowRange> bounds = AsBounds(term, use, scanned)) {
      range = range.Intersect(*bounds);
      return;
    }
    if (term.kind == FilterKind::kPage) {
      limit = std::min<std::size_t>(limit.value_or(SIZE_MAX), term.number(0));
      if (limit == 0) range = RowRange::Empty();
      return;
    }
    if (IsKeyTerm(term)) {
      range = range.Intersect(EnclosingRange(term));
      if (AnyNode(term, [&](const FilterNode& node) { return NeedsLogicalKey(node, codec); })) {
        key_tests.push_back(CompileKeyTerm(term));
        return;
      }
    }
    CheckForServer(term, codec, use);
    if (salted && !IsKeyTerm(term) && term.kind != FilterKind::kKeyOnly)
      term = OrInMarker(std::move(term), codec);
    server.operands.push_back(std::move(term));
  }
};

FilterPlan::FilterPlan() {
  static const auto none = std::make_shared<const Parts>();
  parts_ = none;
}

FilterPlan::FilterPlan(std::string_view filter, const Codec& codec, Use use, const RowRange& range)
    : FilterPlan() {
  const bool salted = codec.kind() == Codec::Kind::kSalt;
  if (filter.empty() && !salted) return;
  auto parts = std::make_shared<Parts>();
  parts->salted = salted;
  for (FilterNode& term :
       filter.empty() ? std::vector<FilterNode>() : OutermostTerms(ParseFilter(filter))) {
    parts->Add(std::move(term), codec, use, range);
  }
  if (use == Use::kReversedScan) AdaptToReversedScan(parts->server);
  parts_ = std::move(parts);
}

const RowRange& FilterPlan::range() const { return parts_->range; }

std::optional<std::size_t> FilterPlan::limit() const { return parts_->limit; }

bool FilterPlan::checks_keys() const { return !parts_->key_tests.empty(); }

bool FilterPlan::Keeps(std::string_view logical_key) const {
  return std::ranges::all_of(parts_->key_tests,
                             [&](const BytesPredicate& test) { return test(logical_key); });
}

std::string FilterPlan::ForServer(std::string_view prefix, bool keys_only) const {
  if (parts_->server.operands.empty() && !keys_only) return "";
  FilterNode server = parts_->server;
  if (!prefix.empty()) PrefixKeyLiterals(server, prefix);
  const auto is_unknown = [](const FilterNode& node) { return node.kind == FilterKind::kUnknown; };
  if (keys_only && !AnyNode(server, is_unknown)) {
    // A filter on cells may need more than a row's first cell to reach its verdict. So does
    // a reader under salt.
    if (IsKeyTerm(server) && !parts_->salted)
      server.operands.push_back({.name = "FirstKeyOnlyFilter"});
    server.operands.push_back({.name = "KeyOnlyFilter"});
  }
  return PrintFilter(server.operands.size() == 1 ? server.operands.front() : server);
}

}  // namespace hbase_client::internal
