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
  /// Make the source read-only first, which is what makes the copy exact. It stays so, whether or
  /// not the copy succeeds, until UnsealTable.
  bool seal = false;
  /// The target is an earlier copy of this source, which has changed since: delete from it whatever
  /// the source lacks. Without this, such a target is refused. So it is, in any case, if anything
  /// but a copy has written to it, or if a sealed copy has made it exact already.
  bool catch_up = false;
  /// Your word that no cell of the source has a visibility label. Thrift can't carry them, so
  /// without it a cluster that has labels is refused.
  bool no_labels = false;
  /// The most rows to write in a second; 0 for no limit.
  std::uint64_t rate = 0;
  /// How many batches are written, and how many regions of a plain source are read, at once.
  std::size_t parallelism = 4;
  /// Told of each stage as it begins, and then often of how many rows it has read. It is called
  /// from any thread, but from one at a time. What it throws stops the copy.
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
  /// A row in which the tables still differed when the target was read back. If the source was
  /// quiet, an old delete in the target hides what was written.
  std::optional<std::string> difference{};

  /// Nothing was seen to go wrong. Unless `sealed`, only VerifyTables on a quiet source proves it.
  bool ok() const { return !late_write && !difference; }
};

/// Copies every version of every cell, with its timestamp, between tables with any codecs and on
/// any clusters. Its memory does not grow with the tables.
///
/// Its state is in the target: after a failure or a kill, call it again, from any machine, and it
/// stops the earlier run and writes what the target lacks. Until a run has finished, the target
/// takes no other writes.
///
/// Before it changes anything it refuses (kUnsupported) a target that holds other cells, families
/// that would keep less than the source's, KEEP_DELETED_CELLS, and a gateway that can't carry
/// versions. Cell TTLs and cell ACLs are not copied, since Thrift can't read them.
CopyResult CopyTable(const Table& source, const Table& target, const CopyOptions& options = {});

/// Sets or clears HBase's READONLY attribute. Once SealTable has returned, no client's write to the
/// table succeeds. Doing either twice is no error. UnsealTable also ends an unfinished copy into
/// the table.
void SealTable(const Table& table);
void UnsealTable(const Table& table);

}  // namespace hbase_client::inline tools
