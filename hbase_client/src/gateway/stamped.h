#pragma once

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Whether a write carries all its own timestamps. Only then is it harmless to send twice: a
/// gateway goes on trying for minutes, so the first try can land after a later write.
bool IsStamped(const wire::Put& put);
bool IsStamped(const wire::Delete& deletion);
bool IsStamped(const wire::RowMutations& mutations);

}  // namespace hbase_client::internal
