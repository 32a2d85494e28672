#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "scan/cursor.h"
#include "scan/range_reader.h"

namespace hbase_client::internal {

/// Reads the ranges of one scan in parallel, each up to one page ahead of the scan's reader. A page
/// that the reader needs before any thread has begun on it is fetched on the reader's own thread,
/// so a scan of one page makes no thread switch, and a busy pool can't starve a scan.
class PageFetcher {
 public:
  /// `after_page` is as in ScanRequest.
  PageFetcher(ScanContext context, const std::vector<keycodec::StoredRange>& ranges,
              std::function<void()> after_page);
  /// Cancels the fetches that have not begun, and does not wait for the others.
  ~PageFetcher();
  PageFetcher(const PageFetcher&) = delete;
  PageFetcher& operator=(const PageFetcher&) = delete;

  std::size_t ranges() const;
  /// Starts fetching a range's first page in the background.
  void Start(std::size_t index);
  /// The range's next rows; none only at its end. Throws if any range has failed.
  Rows Take(std::size_t index);

 private:
  class Shared;

  std::shared_ptr<Shared> shared_;
  std::function<void()> after_page_;
};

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
