#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include <hbase_client/row.h>
#include "filter/syntax.h"

namespace hbase_client::internal {

/// A filter's answer for one cell: whether it passes, and which cell the filter wants next. Skips
/// must be honoured, since a stateful filter's later answers depend on which cells it has seen.
struct Verdict {
  /// Ordered from the shortest skip to the longest. In an AND, a seek (kQualifier) always wins.
  enum class Next { kCell, kColumn, kFamily, kQualifier };

  bool passes = true;
  Next next = Next::kCell;
  /// For kQualifier: the qualifier to seek to.
  std::string_view qualifier{};

  /// Whether this verdict on `judged` moves past `later`, a cell of the same row.
  bool Skips(const Cell& judged, const Cell& later) const;
};

/// A filter at work on one region. For each row, in this order: Reset, RejectsKey, then Judge for
/// each cell and Transform for each that passes, then Trim, and RejectsRow if any cell is left.
class RunningFilter {
 public:
  virtual ~RunningFilter() = default;

  virtual void Reset() {}
  virtual bool RejectsKey(std::string_view /*key*/) { return Finished(); }
  virtual Verdict Judge(const Cell& /*cell*/) { return {}; }
  /// The cell's new views last until Reset.
  virtual void Transform(Cell& /*cell*/) {}
  virtual void Trim(std::vector<Cell>& /*cells*/) {}
  virtual bool RejectsRow() { return false; }
  /// Whether nothing more of the region can pass.
  virtual bool Finished() const { return false; }
};

/// `node` must outlive the filter. Throws kUnsupported for a filter that is not HBase's own, and as
/// Comparison::Compile does.
std::unique_ptr<RunningFilter> StartFilter(const FilterNode& node, bool reversed);

/// StartFilter for a single filter, as opposed to AND, OR, SKIP or WHILE.
std::unique_ptr<RunningFilter> StartSimpleFilter(const FilterNode& call, bool reversed);

}  // namespace hbase_client::internal
