#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "backend/requests.h"
#include "batching/stored_table.h"
#include "scan/cursor.h"
#include "schema/descriptors.h"
#include "stamping/key_clock.h"

namespace hbase_client::internal {

/// Repeats each request for every bucket, and passes these parts to `send(parts, first)` a batch at
/// a time, so that memory does not grow with the bucket count. Part n, counted from 0, is request n
/// / buckets for bucket n % buckets; `first` is the number of the batch's first part.
template <typename Request, typename Send>
void FanOut(const std::vector<Request>& requests, std::uint32_t buckets, const Send& send) {
  const auto request_of = [&](std::size_t part) -> auto& { return requests[part / buckets]; };
  for (std::size_t first = 0, end = requests.size() * buckets; first < end;) {
    const auto rest = std::views::iota(first, end) | std::views::transform(request_of);
    std::vector<Request> parts(CountInBatch(rest));
    std::ranges::copy(rest | std::views::take(parts.size()), parts.begin());
    const std::size_t next = first + parts.size();
    send(std::move(parts), std::exchange(first, next));
  }
}

/// Reads rows of a salted table, each in a state that it really had. Cheap to copy; safe to share
/// between threads.
///
/// A key's buckets are read at different moments, so a reading may include one write and miss an
/// earlier one. That can happen only if a write began after the reading did, which the write's
/// timestamp or trace reveals. Only such rows are read again.
class SaltReader {
 public:
  SaltReader(std::shared_ptr<StoredTable> stored, std::shared_ptr<const Layout> layout,
             std::shared_ptr<KeyClock> clock)
      : stored_(std::move(stored)), layout_(std::move(layout)), clock_(std::move(clock)) {}

  const std::shared_ptr<StoredTable>& stored() const { return stored_; }
  const Layout& layout() const { return *layout_; }

  /// One row for each get. With `keys_only` their values are empty.
  Rows Get(std::vector<wire::Get> gets, bool keys_only, Deadline deadline) const;

  /// No write that begins after `moment` has an earlier timestamp than this.
  Timestamp NoWriteBefore(Clock::time_point moment, Deadline deadline) const;
  /// Whether the parts of a row show a write that may have begun at `since` or later, or a cell
  /// that a finished delete should have removed.
  bool MustReadAgain(std::span<const Row> parts, Timestamp since) const;

  /// Checks a get or scan, makes it read the traces too, and returns how many versions it wants.
  template <typename Read>
  int Prepare(Read& read) const;

 private:
  /// A key's stored rows, from the buckets that have one.
  using Parts = Rows;

  std::vector<Parts> ReadParts(const std::vector<wire::Get>& gets, bool keys_only,
                               Deadline deadline) const;
  Rows ReadUntilStable(const std::vector<wire::Get>& gets, std::vector<Parts> readings,
                       bool keys_only, Deadline deadline) const;

  std::shared_ptr<StoredTable> stored_;
  std::shared_ptr<const Layout> layout_;
  std::shared_ptr<KeyClock> clock_;
};

/// A scan of a salted table. It merges each row's parts. A row that was written after the scan
/// began to fetch pages is read again with a get.
std::unique_ptr<Cursor> OpenSaltScan(SaltReader reader, ScanRequest request);

}  // namespace hbase_client::internal
