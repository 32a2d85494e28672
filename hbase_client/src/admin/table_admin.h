#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include "table/cluster.h"

namespace hbase_client::internal {

// Table administration that preserves the marker family and the splits. Names must be canonical.

/// `descriptor` must have no marker. Splits at `split_points`, or else at the codec's own, and
/// checks the regions; an empty table that was split wrongly is dropped again. For a directory, it
/// also stores the codec's map with this `lease`.
void CreateTable(Cluster& cluster, wire::TableDescriptor descriptor, const keycodec::Codec& codec,
                 const std::optional<std::vector<std::string>>& split_points, Deadline deadline,
                 std::chrono::milliseconds lease = kDefaultLease);
/// Stores the codec's map in a directory that has none, and updates map rows that are out of date.
void CompleteDirectory(Cluster& cluster, const std::string& table, const keycodec::Codec& codec,
                       std::chrono::milliseconds lease);

/// Lets `edit` change the table's descriptor. hbsalt's own families are hidden from `edit` and
/// restored afterwards. This overwrites other clients' concurrent changes, so prefer EditFamilies.
void EditTable(Cluster& cluster, const std::string& table,
               const std::function<void(wire::TableDescriptor&)>& edit, Deadline deadline);
/// Lets `edit` change the user's families, and makes one call for each that it adds, changes or
/// removes, in that order.
void EditFamilies(Cluster& cluster, const std::string& table,
                  const std::function<void(std::vector<wire::FamilyDescriptor>&)>& edit,
                  Deadline deadline);

/// Stops every copy into the table by deleting its fence family, except the fence named `spared`.
void DropFences(Cluster& cluster, const std::string& table, Deadline deadline,
                std::string_view spared = {});

/// Waits until no client can still use a descriptor read before this call. Returns the wait.
Clock::duration AwaitLayoutLeases(const Cluster& cluster);

/// Whether the table is enabled; nullopt if it does not exist.
std::optional<bool> EnabledIfExists(Backend& backend, const std::string& table, Deadline deadline);
/// Returns false if the table was already in that state.
bool SetEnabled(Cluster& cluster, const std::string& table, bool enabled, Deadline deadline);
/// These two take an enabled or a disabled table.
void TruncateTable(Cluster& cluster, const std::string& table, Deadline deadline);
void DropTable(Cluster& cluster, const std::string& table, Deadline deadline);

void AttachCodec(Cluster& cluster, const std::string& table, const keycodec::Codec& codec,
                 bool force, Deadline deadline);
void DetachCodec(Cluster& cluster, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
