#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "routing/route.h"
#include "tests/directory/simulation.h"
#include "tests/support/differential/dice.h"

namespace hbase_client::test {

/// What a client did to one key, at the moment that it took effect.
struct Effect {
  enum class Kind { kWrite, kRead };

  Kind kind = Kind::kWrite;
  std::string key{};
  /// Unique to its put; 0 is no row.
  int value = 0;
  /// Whether the client took the call to have succeeded.
  bool counted = false;
};

/// The clock, the table and the three copies of its map, which all simulated processes share.
class SimulatedWorld : public Dice {
 public:
  using Task = std::function<void()>;

  static constexpr std::chrono::milliseconds kLease{100};
  static constexpr std::uint32_t kShards = 2;
  /// The first map has neither the subzone "ax" nor the zone "c".
  static constexpr std::array kPrefixes{"a", "ax", "b", "c"};
  /// "az" is seldom written, so that the loss of an old value shows.
  static constexpr std::array kKeys{"a1", "ax1", "az", "b1", "c1"};

  /// One version of one cell, under HBase's rule that a delete hides all up to its timestamp.
  struct StoredRow {
    int value = 0;
    Timestamp timestamp = 0;

    bool operator==(const StoredRow&) const = default;
  };

  SimulatedWorld(std::uint64_t seed, Weakness weakness, Coverage& coverage);

  internal::Clock::time_point now() const { return now_; }
  bool Has(Weakness weakness) const { return weakness == weakness_; }
  Coverage& coverage() const { return coverage_; }

  void After(std::chrono::nanoseconds delay, Task task);
  /// Mostly a moment from now, but sometimes leases.
  void Later(Task task);
  void RunFor(std::chrono::nanoseconds time);

  const internal::StoredMap& map() const { return first_; }
  const std::shared_ptr<const internal::MapRevision>& copy(std::size_t index) const {
    return copies_.at(index);
  }
  bool Swap(const internal::StoredMap& expected, const internal::StoredMap& next);
  /// A copy keeps the highest revision that it was given.
  void WriteCopy(std::size_t index, const internal::StoredMap& map);

  Timestamp NextTimestamp() { return ++timestamp_; }
  StoredRow Read(const std::string& stored_key) const;
  void Put(const std::string& stored_key, StoredRow row);
  void Delete(const std::string& stored_key, Timestamp up_to);
  std::vector<std::string> KeysIn(const keycodec::RowRange& stored) const;

  /// The reference stays good.
  Effect& Record(Effect effect) { return history_.emplace_back(std::move(effect)); }
  /// Each counted read must give the last counted write before it, or a later write whose outcome
  /// was unknown. Returns the first that does not, or "".
  std::string FindViolation() const;

 private:
  const Weakness weakness_;
  Coverage& coverage_;
  internal::Clock::time_point now_;
  std::multimap<internal::Clock::time_point, Task> tasks_;

  internal::StoredMap first_;
  std::array<std::shared_ptr<const internal::MapRevision>, 3> copies_;
  std::map<std::string, StoredRow> rows_;
  std::map<std::string, Timestamp> tombstones_;
  Timestamp timestamp_ = 0;
  std::deque<Effect> history_;
};

}  // namespace hbase_client::test
