#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "batching/stored_table.h"
#include "routing/route.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

// A client without the codec stores its keys unencoded. Such a row lies either inside a bucket,
// where a scan fails on reaching it, or in a gap between buckets, which scans don't read.

/// Whether a stored key is one that neither the route's codec nor a zone's move would write.
bool IsMisplaced(const Route& route, std::string_view stored);
bool IsMisplaced(const StoredMap& map, std::string_view stored);

/// The stored keys that no zone of a directory has. The rows that hold the map are among them.
std::vector<keycodec::RowRange> GapsOf(const StoredMap& map);

/// Throws kMisplacedRow for the first row in the gaps that has a cell in `selection`'s columns.
void CheckGaps(const std::shared_ptr<StoredTable>& table, const Route& route,
               const wire::Scan& selection, Clock::duration timeout);

/// Wraps the `rows` of `request`. If the scan ends at the end of the table, not at a bound or a
/// limit, the gaps are checked after the last row. This also covers a table read page by page.
std::unique_ptr<Cursor> WithGapCheck(std::unique_ptr<Cursor> rows,
                                     std::shared_ptr<StoredTable> table,
                                     const keycodec::Codec& codec, CurrentRoute current,
                                     ScanRequest request);

}  // namespace hbase_client::internal
