#include "backends/memory/memory_write.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

#include <boost/algorithm/string/predicate.hpp>

#include <keycodec/codec.h>
#include "backends/memory/memory_table.h"
#include "base/big_endian.h"
#include "base/errors.h"
#include "filter/comparison.h"

namespace hbase_client::internal {
namespace {

/// HBase's default hbase.client.keyvalue.maxsize, and what a cell takes besides its four strings.
constexpr std::size_t kMaxCellSize = 10 << 20;
constexpr std::size_t kCellOverhead = 20;

std::uint64_t ReadCounter(std::string_view value) {
  if (value.size() != sizeof(std::uint64_t)) {
    Fail(ErrorCode::kServer,
         "Field is not a long, it's " + std::to_string(value.size()) + " bytes wide");
  }
  return FromBigEndian<std::uint64_t>(value);
}

}  // namespace

MemoryWrite::MemoryWrite(MemoryTable& table) : table_(table) {
  const auto& attributes = table.descriptor().attributes;
  const auto fence = attributes.find("READONLY");
  if (fence != attributes.end() && boost::iequals(fence->second, "true")) {
    Fail(ErrorCode::kReadOnly, "region is read only");
  }
}

bool MemoryWrite::Holds(const std::string& key, const Check& check) {
  Require(check.op != wire::CompareOp::kNoOp, "a condition needs an operator");
  const std::optional<Version> stored = Find(key, check.family, check.qualifier);
  if (stored) put_time_ = std::max(now_, stored->timestamp);
  if (check.value.empty()) {
    return (!stored || stored->value.empty()) == (check.op != wire::CompareOp::kNotEqual);
  }
  static_assert(static_cast<int>(filter::Op::kGreater) == wire::CompareOp::kGreater);
  return stored &&
         internal::Holds(static_cast<filter::Op>(check.op), check.value.compare(stored->value));
}

void MemoryWrite::Add(const wire::Put& put) {
  Require(!put.cells.empty(), "a put needs a cell");
  // hbsalt's own cells may have a TTL. That only saves space, so mem:// accepts and ignores it.
  const bool is_own = keycodec::Codec::IsMarker(put.cells.front().family);
  is_own ? CheckStoredKey(put.row) : CheckWrite(put);
  for (const wire::Cell& cell : put.cells) {
    const Timestamp given = cell.__isset.timestamp ? cell.timestamp : put.timestamp;
    const bool dated = cell.__isset.timestamp || put.__isset.timestamp;
    AddCell({&put.row, cell.family, cell.qualifier, dated ? Resolve(true, given) : put_time_,
             cell.value});
  }
}

void MemoryWrite::Add(const wire::Delete& deletion) {
  using Type = wire::DeleteType;
  const std::string& key = deletion.row;
  CheckStoredKey(key);
  CheckAttributes(deletion.attributes);
  if (!deletion.__isset.columns || deletion.columns.empty()) {
    const Timestamp up_to =
        Resolve(deletion.__isset.timestamp && !deletion.__isset.columns, deletion.timestamp);
    for (const wire::FamilyDescriptor& family : table_.descriptor().families) {
      markers_.push_back({&key, family.name, std::nullopt, up_to, true});
    }
    return;
  }
  const Type::type type = deletion.type;
  std::map<std::pair<std::string, std::string>, int> newest_deleted;
  for (const wire::Column& column : deletion.columns) {
    const bool dated = column.__isset.timestamp;
    Require(dated || type != Type::kFamilyVersion, "deleting a family's version needs a timestamp");
    Marker marker{&key, table_.Family(column.family).name, std::nullopt,
                  Resolve(dated, column.timestamp), type == Type::kColumn || type == Type::kFamily};
    if (type == Type::kColumn || type == Type::kVersion) marker.qualifier = column.qualifier;
    if (type == Type::kVersion && !dated) {
      const int newer = newest_deleted[{column.family, column.qualifier}]++;
      if (const auto version = Find(key, column.family, column.qualifier, newer)) {
        marker.timestamp = version->timestamp;
      }
    }
    markers_.push_back(std::move(marker));
  }
}

Row MemoryWrite::Add(const wire::Increment& increment) {
  CheckWrite(increment);
  for (const wire::ColumnIncrement& column : increment.columns) {
    const std::optional<Version> current = Find(increment.row, column.family, column.qualifier);
    const std::uint64_t sum = (current ? ReadCounter(current->value) : 0) + column.amount;
    AddCell(
        {&increment.row, column.family, column.qualifier, Succeeding(current), ToBigEndian(sum)});
  }
  return NewCells(increment.row, !increment.__isset.return_results || increment.return_results);
}

Row MemoryWrite::Add(const wire::Append& append) {
  CheckWrite(append);
  for (const wire::Cell& cell : append.cells) {
    const std::optional<Version> current = Find(append.row, cell.family, cell.qualifier);
    AddCell({&append.row, cell.family, cell.qualifier, Succeeding(current),
             std::string(current ? current->value : "") + cell.value});
  }
  return NewCells(append.row, !append.__isset.return_results || append.return_results);
}

void MemoryWrite::Commit() {
  for (const Marker& marker : markers_) {
    table_.rows[*marker.key][marker.family].Delete(marker.qualifier, marker.timestamp,
                                                   marker.and_older);
  }
  for (const NewCell& cell : cells_) {
    table_.rows[*cell.key][cell.family].Put(cell.qualifier, cell.timestamp, cell.value,
                                            table_.Family(cell.family).max_versions);
  }
}

std::optional<MemoryWrite::Version> MemoryWrite::Find(const std::string& key,
                                                      const std::string& family,
                                                      const std::string& qualifier,
                                                      int newer) const {
  const wire::FamilyDescriptor& schema = table_.Family(family);
  const auto row = table_.rows.find(key);
  if (row == table_.rows.end() || !row->second.contains(family)) return std::nullopt;
  const auto& columns = row->second.at(family).columns();
  const auto column = columns.find(qualifier);
  if (column == columns.end() || std::ssize(column->second.versions) <= newer) return std::nullopt;
  const auto& [timestamp, value] = *std::next(column->second.versions.begin(), newer);
  if (HasExpired(schema, timestamp, newer, now_)) return std::nullopt;
  return Version{timestamp, value};
}

Timestamp MemoryWrite::Resolve(bool given, Timestamp timestamp) const {
  if (!given || timestamp == std::numeric_limits<Timestamp>::max()) return now_;
  Require(timestamp >= 0, "a timestamp can't be negative");
  return timestamp;
}

// HBase also adds 1 if the current cell has this same millisecond. In memory, writes are so fast
// that this would push a counter's timestamps into the future, where deletes would miss them.
Timestamp MemoryWrite::Succeeding(const std::optional<Version>& current) const {
  return current && current->timestamp > now_ ? current->timestamp + 1 : now_;
}

void MemoryWrite::AddCell(NewCell cell) {
  const std::size_t size = kCellOverhead + cell.key->size() +
                           table_.Family(cell.family).name.size() + cell.qualifier.size() +
                           cell.value.size();
  if (size > kMaxCellSize) Fail(ErrorCode::kTooLarge, "a cell may take 10 MiB, its key included");
  cells_.push_back(std::move(cell));
}

Row MemoryWrite::NewCells(const std::string& key, bool wanted) const {
  Require(!cells_.empty(), "an increment or an append needs a column");
  if (!wanted) return {};
  std::vector<Cell> cells;
  cells.reserve(cells_.size());
  for (const NewCell& cell : cells_) {
    cells.push_back({cell.family, cell.qualifier, cell.value, cell.timestamp});
  }
  std::ranges::sort(cells, {},
                    [](const Cell& cell) { return std::pair(cell.family, cell.qualifier); });
  PageBuilder builder;
  builder.CopyRow(key, cells);
  return builder.Finish().front();
}

}  // namespace hbase_client::internal
