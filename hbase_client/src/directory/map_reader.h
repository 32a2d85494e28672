#pragma once

#include <memory>
#include <string>

#include "directory/map_revision.h"
#include "directory/map_store.h"

namespace hbase_client::internal {

/// Reads a directory's map for a client, from whichever copy answers. For one thread at a time.
///
/// It stays with the copy that answered last, and gives it little time before it turns to the next.
/// That keeps abandoned calls from piling up in the gateway, and a closing client from waiting.
class MapReader {
 public:
  explicit MapReader(MapStore store) : store_(std::move(store)) {}

  struct Reading {
    /// The same pointer for as long as the stored bytes are the same.
    std::shared_ptr<const MapRevision> map;
    /// When the copy was asked, which is when a lease on `map` begins.
    Clock::time_point sent;
  };

  /// Asks one copy, and the first too if that one contradicts the last reading. After a failure the
  /// next call asks another.
  Reading Read(Deadline deadline);

 private:
  static constexpr std::chrono::milliseconds kShortestTimeout{250};

  std::shared_ptr<const MapRevision> ReadMapRow(std::uint32_t map_row, Deadline deadline);

  const MapStore store_;
  std::uint32_t map_row_ = 0;
  std::uint32_t failures_ = 0;
  /// How many copies in a row were missing or damaged.
  std::uint32_t unusable_ = 0;
  /// The time that a copy gets to answer. It doubles when all three have failed.
  Clock::duration timeout_ = kShortestTimeout;
  std::string last_bytes_;
  std::shared_ptr<const MapRevision> last_parsed_;
  std::shared_ptr<const MapRevision> last_returned_;
};

}  // namespace hbase_client::internal
