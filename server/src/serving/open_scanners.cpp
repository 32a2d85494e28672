#include "serving/open_scanners.h"

#include <algorithm>
#include <map>

namespace hbase_client::internal::server {
namespace {

constexpr std::size_t kBytesPerWeight = 8 << 10;
constexpr std::size_t kMinGrant = 512 << 10;

}  // namespace

OpenScanners::OpenScanners(const ProxyLimits& limits) : limits_(limits) {}

std::int32_t OpenScanners::Add(Opened opened, std::size_t size, Owner owner) {
  const std::size_t weight = 1 + size / kBytesPerWeight;
  const std::scoped_lock lock(mutex_);
  if (weight > limits_.scanners) {
    Fail(ErrorCode::kTooLarge, "the scan's columns and filter are too large to keep open");
  }
  RemoveExpired();
  while (weight_ + weight > limits_.scanners) RemoveFromLargestOwner();

  std::uniform_int_distribution<std::int32_t> any_id(1, INT32_MAX);
  std::int32_t id = any_id(random_);
  while (ids_.contains(id)) id = any_id(random_);
  ids_[id] = entries_.insert(entries_.end(), {std::move(opened), id, weight, owner});
  weight_ += weight;
  return id;
}

std::optional<OpenScanners::Fetched> OpenScanners::Fetch(std::int32_t id, std::size_t count,
                                                         ReplyBudget& budget, Owner owner) {
  std::unique_lock lock(mutex_);
  RemoveExpired();
  const auto found = ids_.find(id);
  if (found == ids_.end()) return std::nullopt;
  const EntryRef entry = found->second;
  if (entry->busy) Fail(ErrorCode::kInvalidArgument, "another call is fetching from this scanner");
  entry->busy = true;
  entry->owner = owner;
  if (entry->memory == 0) Grant(*entry);
  lock.unlock();

  Opened& opened = entry->opened;
  try {
    Fetched fetched{opened.scanner.Fetch(count, entry->memory, budget), opened.sorted};
    Release(entry);
    return fetched;
  } catch (...) {
    const std::string table = opened.table;
    Release(entry);
    RethrowIn("scan", table, "");
  }
}

// The grant shrinks as more scanners hold pages, so that many can keep their pages at once.
void OpenScanners::Grant(Entry& entry) {
  const std::size_t budget = limits_.memory / 2;
  entry.memory = std::max(kMinGrant, budget / (8 * ++holders_));
  granted_ += entry.memory;
  for (auto idle = entries_.begin(); idle != entries_.end() && granted_ > budget; ++idle) {
    if (idle->busy || idle->memory == 0) continue;
    idle->opened.scanner.DropPages();
    granted_ -= std::exchange(idle->memory, 0);
    --holders_;
  }
}

void OpenScanners::Release(EntryRef entry) {
  const std::scoped_lock lock(mutex_);
  entry->busy = false;
  entry->last_used = Clock::now();
  entries_.splice(entries_.end(), entries_, entry);
  if (entry->closed || !entry->opened.scanner.holds_pages()) {
    granted_ -= std::exchange(entry->memory, 0);
    --holders_;
  }
  if (entry->closed) entries_.erase(entry);
}

bool OpenScanners::Close(std::int32_t id) {
  const std::scoped_lock lock(mutex_);
  const auto found = ids_.find(id);
  if (found == ids_.end()) return false;
  Remove(found->second);
  return true;
}

void OpenScanners::CloseAll(Owner owner) {
  const std::scoped_lock lock(mutex_);
  for (auto next = entries_.begin(); next != entries_.end();) {
    if (const auto entry = next++; entry->owner == owner && !entry->closed) Remove(entry);
  }
}

void OpenScanners::CloseExpired() {
  const std::scoped_lock lock(mutex_);
  RemoveExpired();
}

std::size_t OpenScanners::size() const {
  const std::scoped_lock lock(mutex_);
  return ids_.size();
}

std::size_t OpenScanners::TakeEvictions() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(evictions_, 0);
}

void OpenScanners::Remove(EntryRef entry) {
  ids_.erase(entry->id);
  weight_ -= entry->weight;
  entry->closed = true;
  if (entry->busy) return;
  granted_ -= entry->memory;
  if (entry->memory != 0) --holders_;
  entries_.erase(entry);
}

void OpenScanners::RemoveExpired() {
  const Clock::time_point oldest = Clock::now() - limits_.scanner_timeout;
  for (auto next = entries_.begin(); next != entries_.end() && next->last_used < oldest;) {
    if (const auto entry = next++; !entry->busy) Remove(entry);
  }
}

// A program that never closes its scanners loses its own old ones, and harms nobody else.
void OpenScanners::RemoveFromLargestOwner() {
  std::map<Owner, std::size_t> weights;
  for (const auto& [id, entry] : ids_) weights[entry->owner] += entry->weight;
  const Owner largest =
      std::ranges::max_element(weights, {}, [](const auto& held) { return held.second; })->first;
  Remove(std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.owner == largest && !entry.closed; }));
  ++evictions_;
}

}  // namespace hbase_client::internal::server
