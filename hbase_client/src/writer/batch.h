#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <hbase_client/wire/thrift2_types.h>
#include "backend/requests.h"
#include "routing/route.h"
#include "writer/failure_ledger.h"
#include "writer/packed_puts.h"
#include "writer/repeats.h"

namespace hbase_client::internal {

inline std::uint32_t KeyHash(std::string_view key) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(key));
}

/// How much of a batch's capacity a write uses. Computed once, before any lock is taken.
struct WriteCost {
  std::uint32_t key_hash = 0;
  std::size_t wire_size = 0;
  std::size_t memory = 0;
};

/// `Write` is wire::Put, wire::Delete or wire::RowMutations.
template <typename Write>
WriteCost CostOf(const Write& write);

/// Writes that are sent together. Each kind goes to HBase in its own call, in no fixed order, so a
/// batch with several writes to one key ("repeats") is split before it is sent.
class Batch {
 public:
  void Reserve(std::size_t rows) { key_hashes_.reserve(rows); }
  bool HasRoomFor(const WriteCost& cost) const {
    return rows_ == 0 || wire_size_ + cost.wire_size <= kMaxBatchBytes;
  }
  /// Takes an rvalue. A small put is copied rather than moved, so the caller can reuse its memory.
  template <typename Write>
  void Add(Write&& write, const WriteCost& cost) {
    if (key_hashes_.insert(cost.key_hash).second) {
      Store(std::forward<Write>(write), cost);
    } else {
      std::vector<AnyWrite>& of_key = repeats_[write.row];
      of_key.emplace_back(std::forward<Write>(write));
      repeats_cost_ = {0, repeats_cost_.wire_size + cost.wire_size,
                       repeats_cost_.memory + cost.memory};
      Count(cost);
    }
  }
  /// Takes out the repeats, as batches to send in turn after this one. `families` are the table's.
  std::vector<Batch> TakeRepeats(const std::vector<wire::FamilyDescriptor>& families);

  // The rest is for a batch without repeats.

  /// Adds a write that was taken from `source`, and carries over its count of merged puts.
  template <typename Write>
  void AddFrom(const Batch& source, Write&& write) {
    if (const std::size_t merged = source.merged(write.row)) merged_[write.row] = merged;
    const WriteCost cost = CostOf(write);
    Store(std::forward<Write>(write), cost);
  }
  /// How many further puts were merged into the one to `key`.
  std::size_t merged(const std::string& key) const {
    const auto found = merged_.find(key);
    return found == merged_.end() ? 0 : found->second;
  }
  /// Takes all the writes of a batch that has none of this one's keys.
  void Absorb(Batch other);
  /// Takes out the writes that must wait for a zone's move.
  Batch TakeFrozen(const Route& route);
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

  std::size_t rows() const { return rows_; }
  std::size_t memory() const { return memory_; }

 private:
  template <typename Write>
  void Store(Write&& write, const WriteCost& cost) {
    Count(cost);
    if constexpr (std::is_same_v<Write, wire::Put>) {
      if (PackedPuts::Takes(write, cost.wire_size)) return packed_puts_.Add(write, cost.wire_size);
    }
    writes<Write>().push_back(std::forward<Write>(write));
  }
  void Count(const WriteCost& cost) {
    ++rows_;
    wire_size_ += cost.wire_size;
    memory_ += cost.memory;
  }

  PackedPuts packed_puts_;
  std::tuple<std::vector<wire::Put>, std::vector<wire::Delete>, std::vector<wire::RowMutations>>
      writes_;
  /// A hash collision makes a key count as a repeat, which is harmless.
  boost::unordered_flat_set<std::uint32_t> key_hashes_;
  std::map<std::string, std::vector<AnyWrite>> repeats_;
  WriteCost repeats_cost_;
  std::map<std::string, std::size_t> merged_;
  std::size_t rows_ = 0;
  ThreadIds threads_;
  std::size_t wire_size_ = 0;
  std::size_t memory_ = 0;
};

}  // namespace hbase_client::internal
