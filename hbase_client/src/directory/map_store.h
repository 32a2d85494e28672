#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "directory/stored_map.h"

namespace hbase_client::internal {

/// Stores a directory's map in three map rows of the table itself. The first changes by
/// compare-and-set, and the others follow it. These calls are never coalesced with others.
class MapStore {
 public:
  static constexpr std::uint32_t kMapRows = 3;

  MapStore(std::shared_ptr<StoredTable> table, const keycodec::Codec& codec)
      : table_(std::move(table)), family_(*codec.Marker()), shards_(codec.buckets()) {}

  const std::shared_ptr<StoredTable>& table() const { return table_; }

  /// Whether a stored key is that of a map row.
  static bool HoldsMap(std::string_view stored);

  /// The marker family.
  const std::string& family() const { return family_; }

  /// The bytes of one map row, counted from 0; nullopt if it was never written.
  std::optional<std::string> ReadMapRow(std::uint32_t map_row, Deadline deadline) const;
  /// Throws kCodecMismatch unless `bytes` are a map for this table.
  StoredMap Parse(std::string_view bytes) const;
  /// Reads the first map row, which is never out of date.
  StoredMap Read(Deadline deadline) const;

  /// Stores `first` unless the table has a map, and then brings every map row up to date.
  void Create(const StoredMap& first, Deadline deadline) const;
  /// Replaces the first map row if it holds `expected`, and returns what it holds afterwards.
  StoredMap Swap(const StoredMap& expected, const StoredMap& next, Deadline deadline) const;
  /// Writes `map`, which the first map row has held, to the others. Tries all even if one fails.
  void Publish(const StoredMap& map, Clock::duration timeout) const;

  /// Runs `send`, a mover's write. Just before each attempt, the first map row must pass
  /// `precondition`, because the table may have been replaced or restored while the mover was
  /// suspended.
  void SendIf(const std::function<bool(const StoredMap&)>& precondition, WriteContext context,
              const std::function<void(const WriteContext&)>& send) const;

  [[noreturn]] void FailWithoutMap() const;

 private:
  wire::Put PutOf(std::uint32_t map_row, const StoredMap& map) const;
  bool CompareAndSet(std::string expected, const StoredMap& next, Deadline deadline) const;

  std::shared_ptr<StoredTable> table_;
  std::string family_;
  std::uint32_t shards_;
};

}  // namespace hbase_client::internal
