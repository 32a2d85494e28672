#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/executor.h"
#include "base/settings.h"
#include "gateway/gateway.h"
#include "stored/placement.h"

namespace hbase_client::internal {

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

  PutSplitter(std::string table, std::shared_ptr<Gateway> gateway, Executor& executor,
              const Settings& settings);

  /// As the gateway's. A key's puts stay together and in order.
  void Put(std::vector<wire::Put>&& puts, const WriteContext& context);

 private:
  std::size_t PartsFor(std::span<const wire::Put> puts) const;
  void SendInParts(std::span<wire::Put> batch, const Placement& placement,
                   const WriteContext& context);
  /// Counts a large batch. Null until a lookup has succeeded.
  std::shared_ptr<const Placement> PlacementForBatch();
  void LookUp() noexcept;

  const std::string table_;
  const std::shared_ptr<Gateway> gateway_;
  Executor& executor_;
  const Settings settings_;
  std::atomic<std::size_t> sending_ = 0;
  std::mutex mutex_;
  std::uint64_t large_batches_ = 0;
  std::shared_ptr<const Placement> placement_;
};

}  // namespace hbase_client::internal
