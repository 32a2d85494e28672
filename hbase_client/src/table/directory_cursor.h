#pragma once

#include <memory>

#include "routing/route.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

/// A scan of a directory table. It checks its route after each page and at its end; if a zone that
/// it has yet to finish has moved, it drops that page and goes on by the new map, after the rows
/// that it has returned.
std::unique_ptr<Cursor> OpenDirectoryScan(CurrentRoute current, ScanRequest request);

}  // namespace hbase_client::internal
