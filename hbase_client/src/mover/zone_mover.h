#pragma once

#include <exception>
#include <optional>

#include <hbase_client/move.h>
#include "directory/map_store.h"
#include "mover/move_machine.h"
#include "mover/zone_rows.h"

namespace hbase_client::internal {

/// Drives a MoveMachine against HBase. Use each instance for one call, on one thread.
class ZoneMover {
 public:
  /// `families`, `clock` and `timeout` are as for ZoneRows.
  ZoneMover(MapStore store, std::vector<wire::FamilyDescriptor> families, ClusterClock& clock,
            Clock::duration timeout, MoveOptions options = {});

  MoveReport Apply(const keycodec::DirectoryMap& wanted);
  MoveReport Resume();
  /// Moves every zone to a fresh generation, and copies nothing.
  void Truncate();

 private:
  StoredMap FinishEarlierMove(const keycodec::DirectoryMap* wanted);
  MoveReport Estimate(const StoredMap& begun);
  void Run(StoredMap current, std::optional<StoredMap> begun);
  void Perform(MoveMachine& machine);
  void Swap(MoveMachine& machine);
  void Copy(MoveMachine& machine);
  /// Reports that `stage` begins, and returns the callback that reports its row count.
  ZoneRows::OnProgress Begin(MoveStage stage) const;
  [[noreturn]] void FailToFinish(const MoveMachine& machine, const std::exception_ptr& cause) const;
  std::string Command(std::string_view name) const;

  const MapStore store_;
  const ZoneRows rows_;
  const Clock::duration timeout_;
  const MoveOptions options_;
  MoveReport report_;
  Clock::time_point frozen_since_;
  /// Whether this call may have changed the map.
  bool swapped_ = false;
  /// The key at which the last copy differed from its source.
  std::string difference_;
};

/// The zones of `map` that are moving.
std::vector<ZoneMove> MovesOf(const StoredMap& map);

}  // namespace hbase_client::internal
