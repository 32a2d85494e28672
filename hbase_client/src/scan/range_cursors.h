#pragma once

#include <memory>

#include "scan/cursor.h"
#include "scan/page_fetcher.h"

namespace hbase_client::internal {

struct ChainOptions {
  /// Take a page from each open range in turn, rather than finish each range before the next.
  bool interleave = false;
  /// How many ranges are open at first. Each range that ends lets one more be open.
  std::size_t first_width = 1;
  std::size_t max_width = 1;
};

/// The rows of the fetcher's ranges without a merge, with a few ranges open at a time.
std::unique_ptr<Cursor> ChainRanges(std::unique_ptr<PageFetcher> fetcher,
                                    const ChainOptions& options);

/// The rows of the fetcher's ranges, one or more, merged by key. Rows with equal keys come
/// together.
std::unique_ptr<Cursor> MergeRanges(std::unique_ptr<PageFetcher> fetcher, bool reversed);

}  // namespace hbase_client::internal
