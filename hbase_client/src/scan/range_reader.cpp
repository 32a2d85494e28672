#include "scan/range_reader.h"

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// A page of at most this many rows would be no faster if halved, so it gets the whole timeout.
constexpr std::size_t kSmallPage = 32;

}  // namespace

void FailAsMisplaced(const keycodec::Codec& codec, std::string_view stored) {
  Fail(ErrorCode::kMisplacedRow, "the stored row " + keycodec::Quote(stored) +
                                     " is not where the codec " + codec.spec() +
                                     " puts it: something wrote to the table without the codec. "
                                     "`hbsalt repair` lists and moves such rows");
}

void DecodeKeys(const keycodec::Codec& codec, Rows& rows) {
  if (codec.plain()) return;
  for (const Row& row : rows) {
    if (!row.key().empty() && !codec.Fits(row.key())) FailAsMisplaced(codec, row.key());
  }
  if (codec.keeps_key()) {
    const std::size_t prefix_size = codec.prefix_size();
    for (Row& row : rows) {
      if (!row.key().empty()) row.RemoveKeyPrefix(prefix_size);
    }
    return;
  }
  PageBuilder page;
  page.Reserve(rows.size());
  for (const Row& row : rows) {
    page.CopyRow(row.key().empty() ? "" : codec.Decode(row.key()), row.cells(), row.stale());
  }
  rows = page.Finish();
}

RangeReader::RangeReader(const ScanContext& context, const keycodec::StoredRange& range)
    : context_(context),
      bucket_(range.bucket),
      prefix_(range.prefix),
      pager_(range.keys, context.scan.reversed),
      sizer_(context.budget) {}

Rows RangeReader::Read() try {
  StoredTable& table = *context_.table;
  BucketTally tally;
  Page page = Fetch();
  tally.Count(bucket_, page.rows.size());
  table.meter().RecordRead(std::move(tally));

  const std::size_t received = page.rows.size();
  if (received != 0 && !context_.keys_only) table.set_typical_row_bytes(page.bytes / received);
  DecodeKeys(context_.codec, page.rows);
  Select(page.rows);
  sizer_.RecordPage(received, page.bytes, page.rows.size());
  return std::move(page.rows);
} catch (const Error& error) {
  if (prefix_.empty()) throw;
  ErrorDetails details = error.details();
  const bool sharded = context_.codec.kind() == keycodec::Codec::Kind::kDirectory;
  details.reason.insert(
      0, (sharded ? "shard " + std::to_string(bucket_ + 1) : "bucket " + std::to_string(bucket_)) +
             ": ");
  Fail(std::move(details));
}

Page RangeReader::Fetch() {
  PageRequest request{.scan = context_.scan, .max_bytes = sizer_.max_bytes()};
  if (const std::string filter = context_.filter.ForServer(prefix_, context_.keys_only);
      !filter.empty()) {
    request.scan.__set_filter(filter);
  }

  const Deadline deadline = After(context_.page_timeout);
  // A large page gets half of the timeout, which leaves time to retry with a smaller one.
  Deadline attempt = sizer_.rows() > kSmallPage ? deadline - context_.page_timeout / 2 : deadline;
  while (true) {
    pager_.Prepare(request, sizer_.rows());
    try {
      Page page = context_.table->backend().ReadPage(context_.table->name(), request, attempt);
      pager_.Advance(request, page);
      return page;
    } catch (const Error& error) {
      const bool cut_short = attempt != deadline && IsTransient(error.code());
      const bool too_large = error.code() == ErrorCode::kTooLarge;
      if (!((cut_short || too_large) && sizer_.Halve())) throw;
      attempt = deadline;
    }
  }
}

void RangeReader::Select(Rows& rows) const {
  if (context_.budget.drops_rows) {
    std::erase_if(rows, [this](const Row& row) {
      return (context_.wanted && !context_.wanted->Contains(row.key())) ||
             !context_.filter.Keeps(row.key());
    });
  }
  if (context_.keys_only && context_.codec.kind() != keycodec::Codec::Kind::kSalt) {
    for (Row& row : rows) row.RemoveCells();
  }
}

}  // namespace hbase_client::internal
