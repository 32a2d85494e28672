#include "server/thrift1_batch.h"

#include "thrift/reply.h"

namespace hbase_client::internal::server {
namespace {

constexpr std::int16_t kTable = 1;
constexpr std::int16_t kRows = 2;
constexpr std::int16_t kTimestamp = 3;

std::size_t ReadRows(TProtocol& in, Writes& writes) {
  const std::uint32_t count = BeginStructs(in);
  writes = {};
  writes.puts.reserve(count);
  wire1::RowMutations row;
  for (std::uint32_t i = 0; i < count; ++i) {
    row.row.clear();
    row.mutations.clear();
    row.read(&in);
    writes.Add(row.row, row.mutations);
  }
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
  if (has_timestamp) timestamp = 0;  // As HBase reads one that is left out.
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
