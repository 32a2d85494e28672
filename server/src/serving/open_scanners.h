#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <mutex>
#include <optional>
#include <random>
#include <unordered_map>

#include <hbase_client/proxy.h>
#include "serving/scanner.h"

namespace hbase_client::internal::server {

/// The scanners that callers have open, under random ids. As at HBase's gateway, any connection may
/// use an id; a scanner belongs to the connection that used it last. The scanners' pages share one
/// memory budget. When it runs out, the scanners that have been idle longest drop their pages, and
/// read them again on their next fetch. Safe to share between threads.
class OpenScanners {
 public:
  /// Tells connections apart.
  using Owner = const void*;

  struct Opened {
    CallerScan scanner;
    /// The table's name, for error messages.
    std::string table;
    /// Thrift1's sortColumns.
    bool sorted = false;
  };

  struct Fetched {
    Results results;
    bool sorted;
  };

  explicit OpenScanners(const ProxyLimits& limits);

  /// `size` is the memory that its request took. A large one counts as several scanners.
  std::int32_t Add(Opened opened, std::size_t size, Owner owner);
  /// nullopt if there is no such scanner.
  std::optional<Fetched> Fetch(std::int32_t id, std::size_t count, ReplyBudget& budget,
                               Owner owner);
  /// Returns whether there was such a scanner.
  bool Close(std::int32_t id);
  void CloseAll(Owner owner);
  void CloseExpired();

  std::size_t size() const;
  /// How many were closed to make room for others, since the last call.
  std::size_t TakeEvictions();

 private:
  struct Entry {
    Opened opened;
    std::int32_t id;
    std::size_t weight;
    Owner owner;
    Clock::time_point last_used = Clock::now();
    /// Its share of the budget, while it holds pages.
    std::size_t memory = 0;
    /// A thread is fetching, and has exclusive use of the scanner.
    bool busy = false;
    bool closed = false;
  };
  using EntryRef = std::list<Entry>::iterator;

  void Grant(Entry& entry);
  void Release(EntryRef entry);
  /// A busy scanner is removed when its fetch ends.
  void Remove(EntryRef entry);
  void RemoveExpired();
  void RemoveFromLargestOwner();

  const ProxyLimits limits_;
  mutable std::mutex mutex_;
  /// The least recently used first.
  std::list<Entry> entries_;
  std::unordered_map<std::int32_t, EntryRef> ids_;
  std::size_t weight_ = 0;
  std::size_t granted_ = 0;
  std::size_t holders_ = 0;
  std::size_t evictions_ = 0;
  std::random_device random_;
};

}  // namespace hbase_client::internal::server
