#pragma once

// Conversions of columns and families. To "lower" is to convert from Thrift2 to Thrift1, as the
// Thrift1 back end does for requests. To "lift" is to convert from Thrift1 to Thrift2.

#include <string>
#include <string_view>

#include <hbase_client/wire/thrift1_types.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal::thrift1 {

/// Throws kUnsupported for something that the Thrift1 API has no way to say.
[[noreturn]] void Refuse(std::string_view what);

/// "family:qualifier".
std::string JoinColumn(std::string_view family, std::string_view qualifier);
/// "family:qualifier", or just "family" if the column has no qualifier.
std::string LowerColumn(const wire::Column& column);
wire::Column LiftColumn(std::string_view column);

/// Converts the settings that Thrift1 has, and drops the others. An unset setting gets HBase's
/// default, because Thrift1's defaults would turn off the block cache and the bloom filter.
wire1::FamilyDescriptor LowerFamily(const wire::FamilyDescriptor& family);
/// Throws kInvalidArgument for an unknown compression or bloom filter.
wire::FamilyDescriptor LiftFamily(const wire1::FamilyDescriptor& family);

}  // namespace hbase_client::internal::thrift1
