#include "backends/thrift/v2/rows.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "backends/thrift/channel.h"
#include "backends/thrift/reply.h"

namespace hbase_client::internal {
namespace {

template <typename In>
void ReadCell(In& in, PageBuilder& page) {
  Cell cell{};
  ReadStruct(in, [&](std::int16_t id, TType type) {
    if (type == TType::T_STRING && id == 1) {
      cell.family = page.Keep(in.ReadBytes());
    } else if (type == TType::T_STRING && id == 2) {
      cell.qualifier = page.Keep(in.ReadBytes());
    } else if (type == TType::T_STRING && id == 3) {
      cell.value = page.Keep(in.ReadBytes());
    } else if (type == TType::T_I64 && id == 4) {
      in.readI64(cell.timestamp);
    } else if (std::int8_t kind = 0; type == TType::T_BYTE) {
      in.readByte(kind);  // Every cell has one, and Skip is slower.
    } else {
      return false;
    }
    return true;
  });
  if (cell.family.empty()) FailAsMalformed();
  page.AddCell(cell);
}

template <typename In>
void ReadResult(In& in, PageBuilder& page) {
  std::string_view key;
  bool stale = false;
  ReadStruct(in, [&](std::int16_t id, TType type) {
    if (type == TType::T_STRING && id == 1) {
      key = page.Keep(in.ReadBytes());
    } else if (type == TType::T_LIST && id == 2) {
      for (std::uint32_t left = BeginStructs(in); left > 0; --left) ReadCell(in, page);
    } else if (bool flag = false; type == TType::T_BOOL) {
      in.readBool(flag);
      if (id == 3) stale = flag;
    } else {
      return false;
    }
    return true;
  });
  page.EndRow(key, stale);
}

}  // namespace

void ReadRow(Channel& channel, std::string_view method, PageBuilder& page) {
  channel.WithProtocol(
      [&](auto& in) { ReadReply(in, method, TType::T_STRUCT, [&] { ReadResult(in, page); }); });
}

void ReadRows(Channel& channel, std::string_view method, std::size_t count, PageBuilder& page) {
  channel.WithProtocol([&](auto& in) {
    ReadReply(in, method, TType::T_LIST, [&] {
      if (BeginStructs(in) != count) FailAsMalformed();
      for (std::size_t i = 0; i < count; ++i) ReadResult(in, page);
    });
  });
}

Page ReadScannedRows(Channel& channel, const PageRequest& request) {
  constexpr std::uint32_t kMaxReserved = 1 << 14;
  PageBuilder page;
  std::uint32_t count = 0;
  channel.WithProtocol([&](auto& in) {
    ReadReply(in, "getScannerResults", TType::T_LIST, [&] {
      count = BeginStructs(in);
      if (std::cmp_greater(count, request.rows)) FailAsMalformed();
      page.Reserve(std::min(count, kMaxReserved));
      for (std::uint32_t i = 0; i < count; ++i) {
        in.ExpectRows(count - i);
        if (i < 2 || page.bytes() < request.max_bytes) {
          ReadResult(in, page);
        } else {
          Skip(in, TType::T_STRUCT);
        }
      }
    });
  });
  return FinishPage(page, page.rows() < count);
}

}  // namespace hbase_client::internal
