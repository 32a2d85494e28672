#pragma once

#include <vector>

#include <keycodec/directory_map.h>
#include <keycodec/row_range.h>
#include "directory/stored_map.h"

namespace hbase_client::internal {

// The changes that a stored map goes through in a move. None of them raises its revision.
//
//     settled -> frozen at old -> frozen at new -> sweeping -> settled
//                  |   ^    |                        ^
//                  retry    +------- call off -------+

/// Freezes the zones that `wanted` puts on another shard, and adds its new prefixes. A new subzone
/// that stays on its zone's shard shares that zone's place, and needs no move. `settled` is
/// returned as it is if there is nothing to do. Throws kInvalidArgument if the map would be too
/// large.
StoredMap BeginMove(StoredMap settled, const keycodec::DirectoryMap& wanted);
/// Freezes every zone at a fresh, empty place on its own shard.
StoredMap BeginTruncation(StoredMap settled);

/// From frozen at old: another attempt, under a generation never used before.
StoredMap Retry(StoredMap map);
/// From frozen at old, once the rows are copied: the zones are read at their new places.
StoredMap Switch(StoredMap map);
/// From frozen at old: the zones stay where they were.
StoredMap Cancel(StoredMap map);
/// From frozen at new: the zones take writes.
StoredMap Thaw(StoredMap map);
/// From sweeping.
StoredMap Settle(StoredMap map);

/// Logical keys that are stored at `from` and must be copied to `to`.
struct Transfer {
  keycodec::RowRange keys = keycodec::RowRange::All();
  Place from{};
  Place to{};
};

/// What the current attempt copies, in key order.
std::vector<Transfer> TransfersOf(const StoredMap& map);
/// The stored ranges that a sweeping map will never use again: each moved zone's origin, and
/// whatever failed attempts copied.
std::vector<keycodec::RowRange> LeftoversOf(const StoredMap& sweeping);
/// The stored ranges that `attempt` copied to, if the `later` map shows that no one will read them.
std::vector<keycodec::RowRange> AbandonedBy(const StoredMap& attempt, const StoredMap& later);

}  // namespace hbase_client::internal
