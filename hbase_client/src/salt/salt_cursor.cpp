#include <algorithm>

#include "backend/requests.h"
#include "salt/merge_buckets.h"
#include "salt/salt_reader.h"
#include "salt/salt_traces.h"
#include "scan/open_scan.h"

namespace hbase_client::internal {
namespace {

/// The scan is reopened at its position this often, so that few rows count as written during the
/// scan, and no trace expires between the reads of two buckets.
constexpr auto kScanReopenPeriod = kTraceLifetime / 10;
/// The most rows to gather once one must be read again, so that the rereads share a batch.
constexpr std::size_t kMaxGathered = 256;

class SaltCursor final : public Cursor {
 public:
  SaltCursor(SaltReader reader, ScanRequest request)
      : reader_(std::move(reader)),
        request_(std::move(request)),
        versions_(reader_.Prepare(request_.scan)),
        limit_(LimitOf(reader_.layout().codec, request_).value_or(SIZE_MAX)) {
    BeginPass();
  }

  const Row* Next() override {
    while (request_.rows_given < limit_) {
      if (position_ == gathered_.size() && !Gather()) break;
      Row& row = gathered_[position_++];
      if (row.key().empty()) continue;
      if (request_.keys_only) row.RemoveCells();
      ++request_.rows_given;
      return &row;
    }
    return nullptr;
  }

 private:
  void BeginPass() {
    ScanRequest rest = request_;
    rest.range = rest.range.Beyond(last_key_, rest.scan.reversed);
    began_ = Clock::now();
    since_.reset();
    has_advanced_ = false;
    stored_rows_ = OpenScan(reader_.stored(), reader_.layout().codec, std::move(rest));
  }

  /// Replaces `gathered_` with the next keys' rows, which may be misses. False at the end.
  bool Gather() {
    ReadAhead();
    if (has_advanced_ && Clock::now() - began_ > kScanReopenPeriod) {
      BeginPass();
      ReadAhead();
    }
    if (gathered_.empty()) {
      limit_ = 0;
      return false;
    }
    has_advanced_ = true;
    last_key_ = parts_.front().key();
    if (!recent_.empty()) ReadAgain();
    return true;
  }

  /// Merges the next row's parts. If that row must be read again, gathers more rows too.
  void ReadAhead() {
    gathered_.clear();
    recent_.clear();
    position_ = 0;
    if (!since_) {
      since_ = reader_.NoWriteBefore(began_, After(request_.page_timeout));
      ahead_ = stored_rows_->Next();
    }
    const std::size_t most = std::min(kMaxGathered, limit_ - request_.rows_given);
    for (std::size_t bytes = 0;
         ahead_ != nullptr && gathered_.size() < most && bytes < kMaxBatchBytes;) {
      parts_.clear();
      do {
        parts_.push_back(*ahead_);
        ahead_ = stored_rows_->Next();
      } while (ahead_ != nullptr && ahead_->key() == parts_.front().key());
      if (reader_.MustReadAgain(parts_, *since_)) {
        recent_.push_back(gathered_.size());
        gathered_.push_back(parts_.front());
      } else {
        gathered_.push_back(MergeBuckets(parts_, reader_.layout(), versions_));
      }
      if (recent_.empty()) return;
      for (const Cell& cell : gathered_.back().cells()) bytes += WireSize(cell);
    }
  }

  void ReadAgain() {
    const wire::Scan& scan = request_.scan;
    wire::Get pattern;
    if (!scan.columns.empty()) pattern.__set_columns(scan.columns);
    if (versions_ != 1) pattern.__set_max_versions(versions_);
    if (scan.__isset.attributes) pattern.__set_attributes(scan.attributes);
    if (scan.__isset.authorizations) pattern.__set_authorizations(scan.authorizations);
    const std::string filter = ServerFilterOf(reader_.layout().codec, request_);
    if (!filter.empty()) pattern.__set_filter(filter);

    std::vector<wire::Get> gets(recent_.size(), pattern);
    for (std::size_t i = 0; i < gets.size(); ++i) gets[i].row = gathered_[recent_[i]].key();
    Rows rows = reader_.Get(std::move(gets), /*keys_only=*/false, After(request_.page_timeout));
    if (request_.after_page) request_.after_page();
    for (std::size_t i = 0; i < rows.size(); ++i) gathered_[recent_[i]] = std::move(rows[i]);
  }

  const SaltReader reader_;
  ScanRequest request_;
  const int versions_;
  std::size_t limit_;
  /// The last key that was gathered.
  std::string last_key_;

  // The current pass over the buckets.
  std::unique_ptr<Cursor> stored_rows_;
  Clock::time_point began_;
  /// Unset until its first row is read.
  std::optional<Timestamp> since_;
  bool has_advanced_ = false;
  const Row* ahead_ = nullptr;
  Rows parts_;

  Rows gathered_;
  std::size_t position_ = 0;
  /// The positions in `gathered_` of the rows to read again.
  std::vector<std::size_t> recent_;
};

}  // namespace

std::unique_ptr<Cursor> OpenSaltScan(SaltReader reader, ScanRequest request) {
  return std::make_unique<SaltCursor>(std::move(reader), std::move(request));
}

}  // namespace hbase_client::internal
