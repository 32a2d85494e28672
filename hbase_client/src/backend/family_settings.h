#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include <hbase_client/schema.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Each setting with HBase's name for it, in the order of their values on the wire.
inline constexpr auto kCompressions =
    std::to_array<std::pair<Compression, std::string_view>>({{Compression::kLzo, "LZO"},
                                                             {Compression::kGzip, "GZ"},
                                                             {Compression::kNone, "NONE"},
                                                             {Compression::kSnappy, "SNAPPY"},
                                                             {Compression::kLz4, "LZ4"},
                                                             {Compression::kBzip2, "BZIP2"},
                                                             {Compression::kZstd, "ZSTD"}});
inline constexpr auto kBloomFilters = std::to_array<std::pair<BloomFilter, std::string_view>>(
    {{BloomFilter::kNone, "NONE"},
     {BloomFilter::kRow, "ROW"},
     {BloomFilter::kRowColumn, "ROWCOL"},
     {BloomFilter::kRowPrefix, "ROWPREFIX_FIXED_LENGTH"}});

// A setting that Thrift2's enums have no value for, such as BROTLI compression, is held in the
// family's attribute alone, and its field is unset.

/// Empty if the family does not say, or has a number that HBase does not know.
std::string CompressionOf(const wire::FamilyDescriptor& family);
std::string BloomFilterOf(const wire::FamilyDescriptor& family);

/// These take a name in any letter case.
void SetCompression(wire::FamilyDescriptor& family, const std::string& name);
void SetBloomFilter(wire::FamilyDescriptor& family, const std::string& name);

/// If Thrift2's enum lacks a setting's value, a gateway puts the default in the field and the real
/// value in the attribute. This unsets such fields, which would win if both were sent back.
void UnsetMisreportedFields(wire::FamilyDescriptor& family);

}  // namespace hbase_client::internal
