#pragma once

// How Thrift1 spells columns and families, in both directions: the client adapter lowers Thrift2's
// structs to them, and the Thrift1 handler lifts them.

#include <string>
#include <string_view>

#include <hbase_client/wire/thrift1_types.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal::thrift1 {

/// Throws kUnsupported for something that the Thrift1 API has no way to say.
[[noreturn]] void Refuse(std::string_view what);

/// "family:qualifier".
std::string JoinColumn(std::string_view family, std::string_view qualifier);
/// The same, or the family alone.
std::string LowerColumn(const wire::Column& column);
wire::Column LiftColumn(std::string_view column);

/// The settings that Thrift1 knows of; any other is left out. One that is unset gets HBase's
/// default, where Thrift1's own would turn the block cache and the bloom filter off.
wire1::FamilyDescriptor LowerFamily(const wire::FamilyDescriptor& family);
/// Throws kInvalidArgument for an unknown compression or bloom filter.
wire::FamilyDescriptor LiftFamily(const wire1::FamilyDescriptor& family);

}  // namespace hbase_client::internal::thrift1
