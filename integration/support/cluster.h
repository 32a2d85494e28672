#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hbase_client::test {

/// The Thrift2 gateway of the HBase under test: HBSALT_URL, or the local launcher's.
std::string Thrift2Url();
/// Its port, for a test that needs the local HBase and puts a relay before it.
std::uint16_t GatewayPort();
/// Its Thrift1 gateway: HBSALT_THRIFT1_URL, or the local launcher's.
std::string Thrift1Url();

/// A table name that begins with `stem` and that no other test or run uses.
std::string UniqueName(std::string_view stem);

}  // namespace hbase_client::test
