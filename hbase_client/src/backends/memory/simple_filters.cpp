#include <deque>
#include <functional>
#include <iterator>
#include <set>
#include <utility>

#include <keycodec/escape.h>
#include "backends/memory/running_filter.h"
#include "base/big_endian.h"
#include "base/errors.h"
#include "filter/comparison.h"
#include "filter/key_terms.h"

namespace hbase_client::internal {
namespace {

using Next = Verdict::Next;
using CellJudge = std::function<Verdict(const Cell&)>;

constexpr Verdict kPass;
constexpr Verdict kPassColumn{.next = Next::kColumn};
constexpr Verdict kSkipCell{.passes = false};
constexpr Verdict kSkipColumn{.passes = false, .next = Next::kColumn};
constexpr Verdict kSkipFamily{.passes = false, .next = Next::kFamily};

Verdict Seek(std::string_view qualifier) {
  return {.passes = false, .next = Next::kQualifier, .qualifier = qualifier};
}

/// Whether `cell` is in the column that the call's first two arguments name.
bool InColumn(const FilterNode& call, const Cell& cell) {
  return cell.family == call.bytes(0) && cell.qualifier == call.bytes(1);
}

class StatelessFilter : public RunningFilter {
 public:
  explicit StatelessFilter(CellJudge judge) : judge_(std::move(judge)) {}
  Verdict Judge(const Cell& cell) override { return judge_(cell); }

 private:
  CellJudge judge_;
};

CellJudge ByPart(const FilterNode& call, std::string_view Cell::* part, Verdict otherwise) {
  return [test = Comparison::Read(call, 0).Compile(), part, otherwise](const Cell& cell) {
    return test(cell.*part) ? kPass : otherwise;
  };
}

CellJudge ByColumnValue(const FilterNode& call) {
  return [&call, test = Comparison::Read(call, 2).Compile()](const Cell& cell) {
    if (!InColumn(call, cell)) return kSkipColumn;
    return test(cell.value) ? kPass : kSkipCell;
  };
}

/// Like HBase, it tries only the last prefix that is not above the qualifier.
CellJudge ByColumnPrefixes(const FilterNode& call) {
  std::set<std::string_view> prefixes;
  for (const FilterArgument& argument : call.arguments) prefixes.insert(argument.text);
  return [prefixes = std::move(prefixes)](const Cell& cell) {
    if (prefixes.empty()) return kPass;
    const auto above = prefixes.upper_bound(cell.qualifier);
    if (above != prefixes.begin() && cell.qualifier.starts_with(*std::prev(above))) return kPass;
    return above == prefixes.end() ? kSkipFamily : Seek(*above);
  };
}

CellJudge ByColumnRange(const FilterNode& call) {
  return [&min = call.bytes(0), min_included = call.flag(1), &max = call.bytes(2),
          max_included = call.flag(3)](const Cell& cell) {
    if (cell.qualifier < min) return Seek(min);
    if (!min.empty() && cell.qualifier == min && !min_included) return kSkipColumn;
    const bool inside = cell.qualifier < max || (cell.qualifier == max && max_included);
    return inside || max.empty() ? kPass : kSkipFamily;
  };
}

CellJudge ByTimestamps(const FilterNode& call) {
  std::set<Timestamp> wanted;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) wanted.insert(call.number(i));
  return [wanted = std::move(wanted)](const Cell& cell) {
    if (wanted.contains(cell.timestamp)) return kPass;
    return wanted.lower_bound(cell.timestamp) == wanted.begin() ? kSkipColumn : kSkipCell;
  };
}

/// Until it is shown a key, a PrefixFilter rejects and a RowFilter passes.
class KeyFilter : public RunningFilter {
 public:
  explicit KeyFilter(const FilterNode& call)
      : test_(CompileKeyTerm(call)), rejects_unseen_(call.kind == FilterKind::kPrefix) {}

  void Reset() override { rejects_ = rejects_unseen_; }
  bool RejectsKey(std::string_view key) override { return rejects_ = !test_(key); }
  Verdict Judge(const Cell&) override { return rejects_ ? kSkipFamily : kPass; }
  bool RejectsRow() override { return rejects_; }

 private:
  BytesPredicate test_;
  bool rejects_unseen_;
  bool rejects_ = false;
};

class InclusiveStopFilter : public RunningFilter {
 public:
  InclusiveStopFilter(std::string_view last, bool reversed) : last_(last), reversed_(reversed) {}

  bool RejectsKey(std::string_view key) override {
    return passed_ = reversed_ ? key < last_ : key > last_;
  }
  bool Finished() const override { return passed_; }

 private:
  std::string_view last_;
  bool reversed_;
  bool passed_ = false;
};

class PageFilter : public RunningFilter {
 public:
  explicit PageFilter(std::int64_t rows) : left_(rows) {}

  bool RejectsRow() override { return --left_ < 0; }
  bool Finished() const override { return left_ <= 0; }

 private:
  std::int64_t left_;
};

/// FirstKeyOnlyFilter, ColumnPaginationFilter and ColumnCountGetFilter, which count a row's cells.
class CountingFilter : public RunningFilter {
 public:
  explicit CountingFilter(const FilterNode& call)
      : kind_(call.kind),
        offset_(kind_ == FilterKind::kColumnPagination ? call.number(1) : 0),
        end_(offset_ + (kind_ == FilterKind::kFirstKeyOnly ? 1 : call.number(0))) {}

