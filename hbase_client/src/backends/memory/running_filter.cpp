#include "backends/memory/running_filter.h"

#include <algorithm>
#include <optional>

namespace hbase_client::internal {
namespace {

using Next = Verdict::Next;

/// AND and OR show a key to every operand, but ask for a row's verdict only until it is decided.
class FilterList : public RunningFilter {
 public:
  FilterList(const FilterNode& node, bool reversed) : all_(node.kind == FilterKind::kAnd) {
    for (const FilterNode& operand : node.operands) {
      operands_.push_back({.filter = StartFilter(operand, reversed)});
    }
  }

  void Reset() override {
    for (Operand& operand : operands_) {
      operand.filter->Reset();
      operand.verdict = {};
    }
  }

  bool RejectsKey(std::string_view key) override {
    std::size_t rejections = 0;
    for (const Operand& operand : operands_) {
      if (operand.filter->Finished() || operand.filter->RejectsKey(key)) ++rejections;
    }
    return all_ ? rejections > 0 : rejections == operands_.size();
  }

  Verdict Judge(const Cell& cell) override { return all_ ? JudgeAll(cell) : JudgeAny(cell); }

  void Transform(Cell& cell) override {
    for (const Operand& operand : operands_) {
      if (all_ || operand.verdict.passes) operand.filter->Transform(cell);
    }
  }

  void Trim(std::vector<Cell>& cells) override {
    for (const Operand& operand : operands_) operand.filter->Trim(cells);
  }

  bool RejectsRow() override {
    return Rejects([](const Operand& operand) { return operand.filter->RejectsRow(); });
  }

  bool Finished() const override {
    return Rejects([](const Operand& operand) { return operand.filter->Finished(); });
  }

 private:
  struct Operand {
    std::unique_ptr<RunningFilter> filter;
    /// In an OR: its last verdict, and the cell that got it.
    Verdict verdict{};
    Cell judged{};
  };

  bool Rejects(bool (*rejects)(const Operand&)) const {
    return all_ ? std::ranges::any_of(operands_, rejects) : std::ranges::all_of(operands_, rejects);
  }

  /// AND takes its operands' longest skip. Once one rejects the cell, the rest don't see it.
  Verdict JudgeAll(const Cell& cell) {
    Verdict verdict;
    for (const Operand& operand : operands_) {
      if (operand.filter->Finished()) return {.passes = false, .next = Next::kFamily};
      const Next before = verdict.next;
      verdict = operand.filter->Judge(cell);
      verdict.next = std::max(verdict.next, before);
      if (!verdict.passes) break;
    }
    return verdict;
  }

  /// OR takes its operands' shortest skip. An operand does not see cells that it asked to skip.
  Verdict JudgeAny(const Cell& cell) {
    std::optional<Verdict> merged;
    for (Operand& operand : operands_) {
      operand.verdict.passes = false;
      if (operand.filter->Finished()) continue;
      if (!operand.verdict.Skips(operand.judged, cell)) {
        operand.verdict = operand.filter->Judge(cell);
        operand.judged = cell;
      }
      merged = merged ? Shorter(*merged, operand.verdict) : operand.verdict;
    }
    return merged.value_or(Verdict{.passes = false});
  }

  static Verdict Shorter(const Verdict& a, const Verdict& b) {
    const bool one_seeks = (a.next == Next::kQualifier) != (b.next == Next::kQualifier);
    return {.passes = a.passes || b.passes,
            .next = one_seeks ? Next::kCell : std::min(a.next, b.next),
            .qualifier = std::min(a.qualifier, b.qualifier)};
  }

  bool all_;
  std::vector<Operand> operands_;
};

/// What SKIP and WHILE share. Neither tells its operand that a scan is reversed, and both count any
/// verdict but "pass, and on to the next cell" as a rejection.
class Wrapper : public RunningFilter {
 public:
  explicit Wrapper(const FilterNode& node) : operand_(StartFilter(node.operands.front(), false)) {}

  void Reset() override { operand_->Reset(); }
  void Transform(Cell& cell) override { operand_->Transform(cell); }

  Verdict Judge(const Cell& cell) override {
    const Verdict verdict = operand_->Judge(cell);
    Note(!verdict.passes || verdict.next != Next::kCell);
    return verdict;
  }

 protected:
  bool Note(bool rejection) {
    rejected = rejected || rejection;
    return rejection;
  }
  RunningFilter& operand() const { return *operand_; }

  bool rejected = false;

 private:
  std::unique_ptr<RunningFilter> operand_;
};

/// SKIP never calls its operand's RejectsKey.
class SkipFilter : public Wrapper {
 public:
  using Wrapper::Wrapper;

  void Reset() override {
    Wrapper::Reset();
    rejected = false;
  }
  bool RejectsRow() override { return rejected; }
};

class WhileFilter : public Wrapper {
 public:
  using Wrapper::Wrapper;

  bool RejectsKey(std::string_view key) override {
    return Finished() || Note(operand().RejectsKey(key));
  }
  bool RejectsRow() override { return Note(operand().RejectsRow()); }
  bool Finished() const override { return rejected || operand().Finished(); }
};

}  // namespace

bool Verdict::Skips(const Cell& judged, const Cell& later) const {
  if (next == Next::kCell || later.family != judged.family) return false;
  if (next == Next::kColumn) return later.qualifier == judged.qualifier;
  return next == Next::kFamily || later.qualifier < qualifier;
}

std::unique_ptr<RunningFilter> StartFilter(const FilterNode& node, bool reversed) {
  if (node.operands.empty()) return StartSimpleFilter(node, reversed);
  if (node.kind == FilterKind::kSkip) return std::make_unique<SkipFilter>(node);
  if (node.kind == FilterKind::kWhile) return std::make_unique<WhileFilter>(node);
  return std::make_unique<FilterList>(node, reversed);
}

}  // namespace hbase_client::internal
