#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "directory/stored_map.h"

namespace hbase_client::internal {

/// The three copies of a directory table's map, in the table itself. The first changes by
/// compare-and-set, and the others follow it. No call of these is coalesced with another.
class MapStore {
 public:
  static constexpr std::uint32_t kMapRows = 3;

  MapStore(std::shared_ptr<StoredTable> table, const keycodec::Codec& codec)
      : table_(std::move(table)), family_(*codec.Marker()), shards_(codec.buckets()) {}

  const std::shared_ptr<StoredTable>& table() const { return table_; }

  /// Whether a stored key is that of a row which holds a copy.
  static bool HoldsMap(std::string_view stored);

  /// The marker family.
  const std::string& family() const { return family_; }

  /// The bytes of one copy, counted from 0; nullopt if it was never written.
  std::optional<std::string> ReadMapRow(std::uint32_t map_row, Deadline deadline) const;
  /// Throws kCodecMismatch unless `bytes` are a map for this table.
  StoredMap Parse(std::string_view bytes) const;
  /// The first copy, which is never behind.
  StoredMap Read(Deadline deadline) const;

  /// Stores `first` unless the table has a map, and then brings every copy up to date.
  void Create(const StoredMap& first, Deadline deadline) const;
  /// Replaces the first copy if it holds `expected`, and returns what it holds afterwards.
  StoredMap Swap(const StoredMap& expected, const StoredMap& next, Deadline deadline) const;
  /// Brings the other copies up to `map`, which the first has held. A copy that fails does not keep
  /// it from the rest.
  void Publish(const StoredMap& map, Clock::duration timeout) const;

  /// Runs `send`, which makes a mover's write, so that each try leaves just after the first copy
  /// has passed `still_meant`. A mover may have been suspended while its table was replaced or
  /// restored.
  void SendIf(const std::function<bool(const StoredMap&)>& still_meant, WriteContext context,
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
