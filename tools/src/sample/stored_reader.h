#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "batching/stored_table.h"
#include "scan/range_pager.h"

namespace hbase_client::internal::tools {

/// Reads single pages of a table in stored keys, whatever its codec. It passes over the marker
/// family, and leaves the servers' block caches alone. Safe to share between threads.
class StoredReader {
 public:
  /// `families` are the user's.
  StoredReader(std::shared_ptr<StoredTable> table,
               const std::vector<wire::FamilyDescriptor>& families);

  const std::shared_ptr<StoredTable>& table() const { return table_; }
  /// What a scan of this table starts from.
  const wire::Scan& scan() const { return scan_; }

  /// The pager's next page, of about `rows` rows. Requires !pager.done().
  Rows Read(wire::Scan scan, RangePager& pager, std::size_t rows) const;

 private:
  std::shared_ptr<StoredTable> table_;
  wire::Scan scan_;
};

}  // namespace hbase_client::internal::tools
