#include "transfer/row_writer.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "backend/timestamps.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using std::chrono::milliseconds;

/// BatchWriter has no timer, so under a rate limit batches are sized to fill this often.
constexpr std::uint64_t kBatchesASecond = 64;
/// A writer that has fallen behind its rate catches up by at most this much time.
constexpr milliseconds kLongestBurst(100);

WriterOptions BatchOptions(const RowWriter::Options& options) {
  WriterOptions batches = options.batches;
  if (options.rate != 0)
    batches.batch_rows =
        std::clamp<std::size_t>(options.rate / kBatchesASecond, 1, batches.batch_rows);
  return batches;
}

bool NeedsOneTimestampAPut(const WriteTarget& target) {
  const std::shared_ptr<const Route> route = target.route();
  return (route && route->codec().kind() == keycodec::Codec::Kind::kSalt) ||
         !target.stored()->backend().capabilities().takes_any_write;
}

/// Adds a fence cell. Its timestamp tells a later run how new the row's copied cells are.
void AddFenceColumn(wire::Put& put, const std::string& fence) {
  Timestamp newest = 0;
  for (const wire::Cell& cell : put.cells) newest = std::max(newest, *TimestampOf(put, cell));
  wire::Cell& mark = AddCell(put.cells, fence, "");
  if (newest != put.timestamp) mark.__set_timestamp(newest);
}

/// Adds a fence column that deletes nothing. It reuses a timestamp so any gateway can send it.
void AddFenceColumn(wire::Delete& deletion, const std::string& fence) {
  wire::Column column = deletion.columns.back();
  column.family = fence;
  column.__set_qualifier("none");
  deletion.columns.push_back(std::move(column));
}

}  // namespace

void AppendPuts(std::string_view key, std::span<const Cell> cells, std::vector<wire::Put>& puts) {
  while (!cells.empty()) {
    const std::size_t count = CountInBatch(cells, key.size());
    wire::Put& put = puts.emplace_back();
    put.row = key;
    put.__set_timestamp(cells.front().timestamp);
    put.cells.reserve(count + 1);  // One more for a fence cell.
    for (const Cell& cell : cells.first(count)) {
      wire::Cell& copy = AddCell(put.cells, cell.family, cell.qualifier, cell.value);
      if (cell.timestamp != put.timestamp) copy.__set_timestamp(cell.timestamp);
    }
    cells = cells.subspan(count);
  }
}

void AppendPutsByTimestamp(std::string_view key, std::span<const Cell> cells,
                           std::vector<wire::Put>& puts) {
  std::vector<Cell> by_time(cells.begin(), cells.end());
  std::ranges::sort(by_time, {}, &Cell::timestamp);
  for (auto first = by_time.begin(); first != by_time.end();) {
    const auto last = std::ranges::upper_bound(by_time, first->timestamp, {}, &Cell::timestamp);
    AppendPuts(key, {first, last}, puts);
    first = last;
  }
}

RowWriter::RowWriter(const std::shared_ptr<WriteTarget>& target, Clock::duration timeout,
                     Options options)
    : options_(std::move(options)),
      one_timestamp_a_put_(NeedsOneTimestampAPut(*target)),
      batches_(target, timeout, BatchOptions(options_)) {}

void RowWriter::Throttle() {
  if (options_.rate == 0) return;
  const auto step = std::chrono::ceil<Clock::duration>(
      std::chrono::duration<double>(1 / static_cast<double>(options_.rate)));
  const Clock::time_point now = Clock::now();
  Clock::time_point due = due_;
  while (!due_.compare_exchange_weak(due, std::max(due, now - kLongestBurst) + step)) {
  }
  if (due > now + milliseconds(1)) Time().SleepUntil(due);
}

template <typename Request>
void RowWriter::Add(std::string_view key, Request write) {
  if (!options_.fence.empty()) AddFenceColumn(write, options_.fence);
  try {
    batches_.Add(std::move(write));
  } catch (const BatchError&) {
    throw;
  } catch (const Error& error) {
    // The fault is in the tables, and not in the caller's arguments.
    const bool unfit = error.code() == ErrorCode::kInvalidArgument;
    const bool stuck =
        std::is_same_v<Request, wire::Delete> && error.code() == ErrorCode::kUnsupported;
    const std::string remedy = stuck ? ". To go on, empty it with `hbsalt truncate " +
                                           batches_.table_name() + "` and copy again"
                                     : "";
    Fail(unfit ? ErrorCode::kUnsupported : error.code(),
         batches_.table_name() + " can't take the row " + keycodec::Quote(key) + ": " +
             error.details().reason + remedy);
  }
}

void RowWriter::Write(std::string_view key, std::span<const Cell> cells,
                      std::vector<wire::Delete> deletes) {
  Throttle();
  for (wire::Delete& deletion : deletes) Add(key, std::move(deletion));
  std::vector<wire::Put> puts;
  (one_timestamp_a_put_ ? AppendPutsByTimestamp : AppendPuts)(key, cells, puts);
  for (wire::Put& put : puts) Add(key, std::move(put));
}

}  // namespace hbase_client::internal
