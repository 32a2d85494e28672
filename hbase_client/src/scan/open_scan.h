#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

/// Plans and opens a scan of `table` from its codec and filter, or throws with the reason.
///
/// Under `salt` it returns all the stored rows of a key consecutively, with their cells. The caller
/// must merge them into one row, and must enforce the limit itself.
std::unique_ptr<Cursor> OpenScan(std::shared_ptr<StoredTable> table, const keycodec::Codec& codec,
                                 ScanRequest request);

/// Reads these ranges of stored keys, one after the other unless the request is unordered. The
/// request's own range and limit play no part.
std::unique_ptr<Cursor> OpenStoredScan(std::shared_ptr<StoredTable> table,
                                       const std::vector<keycodec::RowRange>& ranges,
                                       ScanRequest request);

/// The most rows that the scan may return, by its own limit and by its filter's.
std::optional<std::size_t> LimitOf(const keycodec::Codec& codec, const ScanRequest& request);
/// The keys that the scan may return, by its own range and by its filter's.
keycodec::RowRange RangeOf(const keycodec::Codec& codec, const ScanRequest& request);
/// The part of the scan's filter that HBase runs, in logical keys; "" if there is none.
std::string ServerFilterOf(const keycodec::Codec& codec, const ScanRequest& request);

}  // namespace hbase_client::internal
