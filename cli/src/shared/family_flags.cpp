#include "shared/family_flags.h"

#include <algorithm>

namespace cli {
namespace {

using hbase_client::FamilySettings;
using std::chrono::seconds;

template <typename Enum>
std::optional<Enum> ChoiceOf(const Call& call, const Flag& flag) {
  if (!call.Has(flag.name)) return std::nullopt;
  const std::vector<std::string> choices = ChoicesOf(flag);
  return static_cast<Enum>(std::ranges::find(choices, *call.Text(flag.name)) - choices.begin());
}

std::optional<seconds> TtlOf(const Call& call) {
  if (!call.Has("ttl")) return std::nullopt;
  if (call.Text("ttl") == "forever") return FamilySettings::kForever;
  const std::chrono::milliseconds ttl = *call.Duration("ttl");
  if (ttl < seconds(1) || ttl >= FamilySettings::kForever || ttl % seconds(1) != seconds(0)) {
    throw UsageError("--ttl must be whole seconds, from 1s to 24855d, or forever");
  }
  return std::chrono::duration_cast<seconds>(ttl);
}

}  // namespace

FamilySettings SettingsOf(const Call& call) {
  return {.versions = call.Number("versions", 1, std::numeric_limits<int>::max()),
          .ttl = TtlOf(call),
          .compression = ChoiceOf<hbase_client::Compression>(call, kCompressionFlag),
          .bloom_filter = ChoiceOf<hbase_client::BloomFilter>(call, kBloomFlag)};
}

std::vector<hbase_client::Family> FamiliesOf(const Call& call, std::string_view flag) {
  std::vector<hbase_client::Family> families;
  for (const std::string& name : call.Texts(flag)) {
    families.emplace_back(ParseBytes("--" + std::string(flag), name), SettingsOf(call));
  }
  return families;
}

std::string TtlText(seconds ttl) {
  if (ttl == FamilySettings::kForever) return "forever";
  for (const auto& [unit, size] : {std::pair('d', 86400), {'h', 3600}, {'m', 60}}) {
    if (ttl.count() % size == 0) return std::to_string(ttl.count() / size) + unit;
  }
  return std::to_string(ttl.count()) + 's';
}

}  // namespace cli
