#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/error.h>
#include <keycodec/codec.h>
#include "batching/stored_table.h"

namespace hbase_client::internal {

/// How long a reading of a table's descriptor is trusted. A name that is dropped stays unused for
/// this long, so a call that is answered within it has met the table that it was encoded for.
inline constexpr std::chrono::milliseconds kLayoutLease{1500};

/// All that follows from one state of a table's descriptor.
struct Layout {
  /// nullopt if it may not be read.
  std::optional<wire::TableDescriptor> descriptor{};
  /// A directory's has no map.
  keycodec::Codec codec{};
  /// The user's. Empty if the descriptor may not be read.
  std::vector<wire::FamilyDescriptor> families{};
  /// The marker family; empty if the table has none.
  std::string marker{};
  /// The families of copies into the table that are running or were interrupted.
  std::vector<std::string> fences{};
  /// Why writes are refused; empty if they are not.
  std::string read_only_reason{};
  /// False if some family has NEW_VERSION_BEHAVIOR, where a late copy of a put undoes a delete.
  bool may_resend = true;
  /// The family in which the cluster's clock can be read without a visible trace; empty if none.
  std::string clock_family{};
};

/// Reads a table's descriptor again and again. For one thread at a time.
class LayoutReader {
 public:
  /// `given` is the caller's codec. Where the descriptor may not be read, it is checked against the
  /// marker and then taken on trust.
  LayoutReader(std::shared_ptr<StoredTable> stored, std::optional<keycodec::Codec> given)
      : stored_(std::move(stored)), given_(std::move(given)) {}

  struct Reading {
    /// The same pointer for as long as the descriptor is the same.
    std::shared_ptr<const Layout> layout;
    bool enabled = true;
    /// When HBase was asked, which is when a lease on `layout` begins.
    Moment sent{};
  };

  /// `suspected` says that there is reason to think that the table has changed.
  Reading Read(bool suspected, Deadline deadline);

 private:
  std::optional<wire::TableDescriptor> AskMaster(Reading& reading, Deadline deadline);
  std::optional<wire::TableDescriptor> AskRegion(Deadline deadline) const;
  wire::TableDescriptor Completed(wire::TableDescriptor descriptor, bool suspected,
                                  Deadline deadline);

  const std::shared_ptr<StoredTable> stored_;
  const std::optional<keycodec::Codec> given_;
  std::shared_ptr<const Layout> layout_;
  Clock::time_point skip_master_until_;
  /// Why the master last gave no descriptor.
  ErrorDetails masters_failure_;
  /// The last partial descriptor, what it was completed to, and when to complete it again.
  wire::TableDescriptor partial_;
  wire::TableDescriptor completed_;
  Clock::time_point complete_again_at_;
};

}  // namespace hbase_client::internal
