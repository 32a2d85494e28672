#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>
#include "backend/backend.h"
#include "base/big_endian.h"
#include "base/executor.h"
#include "base/settings.h"

namespace hbase_client::internal {

/// Which region server held which of a table's stored keys at one moment. It goes by a key's
/// KeyHead alone, and regions move, so it may decide how rows travel but never where they are
/// stored.
class RegionMap {
 public:
  /// Positions in a batch.
  using Part = std::vector<std::size_t>;

  explicit RegionMap(const std::vector<wire::RegionLocation>& locations);

  std::size_t regions() const { return splits_.size() + 1; }

  /// Cuts a batch into at most `most` parts, as even as they can be with each server in one. A
  /// region's puts lie side by side, which a gateway routes faster, in the order that they had.
  std::vector<Part> Cut(std::span<const wire::Put> puts, std::size_t most) const;

 private:
  /// Where each region but the first starts, in order.
  std::vector<KeyHead> splits_;
  /// For each server, its regions' numbers.
  std::vector<std::vector<std::size_t>> servers_;
};

/// Sends one table's large batches of puts as a few calls at once, each for region servers of its
/// own. A gateway decodes and routes a call on one thread, and no server hears of it until that is
/// done. Safe to share between threads.
class PutSplitter final : public std::enable_shared_from_this<PutSplitter> {
 public:
  /// In cells. For fewer, a second call costs as much as it saves.
  static constexpr std::size_t kLargeBatch = 400;
  /// The regions are looked up in the background: at this large batch, so that a short program
  /// never asks, and then once in each kLookupPeriod.
  static constexpr std::uint64_t kFirstLookup = 8;
  static constexpr std::uint64_t kLookupPeriod = 4096;

  PutSplitter(std::string table, std::shared_ptr<Backend> backend, Executor& executor,
              const Settings& settings);

  /// As the gateway's. A key's puts stay together and in order.
  void Put(std::vector<wire::Put>&& puts, const WriteContext& context);

 private:
  std::size_t PartsFor(std::span<const wire::Put> puts) const;
  void SendInParts(std::span<wire::Put> batch, const RegionMap& region_map,
                   const WriteContext& context);
  /// Counts a large batch. Null until a lookup has succeeded.
  std::shared_ptr<const RegionMap> RegionMapForBatch();
  void LookUp() noexcept;

  const std::string table_;
  const std::shared_ptr<Backend> backend_;
  Executor& executor_;
  const Settings settings_;
  std::atomic<std::size_t> sending_ = 0;
  std::mutex mutex_;
  std::uint64_t large_batches_ = 0;
  std::shared_ptr<const RegionMap> region_map_;
};

}  // namespace hbase_client::internal
