#pragma once

#include <string_view>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

// Under random salt a key's versions lie in several stored rows, and HBase trims and filters each
// by itself. Whatever could then show a value that a plain table has overwritten, or needs the
// whole row at once, is refused here with kUnsupported. Filters are FilterPlan's matter.

void CheckUnderSalt(const wire::FamilyDescriptor& family);
void CheckUnderSalt(const wire::Get& get);
void CheckUnderSalt(const wire::Scan& scan);
void CheckUnderSalt(const wire::Put& put);
void CheckUnderSalt(const wire::Delete& deletion);
/// Of the mutations taken together; each is to be checked as well.
void CheckUnderSalt(const wire::RowMutations& mutations);

[[noreturn]] void RefuseUnderSalt(std::string_view what);

}  // namespace hbase_client::internal
