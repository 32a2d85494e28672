#pragma once

#include <map>
#include <string>
#include <string_view>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Throws kUnsupported if `used`.
void RefuseInMemory(bool used, std::string_view feature);

/// Throws kInvalidArgument unless `holds`. A real gateway says only "Internal error" for these.
void Require(bool holds, std::string_view rule);

void CheckStoredKey(std::string_view key);

/// HBase ignores attributes that it does not know. Those that it knows are refused.
void CheckAttributes(const std::map<std::string, std::string>& attributes);

/// Checks what puts, increments and appends share.
template <typename Write>
void CheckWrite(const Write& write) {
  CheckStoredKey(write.row);
  CheckAttributes(write.attributes);
  RefuseInMemory(write.__isset.visibility, "visibility labels");
}

}  // namespace hbase_client::internal
