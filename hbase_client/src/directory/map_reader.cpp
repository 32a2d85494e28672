#include "directory/map_reader.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr Clock::duration kLongestTimeout = std::chrono::minutes(1);

}  // namespace

// A revision lower than the last is accepted. Either a snapshot was restored, or this map row lags,
// which is safe: a mover relies on no revision until every map row has had it for a lease.
MapReader::Reading MapReader::Read(Deadline deadline) try {
  const Clock::time_point sent = Clock::now();
  std::shared_ptr<const MapRevision> map = ReadMapRow(map_row_, deadline);
  if (map_row_ != 0 && last_returned_) {
    // The other map rows may hold a late write from the mover of a dropped table.
    const bool foreign = map->table_id() != last_returned_->table_id();
    try {
      if (foreign || map->revision() < last_returned_->revision()) {
        map = ReadMapRow(0, deadline);
        map_row_ = 0;
      }
    } catch (const Error&) {
      if (foreign) throw;
    }
  }
  failures_ = 0;
  timeout_ = std::max<Clock::duration>(kShortestTimeout, 4 * (Clock::now() - sent));
  last_returned_ = map;
  return {std::move(map), sent};
} catch (const Error&) {
  map_row_ = (map_row_ + 1) % MapStore::kMapRows;
  if (++failures_ % MapStore::kMapRows == 0) timeout_ = std::min(2 * timeout_, kLongestTimeout);
  throw;
}

/// A missing or damaged map row is treated as offline, unless all three are missing or damaged.
std::shared_ptr<const MapRevision> MapReader::ReadMapRow(std::uint32_t map_row, Deadline deadline) {
  const std::uint32_t unusable_before = std::exchange(unusable_, 0);
  std::optional<std::string> bytes =
      store_.ReadMapRow(map_row, std::min(deadline, After(timeout_)));
  try {
    if (!bytes) store_.FailWithoutMap();
    if (!last_parsed_ || *bytes != last_bytes_) {
      last_parsed_ = std::make_shared<const MapRevision>(store_.Parse(*bytes));
      last_bytes_ = *std::move(bytes);
    }
    return last_parsed_;
  } catch (const CodecMismatchError& error) {
    unusable_ = unusable_before + 1;
    if (unusable_ >= MapStore::kMapRows) throw;
    Fail(ErrorCode::kUnavailable, error.details().reason);
  }
}

}  // namespace hbase_client::internal
