#include <hbase_client/copy.h>

#include <mutex>

#include <keycodec/escape.h>
#include "admin/regions.h"
#include "api/access.h"
#include "base/errors.h"
#include "tools/copy/copy_rules.h"
#include "tools/copy/row_changes.h"
#include "tools/copy/row_pairs.h"
#include "tools/copy/row_writer.h"
#include "tools/copy/seal.h"
#include "tools/copy/write_traces.h"
#include "tools/parallel.h"

namespace hbase_client {
namespace internal {
namespace {

using keycodec::RowRange;

/// The parts of a table to scan side by side. An encoded table's scan reads its buckets so already.
std::vector<RowRange> Slices(const Table& table) {
  if (!table.codec().plain()) return {RowRange::All()};
  const std::vector<Region> regions = RegionsOf(Access::LiveTableOf(table)->stored().gateway(),
                                                table.name(), After(Access::TimeoutOf(table)));
  // Cut at the starts alone, since a list that was read during a split may have holes.
  std::vector<RowRange> slices;
  std::string start;
  for (const Region& region : regions) {
    if (region.start > start) slices.push_back(RowRange::HalfOpen(start, region.start));
    start = region.start;
  }
  slices.push_back(RowRange::AtLeast(start));
  return slices;
}

/// Counts the rows of one stage, from any thread.
class StageProgress {
 public:
  StageProgress(CopyStage stage, const CopyOptions& options)
      : stage_(stage),
        options_(options),
        stride_(options.rate == 0 ? 256 : std::clamp<std::uint64_t>(options.rate / 8, 1, 256)) {
    Report();
  }

  std::uint64_t rows() const { return rows_; }
  void Count() {
    if (++rows_ % stride_ == 0) Report();
  }

 private:
  void Report() {
    const std::scoped_lock lock(mutex_);
    if (options_.on_progress) options_.on_progress(stage_, rows_);
  }

  const CopyStage stage_;
  const CopyOptions& options_;
  const std::uint64_t stride_;
  std::atomic<std::uint64_t> rows_ = 0;
  std::mutex mutex_;
};

/// The target itself records how far an earlier run came, so a copy needs no other state.
class Copy {
 public:
  Copy(const Table& source, const Table& target, const CopyOptions& options)
      : source_(source), target_(target), options_(options) {}

  CopyResult Run() {
    CheckCanHold(source_, target_);
    if (!options_.no_labels) CheckNoLabels(source_.table());
    const bool pristine = IsPristine(target_);
    const bool empty = target_.InAnyOrder().Next() == nullptr;
    if (!empty && !options_.catch_up) RefuseOtherCells();

    if (options_.seal) SealTable(source_.table());
    const bool sealed_at_first = IsSealed(source_.table());
    const WriteWatch watch(source_);
    RowWriter writer(target_, options_);
    empty ? WriteAll(writer) : WriteDifferences(writer);
    writer.Close();

    result_.sealed = sealed_at_first && IsSealed(source_.table());
    if (!result_.sealed) result_.late_write = watch.FindWrite();
    const bool changed_target = result_.rows_written + result_.rows_deleted > 0;
    if (!pristine && changed_target && !result_.late_write) ReadBack();
    return result_;
  }

 private:
  void RefuseOtherCells() const {
    StageProgress progress(CopyStage::kChecking, options_);
    PairRows(target_, source_, Keys::kOfLeft, [&](const Row* held, const Row* original) {
      progress.Count();
      const std::vector<Cell> others = CellsNotIn(held->cells(), CellsOf(original));
      if (others.empty()) return;
      Fail(ErrorCode::kUnsupported,
           target_.table().name() + " holds other rows than the source's, such as " +
               keycodec::Quote(held->key()) + " with " + Describe(others.front()) +
               ". Nothing was changed. Copy into an empty table; or, if this is an earlier copy "
               "and the source has changed since, --catch-up deletes what the source lacks");
    });
  }

  void WriteAll(RowWriter& writer) {
    StageProgress progress(CopyStage::kCopying, options_);
    const std::vector<RowRange> slices = Slices(source_.table());
    InParallel(slices.size(), options_.parallelism, [&](std::size_t i, const auto& stop) {
      RowWriter::Feed feed(writer);
      for (const Row& row : source_.InAnyOrder(slices[i])) {
        if (stop.stop_requested()) return;
        feed.Write(row.key(), row.cells());
        progress.Count();
      }
      feed.Finish();
    });
    result_.rows_written = progress.rows();
  }

  void WriteDifferences(RowWriter& writer) {
    StageProgress progress(CopyStage::kCopying, options_);
    RowWriter::Feed feed(writer);
    const Keys keys = options_.catch_up ? Keys::kOfBoth : Keys::kOfLeft;
    PairRows(source_, target_, keys, [&](const Row* original, const Row* held) {
      progress.Count();
      if (original != nullptr && held != nullptr && *original == *held) {
        ++result_.rows_present;
        return;
      }
      std::vector<wire::Delete> deletes;
      if (held != nullptr && options_.catch_up)
        deletes = DeletesOfStaleCells(CellsOf(original), *held);
      feed.Write((original != nullptr ? original : held)->key(),
                 CellsNotIn(CellsOf(original), CellsOf(held)), std::move(deletes));
      ++(original != nullptr ? result_.rows_written : result_.rows_deleted);
    });
    feed.Finish();
  }

  /// HBase confirms a put that an old delete marker hides, so only a read can tell.
  void ReadBack() {
    StageProgress progress(CopyStage::kComparing, options_);
    PairRows(source_, target_, Keys::kOfBoth, [&](const Row* original, const Row* held) {
      progress.Count();
      if (result_.difference || std::ranges::equal(CellsOf(original), CellsOf(held))) return;
      result_.difference = (original != nullptr ? original : held)->key();
    });
  }

  const WholeRows source_;
  const WholeRows target_;
  const CopyOptions& options_;
  CopyResult result_;
};

}  // namespace
}  // namespace internal

CopyResult CopyTable(const Table& source, const Table& target, const CopyOptions& options) {
  return internal::InContext("copy", source.name(), "", [&] {
    if (options.parallelism == 0) {
      internal::Fail(ErrorCode::kInvalidArgument, "a copy's parallelism must be at least 1");
    }
    return internal::Copy(source, target, options).Run();
  });
}

}  // namespace hbase_client
