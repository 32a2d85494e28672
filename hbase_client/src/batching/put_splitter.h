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

/// A snapshot of which region server holds which stored keys of a table. It compares only KeyHeads,
/// and regions move, so use it to group puts into calls but never to decide where rows are stored.
class RegionMap {
 public:
  /// Positions in a batch.
  using Part = std::vector<std::size_t>;

  explicit RegionMap(const std::vector<wire::RegionLocation>& locations);

  std::size_t regions() const { return splits_.size() + 1; }

  /// Splits a batch into at most `most` parts of similar size, with each server's puts in one part.
  /// A region's puts keep their order and are adjacent, which a gateway routes faster.
  std::vector<Part> Cut(std::span<const wire::Put> puts, std::size_t most) const;

 private:
  /// Where each region but the first starts, in order.
  std::vector<KeyHead> splits_;
  /// For each server, its regions' numbers.
  std::vector<std::vector<std::size_t>> servers_;
};

/// Sends a large batch of puts as a few parallel calls, each for different region servers. This is
/// faster because a gateway decodes and routes a whole call on one thread before it contacts any
/// server. Each splitter serves one table, and is safe to share between threads.
class PutSplitter final : public std::enable_shared_from_this<PutSplitter> {
 public:
  /// The fewest cells in a batch that is split. Below this, a second call costs what it saves.
  static constexpr std::size_t kLargeBatch = 400;
  /// Regions are looked up in the background at large batch number kFirstLookup, so that a short
  /// program never asks, and again every kLookupPeriod large batches.
  static constexpr std::uint64_t kFirstLookup = 8;
  static constexpr std::uint64_t kLookupPeriod = 4096;

  PutSplitter(std::string table, std::shared_ptr<Backend> backend, Executor& executor,
              const Settings& settings);

  /// Like Backend::Put. The puts to one key stay in one call, and in order.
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
