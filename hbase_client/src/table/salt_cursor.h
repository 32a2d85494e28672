#pragma once

#include <memory>

#include "scan/cursor.h"
#include "scan/scan_request.h"
#include "table/salt_reader.h"

namespace hbase_client::internal {

/// A scan of a salted table. It merges each key's copies, and reads again by gets the rows that
/// were written after its pages began to be fetched.
std::unique_ptr<Cursor> OpenSaltScan(SaltReader reader, ScanRequest request);

}  // namespace hbase_client::internal
