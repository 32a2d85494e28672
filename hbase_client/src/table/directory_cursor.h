#pragma once

#include <memory>

#include "routing/route.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

/// A scan of a directory table. It checks its route after each page and at its end. If a zone that
/// it has not finished has moved, it discards that page and continues under the new map, after the
/// rows already returned.
std::unique_ptr<Cursor> OpenDirectoryScan(CurrentRoute current, ScanRequest request);

}  // namespace hbase_client::internal
