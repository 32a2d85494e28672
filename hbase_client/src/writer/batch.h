#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <hbase_client/wire/thrift2_types.h>
#include "backend/requests.h"
#include "writer/failure_ledger.h"
#include "writer/packed_puts.h"

namespace hbase_client::internal {

class MapRevision;

inline std::uint32_t KeyHash(std::string_view key) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
}

/// What a write takes of a batch. It is worked out once, before any lock is taken.
struct WriteCost {
  std::uint32_t key_hash = 0;
  std::size_t wire_size = 0;
  std::size_t memory = 0;
};

/// `Write` is wire::Put, wire::Delete or wire::RowMutations.
template <typename Write>
WriteCost CostOf(const Write& write);

/// Writes to distinct keys, which can therefore be applied in any order. Each kind goes to HBase in
/// a call of its own.
class Batch {
 public:
  void Reserve(std::size_t rows) { key_hashes_.reserve(rows); }

  /// Whether a write may join.
  bool Admits(const WriteCost& cost) const {
    return rows() == 0 ||
           (wire_size_ + cost.wire_size <= kMaxBatchBytes && !key_hashes_.contains(cost.key_hash));
  }

  /// A small put is copied, and keeps its memory for the caller to fill again.
  void Add(wire::Put&& put, const WriteCost& cost);
  void Add(wire::Delete&& deletion, const WriteCost& cost);
  void Add(wire::RowMutations&& mutations, const WriteCost& cost);

  /// Takes all the writes of a batch that has none of this one's keys.
  void Absorb(Batch other);
  /// Takes out the writes that must wait for a zone's move.
  Batch TakeFrozen(const MapRevision& map);
  /// Moves each write to the batch that `choose(key)` returns.
  void Distribute(const std::function<Batch&(std::string_view)>& choose) &&;
  /// Moves the packed puts to writes().
  void Unpack();

  PackedPuts& packed_puts() { return packed_puts_; }
  /// The writes that are not packed.
  template <typename Write>
  std::vector<Write>& writes() {
    return std::get<std::vector<Write>>(writes_);
  }

  /// The threads that queued its writes.
  const ThreadIds& threads() const { return threads_; }
  void AddThread(ThreadId thread) {
    if (threads_.empty() || *threads_.rbegin() != thread) threads_.insert(thread);
  }
  void AddThreads(const ThreadIds& threads) { threads_.insert(threads.begin(), threads.end()); }

  std::size_t rows() const { return key_hashes_.size(); }
  std::size_t memory() const { return memory_; }

 private:
  void Count(const WriteCost& cost);

  PackedPuts packed_puts_;
  std::tuple<std::vector<wire::Put>, std::vector<wire::Delete>, std::vector<wire::RowMutations>>
      writes_;
  /// Two keys with one hash only end a batch early.
  boost::unordered_flat_set<std::uint32_t> key_hashes_;
  ThreadIds threads_;
  std::size_t wire_size_ = 0;
  std::size_t memory_ = 0;
};

}  // namespace hbase_client::internal
