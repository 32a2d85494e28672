#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include <hbase_client/table.h>

namespace hbase_client::inline tools {

enum class CopyStage {
  kChecking,   ///< Making sure that the rows which the target holds already were copied to it.
  kCopying,    ///< The source has been sealed by now, if that was asked for.
  kComparing,  ///< Reading back a sealed copy, or a target that had been written to before.
};

struct CopyOptions {
  /// Make the source read-only first, so that the copy is exact. The source stays read-only until
  /// UnsealTable, even if the copy fails.
  bool seal = false;
  /// Update an earlier copy of this source, deleting whatever the source no longer has. Without
  /// this, a target that has such cells is refused. Even with it, the target is refused if anything
  /// but a copy has written to it, or if a sealed copy has already made it exact.
  bool catch_up = false;
  /// Promise that no cell of the source has a visibility label. Thrift can't read labels, so
  /// without this promise a cluster that uses them is refused.
  bool no_labels = false;
  /// The most rows to write in a second; 0 for no limit.
  std::uint64_t rate = 0;
  /// How many batches are written, and how many regions of a plain source are read, at once.
  std::size_t parallelism = 4;
  /// Called when each stage begins, and then often with the number of rows read. Calls may come
  /// from any thread, but never overlap. An exception from the callback stops the copy.
  std::function<void(CopyStage, std::uint64_t rows)> on_progress{};
};

struct CopyResult {
  /// The source's rows that were written, and those that the target held already.
  std::uint64_t rows_written = 0;
  std::uint64_t rows_present = 0;
  /// Rows that `catch_up` deleted from the target.
  std::uint64_t rows_deleted = 0;
  /// The source was read-only from the first row to the last.
  bool sealed = false;
  /// A row of an unsealed source that was written while the copy ran, if one was seen.
  std::optional<std::string> late_write{};
  /// A row that still differed when the target was read back. If nothing wrote to the source, the
  /// cause is an old delete marker in the target that hides the copied cells.
  std::optional<std::string> difference{};

  /// No problem was detected. Unless `sealed`, confirm with VerifyTables while the source is idle.
  bool ok() const { return !late_write && !difference; }
};

/// Copies every version of every cell, with its timestamp, between tables with any codecs and on
/// any clusters. Memory use does not grow with the tables.
///
/// Progress is recorded in the target. After a failure or a kill, call CopyTable again from any
/// machine: it stops the earlier run and writes what the target lacks. Until a run has finished,
/// hbsalt's other clients refuse to write to the target.
///
/// Throws kUnsupported, before changing anything, for a target that holds other cells, families
/// that would keep less than the source's, KEEP_DELETED_CELLS, or a gateway that can't carry
/// versions. Cell TTLs and cell ACLs are not copied, since Thrift can't read them.
CopyResult CopyTable(const Table& source, const Table& target, const CopyOptions& options = {});

/// Sets or clears HBase's READONLY attribute. Once SealTable has returned, no client's write to the
/// table succeeds. Doing either twice is no error. UnsealTable also ends an unfinished copy into
/// the table.
void SealTable(const Table& table);
void UnsealTable(const Table& table);

}  // namespace hbase_client::inline tools
