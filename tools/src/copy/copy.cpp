#include <hbase_client/copy.h>

#include <mutex>

#include <keycodec/escape.h>
#include "api/access.h"
#include "backend/regions.h"
#include "base/errors.h"
#include "base/executor.h"
#include "copy/copy_history.h"
#include "copy/copy_rules.h"
#include "copy/whole_rows.h"
#include "copy/write_traces.h"
#include "schema/descriptors.h"
#include "transfer/row_changes.h"
#include "transfer/row_writer.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::RowRange;

constexpr const char* kHowToStartAgain =
    "To start again, copy into an empty table; `hbsalt truncate` empties one that nobody needs";

/// The ranges to scan in parallel. An encoded table's scan already reads its buckets in parallel.
std::vector<RowRange> Slices(const Table& table) {
  if (!table.codec().plain()) return {RowRange::All()};
  std::vector<RowRange> slices;
  for (const Region& region :
       RegionsOf(ClusterOf(table).backend(), table.name(), DeadlineOf(table)))
    slices.push_back(RowRange::FromScanBounds(region.start, region.stop, /*reversed=*/false));
  if (slices.empty()) slices.push_back(RowRange::All());
  return slices;
}

bool IsForMissingFamily(const Error& error) {
  const auto says_so = [](const ErrorDetails& details) {
    return details.cause.value_or(details.code) == ErrorCode::kFamilyNotFound;
  };
  const auto* batch = dynamic_cast<const BatchError*>(&error);
  return batch ? std::ranges::any_of(batch->failures(), says_so, &BatchFailure::cause)
               : says_so(error.details());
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
      : source_(source), target_(target), options_(options), history_(source_, target_) {}

  CopyResult Run() {
    CheckCanHold(source_, target_);
    if (!options_.no_labels) CheckNoLabels(source_.table());
    source_.CheckGaps();
    const bool pristine = WasNeverWritten(target_);
    const bool empty = target_.InAnyOrder().Next() == nullptr;
    if (!empty) CheckNotSwapped();
    if (!empty || history_.finished()) CheckTarget();
    // Repeating a finished cut-over must not add a fence, which would block applications' writes.
    if (history_.exact() && IsSealedNow(source_.table()) && ConfirmsLastRun()) return result_;

    const std::string fence = history_.Begin(newest_, /*required=*/options_.catch_up);
    if (options_.seal) SealTable(source_.table());
    const bool sealed_at_first = IsSealedNow(source_.table());
    const WriteWatch watch(source_, target_);
    CellDigest held(target_.families(), target_.ClusterTime());
    try {
      RowWriter::Options writing;
      writing.rate = options_.rate;
      writing.fence = fence;
      writing.batches.parallelism = options_.parallelism;
      RowWriter writer(Access::LiveTableOf(target_.table()), Access::TimeoutOf(target_.table()),
                       std::move(writing));
      empty ? WriteAll(writer, held) : WriteDifferences(writer, held);
      writer.Close();
    } catch (const Error& error) {
      // HBase's error would name the fence family, which the caller does not know about.
      if (IsForMissingFamily(error)) history_.CheckNotStopped();
      throw;
    }

    result_.sealed = sealed_at_first && IsSealedNow(source_.table());
    if (!result_.sealed) result_.late_write = watch.FindWrite();
    const bool changed_target = result_.rows_written + result_.rows_deleted > 0;
    // A sealed copy is compared too, since a bulk load can change a read-only table.
    if (result_.sealed || (!pristine && changed_target && !result_.late_write)) Compare();
    history_.Finish(held, /*exact=*/result_.sealed && result_.ok());
    return result_;
  }

 private:
  /// Refuses to copy a copy back to its original, which would restore cells deleted since.
  void CheckNotSwapped() const {
    if (history_.is_copy() || !CopyHistory(target_, source_).is_copy()) return;
    Fail(ErrorCode::kUnsupported,
         source_.table().name() + " is itself a copy of " + target_.table().name() +
             ", so the two may be swapped: the source comes first. Nothing was changed. To go "
             "back to the first table's codec, copy into an empty table");
  }

  /// Throws unless the source has every cell of the target, or a copy from the source wrote them
  /// all and the caller asked to catch up.
  void CheckTarget() {
    StageProgress progress(CopyStage::kChecking, options_);
    CellDigest digest = history_.NewDigest();
    std::optional<std::string> other;
    if (deletes_) {
      for (const Row& row : target_.WithFences(history_.fences())) {
        progress.Count();
        if (!history_.finished()) CheckAgainstFences(row);
        digest.Add(row.key(), row.cells());
      }
    } else {
      PairRows(target_, source_, Keys::kOfLeft, [&](const Row* held, const Row* original) {
        progress.Count();
        digest.Add(held->key(), held->cells());
        const std::vector<Cell> others = CellsNotIn(held->cells(), CellsOf(original));
        if (other || others.empty()) return;
        other = keycodec::Quote(held->key()) + " with " + Describe(others.front());
        // After a finished run, read on: the digest tells whether catching up would help.
        if (!history_.finished()) RefuseOtherCells(*other);
      });
    }
    if (history_.finished() && !history_.Matches(digest)) RefuseAsWrittenTo();
    if (other) RefuseOtherCells(*other);
    newest_ = digest.newest();
  }

  void CheckAgainstFences(const Row& row) const {
    Timestamp newest = history_.newest();
    for (const Cell& cell : row.cells()) {
      if (IsFence(cell.family)) newest = std::max(newest, cell.timestamp);
    }
    if (std::ranges::max(row.cells(), {}, &Cell::timestamp).timestamp > newest)
      RefuseAsWrittenTo(row.key());
  }

  [[noreturn]] void RefuseOtherCells(const std::string& example) const {
    std::string cause =
        "It is an earlier copy, and the source has changed since: --catch-up deletes what the "
        "source lacks";
    if (!history_.is_copy()) {
      cause = "It records no copy from this source, so those rows may be someone else's. ";
      cause += kHowToStartAgain;
    } else if (history_.exact()) {
      cause =
          "It is an exact copy that the applications may use by now, so nothing is deleted from "
          "it. ";
      cause += kHowToStartAgain;
    } else if (history_.source_changed()) {
      cause =
          "The source has been disabled, truncated, altered or replaced since it was copied, so "
          "the target may be all that is left of those rows. ";
      cause += kHowToStartAgain;
    }
    Fail(ErrorCode::kUnsupported, target_.table().name() +
                                      " holds other rows than the source's, such as " + example +
                                      ". Nothing was changed. " + cause);
  }

  [[noreturn]] void RefuseAsWrittenTo(std::string_view key = {}) const {
    const std::string& name = target_.table().name();
    Fail(ErrorCode::kUnsupported,
         "something other than a copy has written to " + name +
             (key.empty() ? "" : ", as to the row " + keycodec::Quote(key)) +
             ", and copying again would undo that. If the applications use " + name +
             " now, the cut-over is done. " + kHowToStartAgain);
  }

  /// Throws if `held` has a cell that was written to the target after CheckTarget ran.
  void RefuseNewerCells(const Row* original, const Row* held) {
    const auto is_newer = [this](const Cell& cell) { return cell.timestamp > newest_; };
    if (std::ranges::none_of(CellsNotIn(CellsOf(held), CellsOf(original)), is_newer)) return;
    history_.DropFence();
    RefuseAsWrittenTo(held->key());
  }

  /// Whether the tables are the same already.
  bool ConfirmsLastRun() {
    const std::uint64_t rows =
        Compare([this](const Row* original, const Row* held) { RefuseNewerCells(original, held); });
    if (std::exchange(result_.difference, std::nullopt)) return false;
    result_.rows_present = rows;
    result_.sealed = IsSealedNow(source_.table());
    return true;
  }

  void WriteAll(RowWriter& writer, CellDigest& digest) {
    StageProgress progress(CopyStage::kCopying, options_);
    const std::vector<RowRange> slices = Slices(source_.table());
    InParallel(slices.size(), options_.parallelism, [&](std::size_t i, const auto& stop) {
      for (const Row& row : source_.InAnyOrder(slices[i])) {
        if (stop.stop_requested()) return;
        writer.Write(row.key(), row.cells());
        digest.Add(row.key(), row.cells());
        progress.Count();
      }
    });
    result_.rows_written = progress.rows();
  }

  void WriteDifferences(RowWriter& writer, CellDigest& digest) {
    StageProgress progress(CopyStage::kCopying, options_);
    PairRows(source_, target_, Keys::kOfBoth, [&](const Row* original, const Row* held) {
      progress.Count();
      const std::string_view key = (original != nullptr ? original : held)->key();
      if (original != nullptr && held != nullptr && *original == *held) {
        digest.Add(key, held->cells());
        ++result_.rows_present;
        return;
      }
      RefuseNewerCells(original, held);

      std::vector<wire::Delete> deletes;
      if (held != nullptr && deletes_) deletes = DeletesOfStaleCells(CellsOf(original), *held);
      digest.Add(key, deletes_
                          ? CellsOf(original)
                          : Overlaid(CellsOf(original), CellsOf(held), target_.route().layout()));
      if (original == nullptr && deletes.empty()) return;
      writer.Write(key, CellsNotIn(CellsOf(original), CellsOf(held)), std::move(deletes));
      ++(original != nullptr ? result_.rows_written : result_.rows_deleted);
    });
  }

  /// Reads both tables and compares them, since HBase confirms a put even if an old delete marker
  /// hides it. Returns the number of keys in the two tables.
  std::uint64_t Compare(const PairVisitor& on_difference = {}) {
    StageProgress progress(CopyStage::kComparing, options_);
    PairRows(source_, target_, Keys::kOfBoth, [&](const Row* original, const Row* held) {
      progress.Count();
      if (std::ranges::equal(CellsOf(original), CellsOf(held))) return;
      if (on_difference) on_difference(original, held);
      if (!result_.difference) result_.difference = (original != nullptr ? original : held)->key();
    });
    return progress.rows();
  }

  const WholeRows source_;
  const WholeRows target_;
  const CopyOptions& options_;
  CopyHistory history_;
  /// Whether a cell that only the target has is treated as deleted from the source.
  const bool deletes_ =
      options_.catch_up && history_.is_copy() && !history_.exact() && !history_.source_changed();
  /// The largest timestamp among the cells that CheckTarget has accounted for.
  Timestamp newest_ = -1;
  CopyResult result_;
};

}  // namespace
}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

CopyResult CopyTable(const Table& source, const Table& target, const CopyOptions& options) {
  return internal::InContext("copy", source.name(), "", [&] {
    if (options.parallelism == 0) {
      internal::Fail(ErrorCode::kInvalidArgument, "a copy's parallelism must be at least 1");
    }
    return internal::tools::Copy(source, target, options).Run();
  });
}

}  // namespace hbase_client::inline tools
