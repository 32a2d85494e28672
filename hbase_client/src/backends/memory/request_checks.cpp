#include "backends/memory/request_checks.h"

#include <keycodec/codec.h>
#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {

void RefuseInMemory(bool used, std::string_view feature) {
  if (used) Fail(ErrorCode::kUnsupported, "mem:// does not implement " + std::string(feature));
}

void Require(bool holds, std::string_view rule) {
  if (!holds) Fail(ErrorCode::kInvalidArgument, std::string(rule));
}

void CheckStoredKey(std::string_view key) {
  Require(!key.empty() && key.size() <= keycodec::kMaxKeySize, "a key must have 1 to 32767 bytes");
}

void CheckAttributes(const std::map<std::string, std::string>& attributes) {
  for (const auto& [name, value] : attributes) {
    const bool heeded = name.starts_with('_') || name.starts_with("acl") || name == "VISIBILITY";
    RefuseInMemory(heeded, "the attribute " + keycodec::Quote(name));
  }
}

}  // namespace hbase_client::internal
