#pragma once

#include <memory>
#include <string>

#include "directory/map_revision.h"
#include "directory/map_store.h"

namespace hbase_client::internal {

/// Reads a directory's map for a client, from whichever map row answers. For one thread at a time.
///
/// It keeps to the map row that answered last, with a short timeout before it tries the next. That
/// keeps abandoned calls from piling up in the gateway, and a closing client from waiting.
class MapReader {
 public:
  explicit MapReader(MapStore store) : store_(std::move(store)) {}

  struct Reading {
    /// The same pointer for as long as the stored bytes are the same.
    std::shared_ptr<const MapRevision> map;
    /// When the read was sent, which is when a lease on `map` begins.
    Clock::time_point sent;
  };

  /// Reads one map row, and also the first map row if the result contradicts the last reading.
  /// After a failure, the next call reads another map row.
  Reading Read(Deadline deadline);

 private:
  static constexpr std::chrono::milliseconds kShortestTimeout{250};

  std::shared_ptr<const MapRevision> ReadMapRow(std::uint32_t map_row, Deadline deadline);

  const MapStore store_;
  std::uint32_t map_row_ = 0;
  std::uint32_t failures_ = 0;
  /// How many consecutive reads found a missing or damaged map row.
  std::uint32_t unusable_ = 0;
  /// The timeout for reading one map row. It doubles when all three have failed.
  Clock::duration timeout_ = kShortestTimeout;
  std::string last_bytes_;
  std::shared_ptr<const MapRevision> last_parsed_;
  std::shared_ptr<const MapRevision> last_returned_;
};

}  // namespace hbase_client::internal
