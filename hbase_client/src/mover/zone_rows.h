#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "directory/map_store.h"
#include "mover/transitions.h"
#include "scan/cursor.h"
#include "stamping/cluster_clock.h"
#include "transfer/row_writer.h"

namespace hbase_client::internal {

/// Copies, compares and deletes the rows of moving zones, in stored keys and bounded memory.
class ZoneRows {
 public:
  /// Called periodically with the number of rows done so far. If it throws, the work stops.
  using OnProgress = std::function<void(std::uint64_t rows)>;

  /// Whether a write, with these deletes, may be sent to a table that has this map.
  using Allows = std::function<bool(const std::vector<wire::Delete>&, const StoredMap&)>;

  struct Amount {
    std::uint64_t rows = 0;
    std::uint64_t bytes = 0;
  };

  /// `families` are the user's; none if they are not known. Each call to HBase gets `timeout`.
  ZoneRows(MapStore store, std::vector<wire::FamilyDescriptor> families, ClusterClock& clock,
           Clock::duration timeout)
      : store_(std::move(store)),
        families_(std::move(families)),
        clock_(clock),
        timeout_(timeout) {}

  /// Throws unless the gateway can read all that the families keep.
  void VerifyReadable() const;
  /// Reads all that Copy would, and writes nothing.
  Amount Measure(const std::vector<Transfer>& transfers, const OnProgress& on_progress) const;
  /// Copies TransfersOf(attempt): every version, with its timestamp. It stops once `attempt` is no
  /// longer the table's map.
  Amount Copy(const StoredMap& attempt, const OnProgress& on_progress) const;
  /// The first logical key whose row is not the same at both places, if there is one.
  std::optional<std::string> Compare(const std::vector<Transfer>& transfers,
                                     const OnProgress& on_progress) const;
  /// Deletes the rows in `garbage`. Fails if the current map uses one, or has another table id.
  void Sweep(std::uint64_t table_id, const std::vector<keycodec::RowRange>& garbage,
             const OnProgress& on_progress) const;

 private:
  enum class Reading { kInOrder, kInAnyOrder, kWithoutValues };

  std::unique_ptr<Cursor> Read(const std::vector<keycodec::RowRange>& ranges,
                               Reading reading) const;
  int VersionsToRead() const;
  Amount WriteEach(Cursor& rows, const OnProgress& on_progress, const Allows& allows,
                   const std::function<void(const Row&, RowWriter&)>& write) const;

  MapStore store_;
  std::vector<wire::FamilyDescriptor> families_;
  ClusterClock& clock_;
  Clock::duration timeout_;
};

}  // namespace hbase_client::internal