  void Reset() override { seen_ = 0; }
  bool Finished() const override { return kind_ == FilterKind::kColumnCountGet && seen_ > end_; }

  Verdict Judge(const Cell&) override {
    if (++seen_ > end_) return kSkipFamily;
    if (seen_ <= offset_) return kSkipColumn;
    return kind_ == FilterKind::kFirstKeyOnly ? kPass : kPassColumn;
  }

 private:
  FilterKind kind_;
  std::int64_t offset_;
  std::int64_t end_;
  std::int64_t seen_ = 0;
};

class KeyOnlyFilter : public RunningFilter {
 public:
  explicit KeyOnlyFilter(bool length_as_value) : length_as_value_(length_as_value) {}

  void Reset() override { lengths_.clear(); }
  void Transform(Cell& cell) override {
    const auto length = static_cast<std::int32_t>(cell.value.size());
    cell.value = lengths_.emplace_back(length_as_value_ ? ToBigEndian(length) : "");
  }

 private:
  bool length_as_value_;
  std::deque<std::string> lengths_;
};

class SingleColumnValueFilter : public RunningFilter {
 public:
  explicit SingleColumnValueFilter(const FilterNode& call)
      : call_(call), test_(Comparison::Read(call, 2).Compile()), newest_only_(call.flag(5, true)) {}

  void Reset() override { found_ = matched_ = false; }
  bool RejectsRow() override { return found_ ? !matched_ : call_.flag(4); }

  Verdict Judge(const Cell& cell) override {
    if (!matched_ && !(found_ && newest_only_) && InColumn(call_, cell)) {
      found_ = true;
      matched_ = test_(cell.value);
    }
    return found_ && newest_only_ && !matched_ ? kSkipFamily : kPass;
  }

  void Trim(std::vector<Cell>& cells) override {
    if (call_.kind != FilterKind::kSingleColumnValueExclude) return;
    std::erase_if(cells, [this](const Cell& cell) { return InColumn(call_, cell); });
  }

 private:
  const FilterNode& call_;
  BytesPredicate test_;
  bool newest_only_;
  bool found_ = false;
  bool matched_ = false;
};

class DependentColumnFilter : public RunningFilter {
 public:
  explicit DependentColumnFilter(const FilterNode& call)
      : call_(call),
        test_(call.arguments.size() == 5 ? Comparison::Read(call, 3).Compile() : nullptr) {}

  void Reset() override { timestamps_.clear(); }

  Verdict Judge(const Cell& cell) override {
    if (!InColumn(call_, cell)) return kPass;
    if (test_ && !test_(cell.value)) return kSkipCell;
    timestamps_.insert(cell.timestamp);
    return call_.flag(2) ? kSkipCell : kPass;
  }

  void Trim(std::vector<Cell>& cells) override {
    std::erase_if(cells,
                  [this](const Cell& cell) { return !timestamps_.contains(cell.timestamp); });
  }

 private:
  const FilterNode& call_;
  BytesPredicate test_;
  std::set<Timestamp> timestamps_;
};

}  // namespace

std::unique_ptr<RunningFilter> StartSimpleFilter(const FilterNode& call, bool reversed) {
  using enum FilterKind;
  switch (call.kind) {
    case kFamily:
      return std::make_unique<StatelessFilter>(ByPart(call, &Cell::family, kSkipFamily));
    case kQualifier:
      return std::make_unique<StatelessFilter>(ByPart(call, &Cell::qualifier, kSkipCell));
    case kValue:
      return std::make_unique<StatelessFilter>(ByPart(call, &Cell::value, kSkipCell));
    case kColumnValue:
      return std::make_unique<StatelessFilter>(ByColumnValue(call));
    case kColumnPrefix:
    case kMultipleColumnPrefix:
      return std::make_unique<StatelessFilter>(ByColumnPrefixes(call));
    case kColumnRange:
      return std::make_unique<StatelessFilter>(ByColumnRange(call));
    case kTimestamps:
      return std::make_unique<StatelessFilter>(ByTimestamps(call));
    case kPrefix:
    case kRow:
      return std::make_unique<KeyFilter>(call);
    case kInclusiveStop:
      return std::make_unique<InclusiveStopFilter>(call.bytes(0), reversed);
    case kPage:
      return std::make_unique<PageFilter>(call.number(0));
    case kFirstKeyOnly:
    case kColumnPagination:
    case kColumnCountGet:
      return std::make_unique<CountingFilter>(call);
    case kKeyOnly:
      return std::make_unique<KeyOnlyFilter>(call.flag(0));
    case kSingleColumnValue:
    case kSingleColumnValueExclude:
      return std::make_unique<SingleColumnValueFilter>(call);
    case kDependentColumn:
      return std::make_unique<DependentColumnFilter>(call);
    default:
      Fail(ErrorCode::kUnsupported,
           "mem:// does not implement the filter " + keycodec::Escape(call.name));
  }
}

}  // namespace hbase_client::internal
