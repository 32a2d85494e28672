#pragma once

#include <string_view>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

// Under random salt a key's versions lie in several stored rows, which HBase trims and filters
// separately. These throw kUnsupported for anything that could then show an overwritten value, or
// that needs the whole row at once. FilterPlan checks filters.

void CheckUnderSalt(const wire::FamilyDescriptor& family);
void CheckUnderSalt(const wire::Get& get);
void CheckUnderSalt(const wire::Scan& scan);
void CheckUnderSalt(const wire::Put& put);
void CheckUnderSalt(const wire::Delete& deletion);
/// Checks only the combination. The caller must also check each put and delete.
void CheckUnderSalt(const wire::RowMutations& mutations);

[[noreturn]] void RefuseUnderSalt(std::string_view what);

}  // namespace hbase_client::internal
