#include "import/duplicate_finder.h"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kPartitions = 256;
constexpr std::size_t kBlockSize = 7 << 10;
/// A partition that is still large after this many splits holds a few keys repeated many times.
/// Searching it takes little memory, since each key is held once.
constexpr std::size_t kMaxLevels = 3;
constexpr std::size_t kMaxExamples = 10;

void Record(std::string_view key, std::uint64_t first_line, std::uint64_t line,
            ImportReport& report) {
  ++report.duplicate_rows;
  std::vector<DuplicateKey>& examples = report.duplicates;
  if (examples.size() == kMaxExamples) {
    if (line > examples.back().line) return;
    examples.pop_back();
  }
  examples.insert(std::ranges::upper_bound(examples, line, {}, &DuplicateKey::line),
                  {.key = std::string(key), .first_line = first_line, .line = line});
}

}  // namespace

DuplicateFinder::DuplicateFinder(std::size_t partition_limit, std::size_t depth)
    : partition_limit_(partition_limit), depth_(depth), partitions_(kPartitions, kBlockSize) {}

void DuplicateFinder::Add(std::string_view key, std::uint64_t line) {
  partitions_.Add((std::hash<std::string_view>()(key) >> (8 * depth_)) % kPartitions, line, key);
}

void DuplicateFinder::Report(ImportReport& report) const {
  for (std::size_t partition = 0; partition < kPartitions; ++partition) {
    if (partitions_.bytes(partition) <= partition_limit_ || depth_ + 1 == kMaxLevels) {
      Search(partition, report);
      continue;
    }
    DuplicateFinder finer(partition_limit_, depth_ + 1);
    partitions_.Replay(partition,
                       [&](std::uint64_t line, std::string_view key) { finer.Add(key, line); });
    finer.Report(report);
  }
}

void DuplicateFinder::Search(std::size_t partition, ImportReport& report) const {
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<std::pmr::string, std::uint64_t> first_lines(&arena);
  first_lines.reserve(std::min<std::uint64_t>(partitions_.bytes(partition), partition_limit_) / 32);
  std::pmr::string probe;
  partitions_.Replay(partition, [&](std::uint64_t line, std::string_view key) {
    const auto [first, is_new] = first_lines.try_emplace(probe.assign(key), line);
    if (!is_new) Record(key, first->second, line, report);
  });
}

}  // namespace hbase_client::internal::tools
