#include "writer/repeats.h"

#include <algorithm>
#include <climits>
#include <map>

#include "backend/requests.h"
#include "backend/timestamps.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

/// Null unless `write` is an ordinary put with one timestamp, or none.
wire::Put* AsSimplePut(AnyWrite& write) {
  auto* put = std::get_if<wire::Put>(&write);
  return put != nullptr && IsBatchable(*put) && HasOneTimestamp(*put) ? put : nullptr;
}

std::optional<Timestamp> TimestampOf(const wire::Put& put) {
  return internal::TimestampOf(put, put.cells.front());
}

/// Takes a key's writes from the last to the first, since only the later ones show which versions
/// will be kept.
class Planner {
 public:
  explicit Planner(const std::vector<wire::FamilyDescriptor>& families) : families_(families) {}

  void Prepend(AnyWrite write) {
    wire::Put* put = AsSimplePut(write);
    const bool alike =
        put != nullptr && next_ != nullptr && DurabilityOf(*put) == DurabilityOf(*next_);
    const bool same_time = alike && TimestampOf(*put) == TimestampOf(*next_);
    if (same_time && steps_.back().writes.size() == 1 && Merge(*put)) return;
    if (!same_time) columns_.clear();
    const bool shares = alike && TimestampOf(*put) && TimestampOf(*put) < TimestampOf(*next_);
    if (!shares || steps_.back().merged != 0) steps_.emplace_back();
    next_ = AsSimplePut(steps_.back().writes.emplace_back(std::move(write)));
    if (next_ != nullptr) CountVersions(next_->cells);
  }

  std::vector<WriteStep> Finish() {
    std::ranges::reverse(steps_);
    for (WriteStep& step : steps_) std::ranges::reverse(step.writes);
    return std::move(steps_);
  }

 private:
  struct Column {
    /// How many of the steps so far write it, and the number of the last that was planned.
    int versions = 0;
    std::size_t step = 0;
  };

  Column& ColumnOf(const wire::Cell& cell) { return columns_[{cell.family, cell.qualifier}]; }
  bool IsInNext(const wire::Cell& cell) { return ColumnOf(cell).step == steps_.size(); }

  void CountVersions(std::span<const wire::Cell> cells) {
    for (const wire::Cell& cell : cells) {
      if (!IsInNext(cell)) ColumnOf(cell) = {ColumnOf(cell).versions + 1, steps_.size()};
    }
  }

  bool Merge(wire::Put& put) {
    const std::optional<Timestamp> timestamp = TimestampOf(put);
    const auto is_kept = [&](const wire::Cell& cell) {
      const auto* family = FindFamily(families_, cell.family);
      return IsInNext(cell) && ColumnOf(cell).versions < (family ? VersionsKept(*family) : INT_MAX);
    };
    if (!timestamp && std::ranges::any_of(put.cells, is_kept)) return false;
    const std::size_t before = next_->cells.size();
    for (wire::Cell& cell : put.cells) {
      if (IsInNext(cell)) continue;
      if (timestamp || next_->__isset.timestamp) cell.__set_timestamp(timestamp.value_or(kLatest));
      next_->cells.push_back(std::move(cell));
    }
    CountVersions(std::span(next_->cells).subspan(before));
    ++steps_.back().merged;
    return true;
  }

  const std::vector<wire::FamilyDescriptor>& families_;
  /// In reverse order, until Finish.
  std::vector<WriteStep> steps_;
  /// The write most recently prepended, if it is a simple put.
  wire::Put* next_ = nullptr;
  std::map<std::pair<std::string, std::string>, Column> columns_;
};

}  // namespace

std::vector<WriteStep> PlanRepeats(std::vector<AnyWrite> writes,
                                   const std::vector<wire::FamilyDescriptor>& families) {
  Planner planner(families);
  for (; !writes.empty(); writes.pop_back()) planner.Prepend(std::move(writes.back()));
  return planner.Finish();
}

}  // namespace hbase_client::internal
