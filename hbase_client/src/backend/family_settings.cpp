#include "backend/family_settings.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include <boost/algorithm/string/predicate.hpp>

namespace hbase_client::internal {
namespace {

constexpr auto kCompressionNames = std::views::values(kCompressions);
constexpr auto kBloomFilterNames = std::views::values(kBloomFilters);
constexpr std::array<std::string_view, 5> kBlockEncodingNames{"NONE", "PREFIX", "DIFF", "FAST_DIFF",
                                                              "ROW_INDEX_V1"};

std::optional<std::size_t> PositionOf(const auto& names, std::string_view name) {
  const auto found =
      std::ranges::find_if(names, [&](auto known) { return boost::iequals(known, name); });
  return found == names.end() ? std::nullopt : std::optional(found - names.begin());
}

std::string AttributeOf(const wire::FamilyDescriptor& family, const char* attribute) {
  const auto found = family.attributes.find(attribute);
  return found == family.attributes.end() ? "" : found->second;
}

std::string NameAt(const auto& names, std::size_t position) {
  return position < names.size() ? std::string(names[static_cast<std::ptrdiff_t>(position)]) : "";
}

std::string_view NameOf(const auto& settings, auto setting) {
  const auto found = std::ranges::find(settings, setting, [](const auto& it) { return it.first; });
  return found == settings.end() ? "" : found->second;
}

void SetAttribute(wire::FamilyDescriptor& family, const char* attribute, const std::string& value) {
  family.attributes[attribute] = value;
  family.__isset.attributes = true;
}

}  // namespace

std::string CompressionOf(const wire::FamilyDescriptor& family) {
  return family.__isset.compression ? NameAt(kCompressionNames, family.compression)
                                    : AttributeOf(family, "COMPRESSION");
}

std::string BloomFilterOf(const wire::FamilyDescriptor& family) {
  return family.__isset.bloom_filter ? NameAt(kBloomFilterNames, family.bloom_filter)
                                     : AttributeOf(family, "BLOOMFILTER");
}

void SetCompression(wire::FamilyDescriptor& family, const std::string& name) {
  if (const auto position = PositionOf(kCompressionNames, name)) {
    family.__set_compression(static_cast<wire::Compression::type>(*position));
  } else {
    SetAttribute(family, "COMPRESSION", name);
  }
}

void SetBloomFilter(wire::FamilyDescriptor& family, const std::string& name) {
  if (const auto position = PositionOf(kBloomFilterNames, name)) {
    family.__set_bloom_filter(static_cast<wire::BloomFilter::type>(*position));
  } else {
    SetAttribute(family, "BLOOMFILTER", name);
  }
}

void UnsetMisreportedFields(wire::FamilyDescriptor& family) {
  const auto has_no_value = [&](const char* attribute, const auto& names) {
    const std::string name = AttributeOf(family, attribute);
    return !name.empty() && !PositionOf(names, name);
  };
  if (has_no_value("COMPRESSION", kCompressionNames)) family.__isset.compression = false;
  if (has_no_value("BLOOMFILTER", kBloomFilterNames)) family.__isset.bloom_filter = false;
  if (has_no_value("DATA_BLOCK_ENCODING", kBlockEncodingNames))
    family.__isset.block_encoding = false;
}

}  // namespace hbase_client::internal

namespace hbase_client {

std::string_view ToString(Compression compression) {
  return internal::NameOf(internal::kCompressions, compression);
}

std::string_view ToString(BloomFilter filter) {
  return internal::NameOf(internal::kBloomFilters, filter);
}

}  // namespace hbase_client
