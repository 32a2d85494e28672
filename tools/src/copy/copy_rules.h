#pragma once

#include <hbase_client/table.h>
#include "copy/whole_rows.h"

namespace hbase_client::internal::tools {

/// Throws unless `target` is another table, takes writes, and would keep all that `source` holds.
void CheckCanHold(const WholeRows& source, const WholeRows& target);

/// Throws if the table's cluster has visibility labels.
void CheckNoLabels(const Table& table);

/// Asks HBase whether the table is read-only now.
bool IsSealedNow(const Table& table);

}  // namespace hbase_client::internal::tools
