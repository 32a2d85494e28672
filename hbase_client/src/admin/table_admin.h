#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include "table/cluster.h"

namespace hbase_client::internal {

// Administration that keeps a table's marker and its splits. Names are canonical.

/// `descriptor` has no marker. Splits at `split_points`, or else at the codec's own, and reads the
/// regions back; a table that can't be made as asked is not left behind. A directory gets its
/// codec's map, under `lease`.
void CreateTable(Cluster& cluster, wire::TableDescriptor descriptor, const keycodec::Codec& codec,
                 const std::optional<std::vector<std::string>>& split_points, Deadline deadline,
                 std::chrono::milliseconds lease = kDefaultLease);
/// Stores the codec's map in a directory that has none, and mends copies that are behind.
void CompleteDirectory(Cluster& cluster, const std::string& table, const keycodec::Codec& codec,
                       std::chrono::milliseconds lease);

/// Lets `edit` change the table's descriptor, from which hbsalt's own families are hidden and which
/// gets them back. It undoes whatever another client changes meanwhile, so it is only for what
/// EditFamilies can't do.
void EditTable(Cluster& cluster, const std::string& table,
               const std::function<void(wire::TableDescriptor&)>& edit, Deadline deadline);
/// Lets `edit` change the user's families, and makes one call for each that it adds, changes or
/// removes, in that order.
void EditFamilies(Cluster& cluster, const std::string& table,
                  const std::function<void(std::vector<wire::FamilyDescriptor>&)>& edit,
                  Deadline deadline);

/// Stops every copy into the table, but for the one whose fence is `spared`.
void DropFences(Cluster& cluster, const std::string& table, Deadline deadline,
                std::string_view spared = {});

/// Returns once no client can be using a descriptor that it read before this call. Gives the time
/// that this took.
Clock::duration AwaitLayoutLeases(const Cluster& cluster);

/// Whether the table is enabled; nullopt if it does not exist.
std::optional<bool> EnabledIfExists(Backend& backend, const std::string& table, Deadline deadline);
/// Returns whether that changed anything.
bool SetEnabled(Cluster& cluster, const std::string& table, bool enabled, Deadline deadline);
/// These two take an enabled or a disabled table.
void TruncateTable(Cluster& cluster, const std::string& table, Deadline deadline);
void DropTable(Cluster& cluster, const std::string& table, Deadline deadline);

void AttachCodec(Cluster& cluster, const std::string& table, const keycodec::Codec& codec,
                 bool force, Deadline deadline);
void DetachCodec(Cluster& cluster, const std::string& table, Deadline deadline);

}  // namespace hbase_client::internal
