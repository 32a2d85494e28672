// Every public header in one file, so that two which clash fail to compile.

#include <hbase_client/advise.h>
#include <hbase_client/check.h>
#include <hbase_client/client.h>
#include <hbase_client/copy.h>
#include <hbase_client/directory.h>
#include <hbase_client/doctor.h>
#include <hbase_client/error.h>
#include <hbase_client/export.h>
#include <hbase_client/filter.h>
#include <hbase_client/heat_map.h>
#include <hbase_client/import.h>
#include <hbase_client/log.h>
#include <hbase_client/move.h>
#include <hbase_client/mutation.h>
#include <hbase_client/proxy.h>
#include <hbase_client/read_options.h>
#include <hbase_client/repair.h>
#include <hbase_client/row.h>
#include <hbase_client/scanner.h>
#include <hbase_client/schema.h>
#include <hbase_client/serving.h>
#include <hbase_client/stats.h>
#include <hbase_client/table.h>
#include <hbase_client/verify.h>
#include <hbase_client/writer.h>
#include <keycodec/codec.h>
#include <keycodec/codec_options.h>
#include <keycodec/directory_map.h>
#include <keycodec/error.h>
#include <keycodec/escape.h>
#include <keycodec/row_range.h>
#include <keycodec/salt_draw.h>
#include <keycodec/scan_plan.h>

#if defined(BOOST_CONFIG_HPP) || defined(OPENSSL_VERSION_MAJOR) || defined(_THRIFT_THRIFT_H_)
#error "Only the drop-in's header may bring Boost, OpenSSL or Thrift into a user's program"
#endif

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include <gtest/gtest.h>

#include <hbase_client/salted_transport.h>
#include <hbase_client/testing/mock_gateway.h>
#include <hbase_client/testing/table_fixture.h>

namespace hbase_client::test {
namespace {

TEST(PublicHeaders, AreAllIncludedHere) {
  const std::filesystem::path root = HBSALT_SOURCE_DIR;
  std::ifstream file(root / "tests/api/headers_test.cpp");
  const std::string source(std::istreambuf_iterator<char>(file), {});
  for (const char* folder : {"keycodec/include", "hbase_client/include",
                             "hbase_client/testing/include", "server/include", "tools/include"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (entry.path().extension() != ".h") continue;
      const std::string name = entry.path().lexically_relative(root / folder);
      EXPECT_NE(source.find("#include <" + name + ">"), std::string::npos) << name;
    }
  }
}

}  // namespace
}  // namespace hbase_client::test
