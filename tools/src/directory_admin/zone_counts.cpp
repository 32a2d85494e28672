#include <algorithm>
#include <cctype>

#include "base/clock.h"
#include "directory_admin/balance.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::DirectoryMap;

/// These limits bound memory use when every row has a subzone of its own.
constexpr std::size_t kMaxSubzonesEach = 10'000;
constexpr std::size_t kMaxSubzones = 500'000;
constexpr std::size_t kMaxSubzoneSize = 256;
constexpr std::uint64_t kKeysPerProgressReport = 1024;

class ZoneCounter {
 public:
  ZoneCounter(const DirectoryMap& map, std::optional<char> delimiter, const SurveyOptions& options)
      : map_(map), delimiter_(delimiter), options_(options), zones_(map.entries().size()) {}

  void Count(Scanner keys, std::uint64_t RowCount::* counter) {
    for (const Row& row : keys) {
      if (++keys_ % kKeysPerProgressReport == 0 && options_.on_progress)
        options_.on_progress(keys_);
      const DirectoryMap::Entry* entry = map_.Find(row.key());
      if (entry == nullptr) continue;  // Its zone was added while we count.
      ZoneCount& zone = zones_[entry - map_.entries().data()];
      ++(zone.all.*counter);
      if (RowCount* subzone = SubzoneOf(zone, row.key(), entry->prefix.size()))
        ++(subzone->*counter);
    }
  }

  std::vector<ZoneCount> Finish() { return std::move(zones_); }

 private:
  RowCount* SubzoneOf(ZoneCount& zone, std::string_view key, std::size_t zone_size) {
    const std::size_t end = delimiter_ ? key.find(*delimiter_, zone_size) : std::string_view::npos;
    if (end == std::string_view::npos || end - zone_size > kMaxSubzoneSize) return nullptr;
    const std::string_view prefix = key.substr(0, end + 1);
    if (const auto known = zone.subzones.find(prefix); known != zone.subzones.end()) {
      return &known->second;
    }
    if (zone.subzones.size() == kMaxSubzonesEach || subzones_ == kMaxSubzones) return nullptr;
    ++subzones_;
    return &zone.subzones[std::string(prefix)];
  }

  const DirectoryMap& map_;
  const std::optional<char> delimiter_;
  const SurveyOptions& options_;
  std::vector<ZoneCount> zones_;
  std::size_t subzones_ = 0;
  std::uint64_t keys_ = 0;
};

}  // namespace

std::vector<ZoneCount> CountRows(const Table& table, const DirectoryMap& map,
                                 std::optional<char> delimiter, const SurveyOptions& options) {
  const auto since = Time().WallTime() - options.recent;
  ScanOptions keys{.unordered = true, .keys_only = true, .cache_blocks = false};
  ZoneCounter counter(map, delimiter, options);
  counter.Count(table.Scan(keycodec::RowRange::All(), keys), &RowCount::rows);
  keys.time_range = {.min = std::max<Timestamp>(since / std::chrono::milliseconds(1), 0)};
  counter.Count(table.Scan(keycodec::RowRange::All(), keys), &RowCount::recent_rows);
  return counter.Finish();
}

std::optional<char> CommonDelimiter(const DirectoryMap& map) {
  std::map<char, std::size_t> endings;
  for (const DirectoryMap::Entry& entry : map.entries()) {
    if (!entry.prefix.empty() &&
        std::isalnum(static_cast<unsigned char>(entry.prefix.back())) == 0) {
      ++endings[entry.prefix.back()];
    }
  }
  if (endings.empty()) return std::nullopt;
  return std::ranges::max_element(endings, {}, [](const auto& ending) { return ending.second; })
      ->first;
}

}  // namespace hbase_client::internal::tools
