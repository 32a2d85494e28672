#pragma once

#include <cstddef>

#include <keycodec/row_range.h>
#include "backend/backend.h"
#include "batching/stored_table.h"

namespace hbase_client::internal {

/// Cuts one range of stored keys into stateless pages. It does no I/O: its whole state is the part
/// of the range that is still unread, so a page can be asked for again, of any gateway.
class RangePager {
 public:
  RangePager(const keycodec::RowRange& range, bool reversed);

  bool done() const { return unread_.empty(); }

  /// Sets the bounds and size of `request` to read the next `rows` rows. Requires !done().
  void Prepare(PageRequest& request, std::size_t rows) const;
  /// Moves past `page`, the answer to `request`, and drops the rows that a reversed request had to
  /// ask for beyond the range. Throws kServer, and does not move, if `page` has a row that was not
  /// asked for or runs the wrong way.
  void Advance(const PageRequest& request, Page& page);

 private:
  keycodec::RowRange unread_;
  bool reversed_;
};

/// Reads the pager's next page of `table` in stored keys: about `rows` rows, and none only at the
/// end. It does not prefetch, so use OpenStoredScan to read many pages.
Rows ReadStoredRows(const StoredTable& table, RangePager& pager, wire::Scan scan, std::size_t rows,
                    Deadline deadline);

}  // namespace hbase_client::internal
