#include <gmock/gmock.h>

#include "admin/shell_command.h"
#include "backend/family_settings.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::test {
namespace {

TEST(FamilySettings, ACompressionThatThrift2MisreportsIsNotSentBack) {
  wire::FamilyDescriptor family;
  family.__set_compression(wire::Compression::kNone);
  family.__set_bloom_filter(wire::BloomFilter::kRow);
  family.__set_attributes({{"COMPRESSION", "BROTLI"}, {"BLOOMFILTER", "ROW"}});
  internal::UnsetMisreportedFields(family);
  EXPECT_FALSE(family.__isset.compression);
  EXPECT_TRUE(family.__isset.bloom_filter);
  EXPECT_EQ(internal::CompressionOf(family), "BROTLI");
}

TEST(FamilySettings, Thrift1CarriesSuchACompressionByName) {
  wire1::FamilyDescriptor family;
  family.name = "d:";
  family.compression = "BROTLI";
  wire::TableDescriptor descriptor;
  descriptor.families = {internal::thrift1::LiftFamily(family)};
  EXPECT_EQ(internal::thrift1::LowerFamily(descriptor.families[0]).compression, "BROTLI");
  EXPECT_THAT(internal::CreateCommand(descriptor, {}),
              ::testing::HasSubstr("COMPRESSION => 'BROTLI'"));
}

}  // namespace

}  // namespace hbase_client::test
