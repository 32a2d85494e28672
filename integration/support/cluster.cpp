#include "integration/support/cluster.h"

#include <cstdlib>
#include <random>

#include <hbase_client/testing/table_fixture.h>

namespace hbase_client::test {

std::string Thrift2Url() { return testing::TestUrl(); }

std::uint16_t GatewayPort() {
  const std::string url = Thrift2Url();
  return static_cast<std::uint16_t>(std::stoi(url.substr(url.find(':') + 1)));
}

std::string Thrift1Url() {
  const char* url = std::getenv("HBSALT_THRIFT1_URL");
  return url ? url : "localhost:9091";
}

std::string UniqueName(std::string_view stem) {
  return std::string(stem) + "_" + std::to_string(std::random_device{}());
}

}  // namespace hbase_client::test
