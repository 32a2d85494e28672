#include "protocol/thrift1_forms.h"

#include <climits>

#include "backend/family_settings.h"
#include "backend/requests.h"
#include "base/names.h"

namespace hbase_client::internal::thrift1 {
namespace {

std::string NameOr(std::string name, bool given, const char* absent) {
  if (name.empty() && given) Refuse("an unknown compression or bloom filter");
  return name.empty() ? absent : std::move(name);
}

}  // namespace

void Refuse(std::string_view what) { FailAsUnsupported("a Thrift1 gateway", what); }

std::string JoinColumn(std::string_view family, std::string_view qualifier) {
  std::string column;
  column.reserve(family.size() + 1 + qualifier.size());
  column.append(family).append(":").append(qualifier);
  return column;
}

std::string LowerColumn(const wire::Column& column) {
  return column.__isset.qualifier ? JoinColumn(column.family, column.qualifier) : column.family;
}

wire::Column LiftColumn(std::string_view column) {
  const ColumnName name(column);
  wire::Column lifted;
  lifted.family = name.family;
  lifted.qualifier = name.qualifier.value_or("");
  lifted.__isset.qualifier = name.qualifier.has_value();
  return lifted;
}

wire1::FamilyDescriptor LowerFamily(const wire::FamilyDescriptor& family) {
  const auto& given = family.__isset;
  wire1::FamilyDescriptor lowered;
  lowered.name = JoinColumn(family.name, "");
  lowered.max_versions = given.max_versions ? family.max_versions : 1;
  lowered.compression = NameOr(CompressionOf(family), given.compression, "NONE");
  lowered.bloom_filter = NameOr(BloomFilterOf(family), given.bloom_filter, "ROW");
  lowered.in_memory = family.in_memory;
  lowered.block_cache = !given.block_cache || family.block_cache;
  lowered.ttl_seconds = given.ttl_seconds ? family.ttl_seconds : INT_MAX;
  return lowered;
}

wire::FamilyDescriptor LiftFamily(const wire1::FamilyDescriptor& family) {
  wire::FamilyDescriptor lifted;
  lifted.name = ColumnName(family.name).family;
  lifted.__set_max_versions(family.max_versions);
  SetCompression(lifted, family.compression);
  SetBloomFilter(lifted, family.bloom_filter);
  lifted.__set_in_memory(family.in_memory);
  lifted.__set_block_cache(family.block_cache);
  lifted.__set_ttl_seconds(family.ttl_seconds > 0 ? family.ttl_seconds : INT_MAX);
  return lifted;
}

}  // namespace hbase_client::internal::thrift1
