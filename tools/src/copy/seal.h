#pragma once

#include <hbase_client/table.h>

namespace hbase_client::internal::tools {

/// Asks HBase whether the table is read-only now.
bool IsSealed(const Table& table);

}  // namespace hbase_client::internal::tools
