#include "tests/directory/simulation.h"

#include <algorithm>
#include <list>
#include <optional>

#include "tests/directory/simulated_world.h"

namespace hbase_client::test {
namespace {

using internal::Clock;
using internal::Lease;
using internal::MapRevision;
using internal::MapTest;
using internal::MoveMachine;
using internal::StoredMap;
using keycodec::RowRange;
using Step = MoveMachine::Step;

/// The table is never replaced here, so its descriptor's lease has no end.
Lease LeaseOn(const std::shared_ptr<const MapRevision>& map, Clock::time_point from) {
  internal::Route route{.rules = {std::make_shared<internal::Layout>(), map->codec(), 0},
                        .map = map};
  return {std::make_shared<internal::Route>(std::move(route)), Clock::time_point::max(),
          from + map->lease()};
}

class SimulatedClient {
 public:
  explicit SimulatedClient(SimulatedWorld& world) : world_(world) {
    Renew();
    Begin();
  }

 private:
  void Renew() {
    world_.Later([this, sent = world_.now()] {
      const auto routes = world_.copy(world_.Below(3));
      if (routes->revision() < world_.map().revision)
        ++world_.coverage().renewals_from_lagging_copies;
      world_.Later([this, sent, routes] {
        const Clock::time_point from =
            world_.Has(Weakness::kLeaseCountedFromTheReply) ? world_.now() : sent;
        newest_ = LeaseOn(routes, from);
        world_.After(SimulatedWorld::kLease * world_.Between(1, 6) / 8, [this] { Renew(); });
      });
    });
  }

  void Begin() {
    const std::string key = world_.PickFrom(SimulatedWorld::kKeys);
    lease_ = newest_;
    used_ = lease_.route ? lease_.route->map : nullptr;
    effects_.clear();
    const bool routed = lease_.Covers(world_.now()) && used_->map().Find(key) != nullptr;
    if (routed && world_.OneIn(2)) {
      world_.OneIn(2) ? Get(key) : Scan();
    } else if (routed && !used_->Frozen(key) && (key != "az" || world_.OneIn(20))) {
      Write(key);
    } else {
      world_.After(SimulatedWorld::kLease / 8, [this] { Begin(); });
    }
  }

  void Read(const std::string& key) {
    const bool routed = used_->map().Find(key) != nullptr;
    const int value = routed ? world_.Read(used_->codec().Encode(key)).value : 0;
    effects_.push_back(&world_.Record({.kind = Effect::Kind::kRead, .key = key, .value = value}));
  }

  void Get(const std::string& key) {
    world_.Later([this, key] {
      Read(key);
      Reply([this, key](const MapRevision& routes) { return routes.ReadsLike(*used_, key); });
    });
  }

  void Scan() {
    world_.Later([this] {
      for (const char* key : SimulatedWorld::kKeys) Read(key);
      Reply(
          [this](const MapRevision& routes) { return routes.ReadsLike(*used_, RowRange::All()); });
    });
  }

  void Write(const std::string& key) {
    const auto land = [this, key, stored = used_->codec().Encode(key)]() -> Effect& {
      const Timestamp now = world_.NextTimestamp();
      const int value = world_.OneIn(5) ? 0 : static_cast<int>(now);
      value == 0 ? world_.Delete(stored, now) : world_.Put(stored, {value, now});
      return world_.Record({.key = key, .value = value});
    };
    if (world_.OneIn(20)) {  // The client gives up, and the gateway goes on trying.
      world_.After(SimulatedWorld::kLease * world_.Between(1, 120) / 10, land);
      world_.Later([this] { Begin(); });
      return;
    }
    world_.Later([this, key, land] {
      effects_.push_back(&land());
      Reply([this, key](const MapRevision& routes) { return routes.WritesLike(*used_, key); });
    });
  }

  void Reply(const MapTest& test) {
    world_.Later([this, test] {
      world_.Has(Weakness::kLeaseCheckedBeforeSending) ? End(true) : CheckRoute(world_.now(), test);
    });
  }

  void CheckRoute(Clock::time_point replied, const MapTest& test) {
    if (lease_.Covers(replied)) {
      End(true);
    } else if (newest_.Covers(replied)) {
      End(internal::CheckRoute(lease_, newest_, replied, test) == internal::RouteCheck::kGood);
    } else {
      world_.After(SimulatedWorld::kLease / 8,
                   [this, replied, test] { CheckRoute(replied, test); });
    }
  }

  void End(bool counted) {
    Coverage& coverage = world_.coverage();
    const bool wrote = effects_.front()->kind == Effect::Kind::kWrite;
    int& successes = wrote ? coverage.acknowledged_writes : coverage.accepted_reads;
    ++(counted ? successes : coverage.overtaken_calls);
    for (Effect* effect : effects_) effect->counted = counted;
    Begin();
  }

  SimulatedWorld& world_;
  Lease newest_;
  // The call in flight.
  Lease lease_;
  std::shared_ptr<const MapRevision> used_;
  std::vector<Effect*> effects_;
};

class SimulatedMover {
 public:
  explicit SimulatedMover(SimulatedWorld& world) : world_(world) { Rest(); }

 private:
  using Writes = std::deque<SimulatedWorld::Task>;

  void Rest() {
    world_.After(SimulatedWorld::kLease * world_.Between(1, 20) / 10,
                 [this, seen = world_.map().revision] { Begin(seen); });
  }

