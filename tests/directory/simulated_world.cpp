#include "tests/directory/simulated_world.h"

#include <algorithm>

namespace hbase_client::test {

using internal::MovePhase;
using internal::StoredMap;
using std::chrono::microseconds;

SimulatedWorld::SimulatedWorld(std::uint64_t seed, Weakness weakness, Coverage& coverage)
    : Dice(seed),
      weakness_(weakness),
      coverage_(coverage),
      first_(internal::FirstMap({kShards, {{"a", 1}, {"b", 2}}}, kLease)) {
  for (std::size_t index = 0; index < copies_.size(); ++index) WriteCopy(index, first_);
}

void SimulatedWorld::After(std::chrono::nanoseconds delay, Task task) {
  tasks_.emplace(now_ + delay, std::move(task));
}

void SimulatedWorld::Later(Task task) {
  const microseconds most = OneIn(25) ? kLease * Between(1, 6) : kLease / 16;
  After(microseconds(Below(most.count())), std::move(task));
}

void SimulatedWorld::RunFor(std::chrono::nanoseconds time) {
  for (const internal::Clock::time_point end = now_ + time; now_ < end;) {
    const auto task = tasks_.extract(tasks_.begin());
    now_ = task.key();
    task.mapped()();
  }
}

bool SimulatedWorld::Swap(const StoredMap& expected, const StoredMap& next) {
  if (first_ != expected) return false;
  first_ = Has(Weakness::kNone) ? internal::ParseStoredMap(internal::Serialize(next)) : next;
  WriteCopy(0, first_);
  return true;
}

void SimulatedWorld::WriteCopy(std::size_t index, const StoredMap& map) {
  if (copies_.at(index) && copies_.at(index)->revision() >= map.revision) return;
  const bool thawed_early = Has(Weakness::kNoFrozenAtNew) && map.phase == MovePhase::kFrozenAtNew;
  copies_.at(index) =
      std::make_shared<internal::MapRevision>(thawed_early ? internal::Thaw(map) : map);
}

SimulatedWorld::StoredRow SimulatedWorld::Read(const std::string& stored_key) const {
  const auto row = rows_.find(stored_key);
  return row == rows_.end() ? StoredRow() : row->second;
}

void SimulatedWorld::Put(const std::string& stored_key, StoredRow row) {
  if (row.timestamp > std::max(tombstones_[stored_key], Read(stored_key).timestamp)) {
    rows_[stored_key] = row;
  }
}

void SimulatedWorld::Delete(const std::string& stored_key, Timestamp up_to) {
  tombstones_[stored_key] = std::max(tombstones_[stored_key], up_to);
  if (Read(stored_key).timestamp <= up_to) rows_.erase(stored_key);
}

std::vector<std::string> SimulatedWorld::KeysIn(const keycodec::RowRange& stored) const {
  std::vector<std::string> keys;
  for (const auto& [key, row] : rows_) {
    if (stored.Contains(key)) keys.push_back(key);
  }
  return keys;
}

std::string SimulatedWorld::FindViolation() const {
  std::map<std::string, std::vector<int>> allowed;
  for (const Effect& effect : history_) {
    std::vector<int>& values = allowed.try_emplace(effect.key, 1, 0).first->second;
    if (effect.kind == Effect::Kind::kWrite) {
      if (effect.counted) values.clear();
      values.push_back(effect.value);
    } else if (effect.counted && std::ranges::count(values, effect.value) == 0) {
      return effect.key + " was read as " + std::to_string(effect.value) + " after " +
             std::to_string(values.front()) + " was acknowledged";
    }
  }
  return "";
}

}  // namespace hbase_client::test
