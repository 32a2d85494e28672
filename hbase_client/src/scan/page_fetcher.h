#pragma once

#include <functional>
#include <memory>
#include <vector>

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
  /// Begins on a range's first page in the background.
  void Start(std::size_t index);
  /// The range's next rows; none only at its end. Throws if any range has failed.
  Rows Take(std::size_t index);

 private:
  class Shared;

  std::shared_ptr<Shared> shared_;
  std::function<void()> after_page_;
};

}  // namespace hbase_client::internal