  /// It takes over a move that seems to be stuck, and now and then one that does not.
  void Begin(std::uint64_t seen_before) {
    const StoredMap& current = world_.map();
    const bool settled = current.phase == internal::MovePhase::kSettled;
    if (!settled && !world_.OneIn(current.revision == seen_before ? 3 : 12)) {
      Rest();
      return;
    }
    machine_.emplace(current, settled ? std::optional(NewMove(current)) : std::nullopt,
                     world_.NextTimestamp());
    world_.Later([this] { Perform(); });
  }

  StoredMap NewMove(StoredMap map) const {
    std::vector<keycodec::DirectoryMap::Entry> wanted;
    for (const char* prefix : SimulatedWorld::kPrefixes) {
      if (world_.OneIn(2))
        wanted.push_back(
            {prefix, static_cast<std::uint32_t>(world_.Between(1, SimulatedWorld::kShards))});
    }
    const std::uint32_t last = map.last_generation;
    if (world_.Has(Weakness::kGenerationReused)) map.last_generation = 0;
    map = internal::BeginMove(std::move(map), {SimulatedWorld::kShards, std::move(wanted)});
    if (!map.frozen()) map.last_generation = last;
    return map;
  }

  void Perform() {
    step_ = machine_->step();
    const StoredMap& map = machine_->map();
    switch (step_) {
      case Step::kPublish:
        Send(
            {[this, map] { world_.WriteCopy(1, map); }, [this, map] { world_.WriteCopy(2, map); }});
        break;
      case Step::kSwap:
        Swap();
        break;
      case Step::kWait:
        world_.After(MoveMachine::WaitFor(map), [this] { Report(&MoveMachine::Succeeded); });
        break;
      case Step::kCopy:
        Send(CopyRows());
        break;
      case Step::kSweep:
        Send(SweepRows());
        break;
      case Step::kEnd:
        world_.coverage().endings.insert(machine_->ending());
        Rest();
        break;
    }
  }

  void Swap() {
    const auto swap = [this, expected = machine_->map(), next = machine_->proposal()] {
      return world_.Swap(expected, next);
    };
    if (world_.OneIn(30)) {
      GiveUp(swap);
    } else if (swap()) {
      Report(&MoveMachine::Succeeded);
    } else {
      world_.Later(
          [this] { Report([this](MoveMachine& machine) { machine.Superseded(world_.map()); }); });
    }
  }

  Writes CopyRows() const {
    Writes writes;
    for (const internal::Transfer& transfer : internal::TransfersOf(machine_->map())) {
      const std::string from = transfer.from.prefix();
      for (const std::string& key : world_.KeysIn(transfer.keys.WithPrefix(from))) {
        writes.emplace_back([this, to = transfer.to.prefix() + key.substr(from.size()),
                             row = world_.Read(key)] { world_.Put(to, row); });
      }
    }
    return writes;
  }

  bool CopyDiffers() const {
    return std::ranges::any_of(internal::TransfersOf(machine_->map()), [&](const auto& transfer) {
      return std::ranges::any_of(SimulatedWorld::kKeys, [&](const char* key) {
        return transfer.keys.Contains(key) &&
               world_.Read(transfer.from.prefix() + key) != world_.Read(transfer.to.prefix() + key);
      });
    });
  }

  Writes SweepRows() const {
    Writes writes;
    for (const RowRange& range : machine_->garbage()) {
      for (const std::string& key : world_.KeysIn(range)) {
        writes.emplace_back(
            [this, key, row = world_.Read(key)] { world_.Delete(key, row.timestamp); });
      }
    }
    return writes;
  }

  /// One after the other, each at its own pace.
  void Send(Writes writes) {
    if (writes.empty()) {
      const bool differs = step_ == Step::kCopy && CopyDiffers();
      if (differs) ++world_.coverage().differing_copies;
      Report(differs ? &MoveMachine::Differed : &MoveMachine::Succeeded);
    } else if (world_.OneIn(step_ == Step::kSweep ? 6 : 40)) {
      GiveUp(writes.front());
    } else {
      world_.Later([this, writes]() mutable {
        writes.front()();
        writes.pop_front();
        Send(std::move(writes));
      });
    }
  }

  void GiveUp(SimulatedWorld::Task write) {
    if (!world_.OneIn(4))
      world_.After(SimulatedWorld::kLease * world_.Between(0, 200) / 10, std::move(write));
    Report(&MoveMachine::Failed);
  }

  void Report(const std::function<void(MoveMachine&)>& outcome) {
    outcome(*machine_);
    if (world_.OneIn(25)) {
      world_.coverage().crashes.emplace(step_, machine_->map().phase);
      Rest();
    } else {
      world_.Later([this] { Perform(); });
    }
  }

  SimulatedWorld& world_;
  std::optional<MoveMachine> machine_;
  Step step_ = Step::kEnd;
};

}  // namespace

std::string Simulate(std::uint64_t seed, Weakness weakness, Coverage& coverage) {
  SimulatedWorld world(seed, weakness, coverage);
  std::list<SimulatedClient> clients;
  for (int i = 0; i < 4; ++i) clients.emplace_back(world);
  SimulatedMover one(world);
  SimulatedMover other(world);
  world.RunFor(SimulatedWorld::kLease * 80);

  // A write that was lost shows here at the latest.
  const MapRevision last(world.map());
  for (const char* key : SimulatedWorld::kKeys) {
    if (last.map().Find(key) == nullptr) continue;
    world.Record({.kind = Effect::Kind::kRead,
                  .key = key,
                  .value = world.Read(last.codec().Encode(key)).value,
                  .counted = true});
  }
  return world.FindViolation();
}

}  // namespace hbase_client::test
