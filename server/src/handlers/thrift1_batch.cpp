#include "handlers/thrift1_batch.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "protocol/protocol.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal::server {
namespace {

constexpr std::int16_t kTable = 1;
constexpr std::int16_t kRows = 2;
constexpr std::int16_t kTimestamp = 3;

/// Records where each column or family of a row was last deleted, among the batch's puts.
class LastDeletes {
 public:
  /// `put` is the index that the puts of this entry have in Writes::puts, or would have.
  void Note(const wire1::RowMutations& entry, std::size_t put) {
    Columns& columns = rows_[entry.row];
    std::size_t cell = 0;
    for (const wire1::Mutation& mutation : entry.mutations) {
      if (mutation.is_delete) {
        columns[mutation.column] = {put, cell};
      } else {
        ++cell;
      }
    }
  }

  /// Removes the cells that a later delete covers, and any put that is left without cells.
  void DropCovered(std::vector<wire::Put>& puts) const {
    if (rows_.empty()) return;
    for (std::size_t put = 0; put < puts.size(); ++put) {
      const auto row = rows_.find(puts[put].row);
      if (row == rows_.end()) continue;
      std::vector<wire::Cell> cells = std::exchange(puts[put].cells, {});
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (Covers(row->second, cells[cell], {put, cell})) continue;
        puts[put].cells.push_back(std::move(cells[cell]));
      }
    }
    std::erase_if(puts, [](const wire::Put& put) { return put.cells.empty(); });
  }

 private:
  /// The index of a put, and of a cell in it. A delete has the position of the cell after it.
  using Position = std::pair<std::size_t, std::size_t>;
  /// The key is "family" or "family:qualifier".
  using Columns = std::map<std::string, Position>;

  static bool Covers(const Columns& deleted, const wire::Cell& cell, Position position) {
    const auto deleted_later = [&](const std::string& column) {
      const auto found = deleted.find(column);
      return found != deleted.end() && position < found->second;
    };
    return deleted_later(cell.family) ||
           deleted_later(thrift1::JoinColumn(cell.family, cell.qualifier));
  }

  std::unordered_map<std::string, Columns> rows_;
};

std::size_t ReadRows(TProtocol& in, Writes& writes) {
  const std::uint32_t count = BeginStructs(in);
  writes = {};
  writes.puts.reserve(count);
  LastDeletes last_deletes;
  wire1::RowMutations row;
  for (std::uint32_t i = 0; i < count; ++i) {
    row.row.clear();
    row.mutations.clear();
    row.read(&in);
    const std::size_t puts_before = writes.puts.size();
    const std::size_t deletes_before = writes.deletes.size();
    writes.Add(row.row, row.mutations);
    if (writes.deletes.size() != deletes_before) last_deletes.Note(row, puts_before);
  }
  last_deletes.DropCovered(writes.puts);
  return count;
}

wire1::Attributes ReadAttributes(TProtocol& in) {
  TType key_type{};
  TType value_type{};
  std::uint32_t count = 0;
  in.readMapBegin(key_type, value_type, count);
  wire1::Attributes attributes;
  for (std::string name; count > 0; --count) {
    in.readBinary(name);
    in.readBinary(attributes[name]);
  }
  return attributes;
}

}  // namespace

void RowBatch::Read(TProtocol& in, bool has_timestamp) {
  if (has_timestamp) timestamp = 0;  // HBase reads an omitted timestamp as 0.
  const std::int16_t attributes_id = has_timestamp ? kTimestamp + 1 : kTimestamp;
  ReadStruct(in, [&](std::int16_t id, TType type) {
    if (id == kTable && type == TType::T_STRING) {
      in.readBinary(table);
    } else if (id == kRows && type == TType::T_LIST) {
      rows = ReadRows(in, writes);
    } else if (id == kTimestamp && type == TType::T_I64 && has_timestamp) {
      in.readI64(timestamp);
    } else if (id == attributes_id && type == TType::T_MAP) {
      attributes = ReadAttributes(in);
    } else {
      return false;
    }
    return true;
  });
}

}  // namespace hbase_client::internal::server
