#include "sample/stored_reader.h"

#include "schema/descriptors.h"

namespace hbase_client::internal::tools {

StoredReader::StoredReader(std::shared_ptr<StoredTable> table,
                           const std::vector<wire::FamilyDescriptor>& families)
    : table_(std::move(table)) {
  LimitToFamilies(scan_, families);
  scan_.__set_cache_blocks(false);
}

Rows StoredReader::Read(wire::Scan scan, RangePager& pager, std::size_t rows) const {
  PageRequest request{.scan = std::move(scan)};
  pager.Prepare(request, rows);
  Page page =
      table_->backend().ReadPage(table_->name(), request, After(table_->settings().timeout));
  pager.Advance(request, page);
  return std::move(page.rows);
}

}  // namespace hbase_client::internal::tools
