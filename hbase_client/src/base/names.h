#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// "family:qualifier", cut at its first colon. "family" alone has no qualifier, whereas "family:"
/// has the empty one.
struct ColumnName {
  explicit ColumnName(std::string_view column) : family(column.substr(0, column.find(':'))) {
    if (family.size() < column.size()) qualifier = column.substr(family.size() + 1);
  }

  std::string_view family;
  std::optional<std::string_view> qualifier;
};

/// `name` without any "default:", so that a table has one name. Throws kInvalidArgument if HBase
/// would not accept it.
std::string CanonicalTableName(std::string_view name);
void CheckNamespaceName(std::string_view name);

wire::TableName ToWireName(std::string_view name);
std::string FromWireName(const wire::TableName& name);

}  // namespace hbase_client::internal
