#include "copy/row_writer.h"

#include <algorithm>
#include <thread>
#include <type_traits>

#include <keycodec/escape.h>
#include "api/access.h"
#include "backend/thrift1_probe.h"
#include "backend/timestamps.h"
#include "base/errors.h"
#include "transfer/row_puts.h"

namespace hbase_client::internal::tools {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kMostHeldBytes = 2 << 20;
/// The Writer has no timer, so under a rate its batches are cut to leave this often.
constexpr std::uint64_t kBatchesASecond = 64;
/// A copy that has fallen behind its rate makes up no more than this.
constexpr milliseconds kLongestBurst(100);

WriterOptions WriterOptionsFor(const CopyOptions& options) {
  // The writer is left unclosed only when another failure is already on its way to the caller.
  WriterOptions writer{.parallelism = options.parallelism,
                       .on_unclosed_error = [](const BatchError&) {}};
  if (options.rate != 0) {
    writer.batch_rows =
        std::clamp<std::size_t>(options.rate / kBatchesASecond, 1, writer.batch_rows);
  }
  return writer;
}

bool NeedsOneTimestampAPut(const Table& target) {
  return target.codec().kind() == keycodec::Codec::Kind::kSalt ||
         IsThrift1(Access::LiveTableOf(target)->stored()->backend(), target.name(),
                   After(Access::TimeoutOf(target)));
}

/// The cell also shows a later run how new the cells are that a copy has written to the row.
void NameFence(wire::Put& put, const std::string& fence) {
  Timestamp newest = 0;
  for (const wire::Cell& cell : put.cells) newest = std::max(newest, *TimestampOf(put, cell));
  wire::Cell& mark = put.cells.emplace_back();
  mark.family = fence;
  if (newest != put.timestamp) mark.__set_timestamp(newest);
}

/// It deletes nothing there, and shares a timestamp so that any gateway can carry it.
void NameFence(wire::Delete& deletion, const std::string& fence) {
  wire::Column column = deletion.columns.back();
  column.family = fence;
  column.__set_qualifier("none");
  deletion.columns.push_back(std::move(column));
}

}  // namespace

RowWriter::RowWriter(const WholeRows& target, std::string fence, const CopyOptions& options)
    : one_timestamp_a_put_(NeedsOneTimestampAPut(target.table())),
      fence_(std::move(fence)),
      rate_(options.rate),
      batches_(Access::LiveTableOf(target.table()), Access::TimeoutOf(target.table()),
               WriterOptionsFor(options)) {}

void RowWriter::AwaitTurn() {
  if (rate_ == 0) return;
  const auto step = std::chrono::ceil<Clock::duration>(
      std::chrono::duration<double>(1 / static_cast<double>(rate_)));
  const Clock::time_point now = Clock::now();
  Clock::time_point due = due_;
  while (!due_.compare_exchange_weak(due, std::max(due, now - kLongestBurst) + step)) {
  }
  if (due > now + milliseconds(1)) std::this_thread::sleep_until(due);
}

template <typename Write>
void RowWriter::Add(Write write) {
  const std::string key = write.row;
  if (!fence_.empty()) NameFence(write, fence_);
  try {
    batches_.Add(std::move(write));
  } catch (const BatchError&) {
    throw;
  } catch (const Error& error) {
    // The fault is in the tables, and not in the caller's arguments.
    const bool unfit = error.code() == ErrorCode::kInvalidArgument;
    const bool stuck =
        std::is_same_v<Write, wire::Delete> && error.code() == ErrorCode::kUnsupported;
    const std::string remedy = stuck ? ". To go on, empty it with `hbsalt truncate " +
                                           batches_.table_name() + "` and copy again"
                                     : "";
    Fail(unfit ? ErrorCode::kUnsupported : error.code(),
         batches_.table_name() + " can't take the row " + keycodec::Quote(key) + ": " +
             error.details().reason + remedy);
  }
}

void RowWriter::Feed::Write(std::string_view key, std::span<const Cell> cells,
                            std::vector<wire::Delete> deletes) {
  writer_.AwaitTurn();
  for (wire::Delete& deletion : deletes) writer_.Add(std::move(deletion));
  puts_.clear();
  (writer_.one_timestamp_a_put_ ? AppendPutsByTimestamp : AppendPuts)(key, cells, puts_);
  if (deletes.empty() && puts_.size() == 1) {
    writer_.Add(std::move(puts_.front()));
    return;
  }
  for (std::size_t i = 0; i < puts_.size(); ++i) HoldBack(i, std::move(puts_[i]));
  const bool batch_is_due = writer_.rate_ != 0 && ++held_rows_ * kBatchesASecond >= writer_.rate_;
  if (held_bytes_ > kMostHeldBytes || batch_is_due) Finish();
}

void RowWriter::Feed::HoldBack(std::size_t round, wire::Put put) {
  if (round == rounds_.size()) rounds_.emplace_back();
  held_bytes_ += WireSize(put);
  rounds_[round].push_back(std::move(put));
}

void RowWriter::Feed::Finish() {
  for (std::vector<wire::Put>& round : rounds_) {
    for (wire::Put& put : round) writer_.Add(std::move(put));
  }
  rounds_.clear();
  held_bytes_ = 0;
  held_rows_ = 0;
}

}  // namespace hbase_client::internal::tools
