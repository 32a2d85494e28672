#include <algorithm>
#include <deque>

#include "scan/page_fetcher.h"

namespace hbase_client::internal {
namespace {

class ChainCursor final : public Cursor {
 public:
  ChainCursor(std::unique_ptr<PageFetcher> fetcher, const ChainOptions& options)
      : fetcher_(std::move(fetcher)), options_(options), width_(options.first_width) {}

  const Row* Next() override {
    if (position_ == page_.size()) NextPage();
    return page_.empty() ? nullptr : &page_[position_++];
  }

 private:
  void NextPage() {
    page_.clear();
    position_ = 0;
    while (page_.empty() && OpenRanges()) {
      const std::size_t range = open_.front();
      page_ = fetcher_->Take(range);
      if (page_.empty()) {
        open_.pop_front();
        width_ = std::min(width_ + 1, options_.max_width);
      } else if (options_.interleave) {
        open_.pop_front();
        open_.push_back(range);
      }
    }
  }

  /// Opens ranges until `width_` are open, and returns whether any is open.
  bool OpenRanges() {
    for (; open_.size() < width_ && next_range_ < fetcher_->ranges(); ++next_range_) {
      if (!open_.empty()) fetcher_->Start(next_range_);
      open_.push_back(next_range_);
    }
    return !open_.empty();
  }

  const std::unique_ptr<PageFetcher> fetcher_;
  const ChainOptions options_;
  std::size_t width_;
  std::deque<std::size_t> open_;
  std::size_t next_range_ = 0;
  Rows page_;
  std::size_t position_ = 0;
};

}  // namespace

std::unique_ptr<Cursor> ChainRanges(std::unique_ptr<PageFetcher> fetcher,
                                    const ChainOptions& options) {
  return std::make_unique<ChainCursor>(std::move(fetcher), options);
}

}  // namespace hbase_client::internal
