#pragma once

#include <string_view>
#include <vector>

#include <boost/algorithm/string/case_conv.hpp>

#include "frame/call.h"

namespace cli {

inline constexpr Flag kKeptVersionsFlag{
    .name = "versions", .value = "N", .help = "How many versions of a cell to keep"};
inline constexpr Flag kTtlFlag{
    .name = "ttl", .value = "DURATION", .help = "How long a cell lives, such as 7d, or forever"};

/// A Compression or a BloomFilter as its flag spells it: the first word of HBase's name.
std::string NameOf(auto setting) {
  const std::string_view name = hbase_client::ToString(setting);
  return boost::to_lower_copy(std::string(name.substr(0, name.find('_'))));
}

/// The names of all the enum's values, in order and joined by "|".
template <typename Enum>
std::string NamesOf() {
  std::string names = NameOf(Enum{});
  for (int next = 1; !NameOf(Enum{next}).empty(); ++next) names += "|" + NameOf(Enum{next});
  return names;
}

inline const std::string kCompressionNames = NamesOf<hbase_client::Compression>();
inline const std::string kBloomNames = NamesOf<hbase_client::BloomFilter>();
inline const Flag kCompressionFlag{.name = "compression",
                                   .value = kCompressionNames,
                                   .help = "How HBase compresses the family's files"};
inline const Flag kBloomFlag{
    .name = "bloom", .value = kBloomNames, .help = "The kind of Bloom filter"};

/// The family settings that the flags above give.
hbase_client::FamilySettings SettingsOf(const Call& call);
/// The families that `flag` names, each with SettingsOf(call).
std::vector<hbase_client::Family> FamiliesOf(const Call& call, std::string_view flag);

/// As --ttl spells it.
std::string TtlText(std::chrono::seconds ttl);

}  // namespace cli
