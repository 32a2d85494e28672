#pragma once

#include <memory>
#include <span>
#include <vector>

#include "stored/stored_table.h"
#include "table/key_clock.h"
#include "table/layout.h"

namespace hbase_client::internal {

/// Reads rows of a salted table, each in a state that it really had. Cheap to copy; safe to share
/// between threads.
///
/// A key's buckets are read at different moments, so one reading may hold a write and lack an
/// earlier one. That takes a write that began after the reading did, which its timestamp or its
/// trace shows. Only such a row is read again.
class SaltReader {
 public:
  SaltReader(std::shared_ptr<StoredTable> stored, std::shared_ptr<const Layout> layout,
             std::shared_ptr<KeyClock> clock)
      : stored_(std::move(stored)), layout_(std::move(layout)), clock_(std::move(clock)) {}

  const std::shared_ptr<StoredTable>& stored() const { return stored_; }
  const Layout& layout() const { return *layout_; }

  /// One row for each get. With `keys_only` their values are empty.
  Rows Get(std::vector<wire::Get> gets, bool keys_only, Deadline deadline) const;

  /// No write that begins after `moment` has an earlier timestamp than this.
  Timestamp NoWriteBefore(Moment moment, Deadline deadline) const;
  /// Whether these copies of one key show a write that may have begun at `since` or later, or a
  /// cell that outlives a finished delete.
  bool MustReadAgain(std::span<const Row> copies, Timestamp since) const;

  /// Checks a get or a scan, has it read the traces too, and returns how many versions it asks for.
  template <typename Read>
  int Prepare(Read& read) const;

 private:
  /// A key's stored rows, from the buckets that have one.
  using Copies = Rows;

  std::vector<Copies> ReadCopies(const std::vector<wire::Get>& gets, bool keys_only,
                                 Deadline deadline) const;
  Rows Settle(const std::vector<wire::Get>& gets, std::vector<Copies> readings, bool keys_only,
              Deadline deadline) const;

  std::shared_ptr<StoredTable> stored_;
  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<KeyClock> clock_;
};

}  // namespace hbase_client::internal
