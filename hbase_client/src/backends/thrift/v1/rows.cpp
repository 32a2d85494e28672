#include "backends/thrift/v1/rows.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "backends/thrift/channel.h"
#include "backends/thrift/reply.h"
#include "base/names.h"

namespace hbase_client::internal::thrift1 {
namespace {

template <typename In>
class RowReader {
 public:
  RowReader(In& in, Timestamp oldest, PageBuilder& page) : in_(in), oldest_(oldest), page_(page) {}

  void Read() {
    std::string_view key;
    cells_.clear();
    ReadStruct(in_, [&](std::int16_t id, TType type) {
      if (id == 1 && type == TType::T_STRING) {
        key = page_.Keep(in_.ReadBytes());
      } else if (id == 2 && type == TType::T_MAP) {
        ReadMap();
      } else if (id == 3 && type == TType::T_LIST) {
        for (std::uint32_t left = BeginStructs(in_); left > 0; --left) ReadNamedCell();
      } else {
        return false;
      }
      return true;
    });
    std::erase_if(cells_, [&](const Cell& cell) { return cell.timestamp < oldest_; });
    if (cells_.empty()) return;
    if (key.empty() || std::ranges::count(cells_, "", &Cell::family) != 0) FailAsMalformed();
    for (const Cell& cell : cells_) page_.AddCell(cell);
    page_.EndRow(key);
  }

 private:
  /// The gateway sorts a map by whole column names, as signed bytes.
  void ReadMap() {
    TType key_type{};
    TType value_type{};
    std::uint32_t left = 0;
    in_.readMapBegin(key_type, value_type, left);
    if (left > 0 && (key_type != TType::T_STRING || value_type != TType::T_STRUCT)) {
      FailAsMalformed();
    }
    for (; left > 0; --left) {
      Cell& cell = cells_.emplace_back();
      ReadName(cell);
      ReadContent(cell);
    }
    std::ranges::sort(cells_, {}, [](const Cell& c) { return std::pair(c.family, c.qualifier); });
  }

  void ReadNamedCell() {
    Cell& cell = cells_.emplace_back();
    ReadStruct(in_, [&](std::int16_t id, TType type) {
      if (id == 1 && type == TType::T_STRING) {
        ReadName(cell);
      } else if (id == 2 && type == TType::T_STRUCT) {
        ReadContent(cell);
      } else {
        return false;
      }
      return true;
    });
  }

  void ReadName(Cell& cell) {
    const ColumnName name(page_.Keep(in_.ReadBytes()));
    cell.family = name.family;
    cell.qualifier = name.qualifier.value_or("");
  }

  void ReadContent(Cell& cell) {
    ReadStruct(in_, [&](std::int16_t id, TType type) {
      if (id == 1 && type == TType::T_STRING) {
        cell.value = page_.Keep(in_.ReadBytes());
      } else if (id == 2 && type == TType::T_I64) {
        in_.readI64(cell.timestamp);
      } else {
        return false;
      }
      return true;
    });
  }

  In& in_;
  const Timestamp oldest_;
  PageBuilder& page_;
  std::vector<Cell> cells_;
};

}  // namespace

RowsRead ReadRows(Channel& channel, std::string_view method, const RowLimits& limits,
                  PageBuilder& page) {
  RowsRead read;
  channel.WithProtocol([&](auto& in) {
    ReadReply(in, method, TType::T_LIST, [&] {
      read.received = BeginStructs(in);
      if (read.received > limits.rows) FailAsMalformed();
      RowReader reader(in, limits.oldest, page);
      for (std::size_t i = 0; i < read.received; ++i) {
        in.ExpectRows(read.received - i);
        read.cut = page.rows() >= 2 && page.bytes() >= limits.max_bytes;
        if (read.cut) {
          Skip(in, TType::T_STRUCT);
        } else {
          reader.Read();
        }
      }
    });
  });
  return read;
}

Row NameCells(std::string_view key, const std::vector<std::string>& columns,
              const std::vector<wire1::Cell>& cells) {
  if (cells.size() != columns.size()) FailAsMalformed();
  if (cells.empty()) return {};
  std::vector<Cell> named;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const ColumnName name(columns[i]);
    named.push_back({name.family, name.qualifier.value_or(""), cells[i].value, cells[i].timestamp});
  }
  PageBuilder page;
  page.CopyRow(key, named);
  return std::move(page.Finish().front());
}

}  // namespace hbase_client::internal::thrift1
