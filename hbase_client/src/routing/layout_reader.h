#pragma once

#include <memory>
#include <optional>

#include <hbase_client/error.h>
#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {

/// Reads a table's descriptor for each lease renewal. For one thread at a time.
class LayoutReader {
 public:
  /// `given` is the caller's codec. If the user may not read the descriptor, `given` is trusted
  /// once the table is found to have its marker family.
  LayoutReader(std::shared_ptr<StoredTable> stored, std::optional<keycodec::Codec> given)
      : stored_(std::move(stored)), given_(std::move(given)) {}

  struct Reading {
    /// The same pointer for as long as the descriptor is the same.
    std::shared_ptr<const Layout> layout;
    bool enabled = true;
    /// When HBase was asked, which is when a lease on `layout` begins.
    Clock::time_point sent{};
  };

  /// Set `suspected` if the table has probably changed; it bypasses backoff and cached results.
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
