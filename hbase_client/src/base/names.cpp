#include "base/names.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr std::string_view kDefaultNamespace = "default";

/// HBase also accepts non-ASCII letters, so all non-ASCII bytes are left for HBase to check.
bool IsWordByte(unsigned char byte) {
  return byte >= 0x80 || byte == '_' || std::isalnum(byte) != 0;
}

bool IsQualifier(std::string_view name) {
  return !name.empty() && IsWordByte(name.front()) && name != "zookeeper" &&
         std::ranges::all_of(name, [](char c) { return IsWordByte(c) || c == '-' || c == '.'; });
}

}  // namespace

void CheckNamespaceName(std::string_view name) {
  if (name.empty() || !std::ranges::all_of(name, IsWordByte)) {
    Fail(ErrorCode::kInvalidArgument,
         keycodec::Quote(name) + " is not a namespace name: use letters, digits and '_'");
  }
}

std::string CanonicalTableName(std::string_view name) {
  const wire::TableName parts = ToWireName(name);
  CheckNamespaceName(parts.name_space);
  if (!IsQualifier(parts.qualifier)) {
    Fail(ErrorCode::kInvalidArgument,
         keycodec::Quote(name) +
             " is not a table name: use [NAMESPACE:]NAME, of letters, digits, '_', '-' and '.', "
             "not beginning with '-' or '.', and other than 'zookeeper'");
  }
  return FromWireName(parts);
}

wire::TableName ToWireName(std::string_view name) {
  const std::size_t colon = name.find(':');
  const bool qualified = colon != std::string_view::npos;
  wire::TableName parts;
  parts.__set_name_space(std::string(qualified ? name.substr(0, colon) : kDefaultNamespace));
  parts.qualifier = qualified ? name.substr(colon + 1) : name;
  return parts;
}

std::string FromWireName(const wire::TableName& name) {
  if (name.name_space.empty() || name.name_space == kDefaultNamespace) return name.qualifier;
  return name.name_space + ":" + name.qualifier;
}

}  // namespace hbase_client::internal
