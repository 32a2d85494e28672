#include "import/folding_writer.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kKeysRemembered = 1 << 18;
constexpr std::size_t kMostHeldBytes = 4 << 20;
constexpr std::size_t kBytesToHoldACell = 128;
/// A larger row goes at once, so that a refusal of its size comes while it is the current row.
constexpr std::size_t kLargestHeldRow = 64 << 10;

std::size_t BytesToHold(std::string_view key, const std::vector<ColumnValue>& cells) {
  std::size_t bytes = key.size();
  for (const auto& [column, value] : cells)
    bytes += column.size() + value.size() + kBytesToHoldACell;
  return bytes;
}

}  // namespace

FoldingWriter::FoldingWriter(const Table& table, const TableDescription& description)
    : writer_(table.NewWriter({.client_timestamps = true})), seen_(kKeysRemembered) {
  for (const Family& family : description.families) {
    versions_ = std::max<std::size_t>(versions_, family.settings.versions.value_or(INT_MAX));
  }
}

void FoldingWriter::Put(std::string_view key, const std::vector<ColumnValue>& cells) {
  if (IsRepeat(key)) {
    const std::size_t bytes = BytesToHold(key, cells);
    if (bytes > kLargestHeldRow || held_bytes_ > kMostHeldBytes) Release();
    if (bytes <= kLargestHeldRow) {
      Hold(key, cells);
      held_bytes_ += bytes;
      ++rows_;
      return;
    }
  }
  writer_.Put(key, cells);
  ++rows_;
  ++puts_;
}

bool FoldingWriter::IsRepeat(std::string_view key) {
  const std::size_t hash = std::hash<std::string_view>()(key);
  return std::exchange(seen_[hash % kKeysRemembered], hash) == hash || held_.contains(key);
}

void FoldingWriter::Hold(std::string_view key, const std::vector<ColumnValue>& cells) {
  Versions& row = held_[std::string(key)];
  for (const auto& [column, value] : cells) {
    std::vector<std::string>& values = row[std::string(column)];
    if (values.size() == versions_) values.erase(values.begin());
    values.emplace_back(value);
  }
}

void FoldingWriter::Release() {
  const auto held = std::exchange(held_, {});
  held_bytes_ = 0;
  // A round has one put for each key, and so fills whole batches. Round 0 has the newest values.
  std::vector<std::map<std::string_view, std::vector<ColumnValue>>> rounds;
  for (const auto& [key, row] : held) {
    for (const auto& [column, values] : row) {
      rounds.resize(std::max(rounds.size(), values.size()));
      for (std::size_t age = 0; age < values.size(); ++age) {
        rounds[age][key].push_back({.column = column, .value = values[values.size() - 1 - age]});
      }
    }
  }
  for (const auto& round : rounds) puts_ += round.size();
  for (; !rounds.empty(); rounds.pop_back()) {
    for (const auto& [key, cells] : rounds.back()) writer_.Put(key, cells);
  }
}

std::uint64_t FoldingWriter::applied() const {
  return writer_.applied() == puts_ && held_.empty() ? rows_ : writer_.applied();
}

}  // namespace hbase_client::internal::tools
