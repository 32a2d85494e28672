// A table is dropped and created again with one codec after another, while a handle that outlives
// them all puts and gets through a relay that delays requests. One put is always held from before
// the drop until after the creation.

#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "integration/support/cluster.h"
#include "integration/support/relay.h"
#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::Codec;

/// The relay holds a request that has this text, if it was told to.
constexpr std::string_view kHeldPrefix = "held";
/// This is less than a call's deadline, so the caller is still waiting when its request goes on.
constexpr auto kLongestHold = 25s;
/// Stands for a table's number from when its drop begins until the next one has been created.
constexpr int kNoTable = -1;

/// Each key is put once, with itself as the value.
struct PutRecord {
  std::string key{};
  /// The number of the table that stood when the put began.
  int table = kNoTable;
  Outcome outcome = Outcome::kRefused;
};

/// Waits until `flag` has `value`, or for kLongestHold. Returns whether it has.
bool Await(const std::atomic<bool>& flag, bool value) {
  const Clock::time_point limit = Clock::now() + kLongestHold;
  while (flag != value && Clock::now() < limit) std::this_thread::sleep_for(10ms);
  return flag == value;
}

class Recreations final : public Workload {
 public:
  Recreations() : Workload("re-creations") { table_.Create(codecs_.front()); }

  void Run(Clock::time_point end) override {
    const Table handle = Client::Connect(relay_.address()).OpenTable(table_.name());
    {
      const std::jthread worker =
          Repeat(100ms, [&](int round) { PutAndGet(handle, Key("put", round)); });
      for (int next = 1; std::cmp_less_equal(next, codecs_.size()) || Clock::now() < end; ++next) {
        AwaitUse(handle, next - 1);
        Audit();
        Recreate(handle, next);
      }
      AwaitUse(handle, current_);
    }
    Audit();
    ExpectSome({"tables re-created", "puts held past a re-creation", "requests delayed",
                "puts acknowledged", "gets acknowledged", "puts audited"});
  }

 private:
  void Delay(std::string_view bytes) {
    if (bytes.find(kHeldPrefix) != std::string_view::npos && hold_next_.exchange(false)) {
      holding_ = true;
      if (!Await(holding_, false)) holding_ = false;
    } else if (++requests_ % 61 == 0) {
      Count("requests delayed");
      std::this_thread::sleep_for(3s);
    }
  }

  /// Returns the put's outcome.
  Outcome PutAndGet(const Table& handle, const std::string& key) {
    const int table = current_;
    const Outcome put = Count("puts", Attempt([&] { handle.Put(key, {{"d:v", key}}); }));
    {
      const std::scoped_lock lock(mutex_);
      puts_.push_back({key, table, put});
    }
    std::optional<Row> row;
    if (Count("gets", Attempt([&] { row = handle.Get(key); })) != Outcome::kAcknowledged)
      return put;
    if (row && row->find("d:v") != key) Violation("a get returned another value", key);
    if (!row && put == Outcome::kAcknowledged && table != kNoTable && table == current_) {
      Violation("the handle can't read its own put", key + " under " + SpecOf(table));
    }
    return put;
  }

  /// The handle must come to work on each new table.
  void AwaitUse(const Table& handle, int table) {
    const Clock::time_point limit = Clock::now() + 1min;
    while (PutAndGet(handle, Key("use", ++uses_)) != Outcome::kAcknowledged) {
      if (Clock::now() > limit) {
        Violation("the handle does not recover", SpecOf(table));
        return;
      }
      std::this_thread::sleep_for(100ms);
    }
    std::this_thread::sleep_for(1s);
  }

  void Recreate(const Table& handle, int next) {
    hold_next_ = true;
    std::future<Outcome> held =
        std::async(std::launch::async, [&] { return PutAndGet(handle, Key(kHeldPrefix, next)); });
    Await(holding_, true);
    current_ = kNoTable;
    table_.Drop();
    table_.Create(codecs_[next % codecs_.size()]);
    current_ = next;
    Count("tables re-created");
    if (holding_.exchange(false)) Count("puts held past a re-creation");
    Count("held puts", held.get());
  }

  /// A put of unknown outcome may lie anywhere, which would fail a scan, so this reads by key.
  void Audit() {
    std::unique_lock lock(mutex_);
    const std::vector<PutRecord> puts = std::exchange(puts_, {});
    lock.unlock();
    const std::set<std::string> stored = table_.StoredValues();
    const Table table = table_.Open();
    for (const PutRecord& put : puts) {
      const std::string detail =
          put.key + ", begun under " + SpecOf(put.table) + ", in a table of " + SpecOf(current_);
      if (put.outcome == Outcome::kRefused && stored.contains(put.key)) {
        Violation("a refused put was applied", detail);
      }
      if (put.outcome != Outcome::kAcknowledged) continue;
      if (put.table != current_ && !stored.contains(put.key)) continue;
      Count("puts audited");
      if (table.Get(put.key).value_or(Row()).find("d:v") != put.key) {
        Violation("an acknowledged put can't be read", detail);
      }
    }
  }

  std::string SpecOf(int table) const {
    return table == kNoTable ? "no table" : codecs_[table % codecs_.size()].spec();
  }

  const std::vector<Codec> codecs_ = {Codec::Hash(4), Codec(), Codec::Hash(8), ThreeZones()};
  const ScratchTable table_{"recreated"};
  /// The tables are numbered from 0.
  std::atomic<int> current_ = 0;
  int uses_ = 0;
  std::mutex mutex_;
  /// Those that have ended since the last audit.
  std::vector<PutRecord> puts_;

  std::atomic<int> requests_ = 0;
  std::atomic<bool> hold_next_ = false;
  std::atomic<bool> holding_ = false;
  const Relay relay_{GatewayPort(), [](std::string_view) { return Relay::Fate::kDeliver; },
                     [this](std::string_view bytes) { Delay(bytes); }};
};

}  // namespace

std::unique_ptr<Workload> NewRecreations() { return std::make_unique<Recreations>(); }

}  // namespace hbase_client::test
