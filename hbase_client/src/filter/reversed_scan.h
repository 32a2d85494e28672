#pragma once

#include "filter/syntax.h"

namespace hbase_client::internal {

/// Rewrites an AND so that it passes the same cells in a reversed scan as in a forward one. Without
/// this, HBase fails a reversed scan under some filters, and loses cells under others.
void AdaptToReversedScan(FilterNode& conjunction);

}  // namespace hbase_client::internal
