#include "handlers/reply_writer.h"

#include <algorithm>

#include <thrift/TApplicationException.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TBufferTransports.h>

#include "backend/timestamps.h"
#include "protocol/message_buffer.h"

namespace hbase_client::internal::server {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::transport::TMemoryBuffer;
using Binary = apache::thrift::protocol::TBinaryProtocolT<TMemoryBuffer>;
using Compact = apache::thrift::protocol::TCompactProtocolT<TMemoryBuffer>;

constexpr std::uint32_t kFirstSize = 1 << 10;
constexpr std::uint32_t kKeptSize = 512 << 10;
/// HBase's code for a cell that holds a value.
constexpr std::int8_t kPutType = 4;

std::uint32_t SizeOf(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

/// A protocol that writes rows from their views.
template <typename Base>
class RowProtocol final : public Base {
 public:
  using Base::Base;

  /// Omits `stale` and `partial` when they are false, which is quicker to read. A result that is
  /// `alone` (not in a list) always has them, since the caller may read it into a reused struct.
  void WriteResult(const Row& row, bool partial, bool alone) {
    WriteStruct([&] {
      if (!row.key().empty()) WriteBytesField(1, row.key());
      this->writeFieldBegin("", TType::T_LIST, 2);
      this->writeListBegin(TType::T_STRUCT, SizeOf(row.cells()));
      for (const Cell& cell : row.cells()) WriteColumnValue(cell);
      if (alone || row.stale()) WriteBoolField(3, row.stale());
      if (alone || partial) WriteBoolField(4, partial);
    });
  }

  void WriteRowResult(const Row& row, bool sorted) {
    WriteStruct([&] {
      WriteBytesField(1, row.key());
      if (sorted) {
        this->writeFieldBegin("", TType::T_LIST, 3);
        this->writeListBegin(TType::T_STRUCT, SizeOf(row.cells()));
        for (const Cell& cell : row.cells()) WriteNamedCell(cell);
      } else {
        this->writeFieldBegin("", TType::T_MAP, 2);
        this->writeMapBegin(TType::T_STRING, TType::T_STRUCT, SizeOf(row.cells()));
        for (const Cell& cell : row.cells()) {
          WriteColumnName(cell);
          WriteCell(cell);
        }
      }
    });
  }

  void WriteCell(const Cell& cell) {
    WriteStruct([&] {
      WriteBytesField(1, cell.value);
      WriteTimestampField(2, cell);
    });
  }

 private:
  void WriteColumnValue(const Cell& cell) {
    WriteStruct([&] {
      WriteBytesField(1, cell.family);
      WriteBytesField(2, cell.qualifier);
      WriteBytesField(3, cell.value);
      if (cell.timestamp != kLatest) WriteTimestampField(4, cell);  // See NewThrift1Backend.
      this->writeFieldBegin("", TType::T_BYTE, 6);
      this->writeByte(kPutType);
    });
  }

  void WriteNamedCell(const Cell& cell) {
    WriteStruct([&] {
      this->writeFieldBegin("", TType::T_STRING, 1);
      WriteColumnName(cell);
      this->writeFieldBegin("", TType::T_STRUCT, 2);
      WriteCell(cell);
    });
  }

  void WriteStruct(const auto& write_fields) {
    this->writeStructBegin("");
    write_fields();
    this->writeFieldStop();
    this->writeStructEnd();
  }

  void WriteBoolField(std::int16_t id, bool value) {
    this->writeFieldBegin("", TType::T_BOOL, id);
    this->writeBool(value);
  }

  void WriteTimestampField(std::int16_t id, const Cell& cell) {
    this->writeFieldBegin("", TType::T_I64, id);
    this->writeI64(cell.timestamp);
  }

  void WriteBytesField(std::int16_t id, std::string_view bytes) {
    this->writeFieldBegin("", TType::T_STRING, id);
    WriteJoined(bytes);
  }

  void WriteColumnName(const Cell& cell) {
    WriteJoined(cell.family, std::string_view(":"), cell.qualifier);
  }

  void WriteJoined(auto... parts) {
    const std::uint32_t size = (SizeOf(parts) + ...);
    if constexpr (std::is_same_v<Base, Binary>) {
      this->writeI32(static_cast<std::int32_t>(size));
    } else {
      this->writeVarint32(size);
    }
    (WriteRaw(parts), ...);
  }

  void WriteRaw(std::string_view bytes) {
    if (bytes.empty()) return;
    this->trans_->write(reinterpret_cast<const std::uint8_t*>(bytes.data()), SizeOf(bytes));
  }
};

}  // namespace

ReplyWriter::ReplyWriter(const Dialect& dialect)
    : dialect_(dialect), buffer_(std::make_shared<TMemoryBuffer>(kFirstSize)) {
  if (dialect.compact) {
    out_ = std::make_unique<RowProtocol<Compact>>(buffer_);
  } else {
    out_ = std::make_unique<RowProtocol<Binary>>(buffer_);
  }
}

void ReplyWriter::Address(const std::string& method, std::int32_t sequence) {
  method_ = method;
  sequence_ = sequence;
}

void ReplyWriter::Begin(apache::thrift::protocol::TMessageType kind) {
  buffer_->resetBuffer();
  if (dialect_.framed) {
    buffer_->getWritePtr(sizeof(std::uint32_t));
    buffer_->wroteBytes(sizeof(std::uint32_t));
  }
  out_->writeMessageBegin(method_, kind, sequence_);
}

void ReplyWriter::BeginResult() {
  Begin(apache::thrift::protocol::T_REPLY);
  out_->writeStructBegin("");
}

void ReplyWriter::EndResult() {
  out_->writeFieldStop();
  out_->writeStructEnd();
}

void ReplyWriter::Abort(int type, const std::string& message) {
  Begin(apache::thrift::protocol::T_EXCEPTION);
  TApplicationException(TApplicationException::TApplicationExceptionType(type), message)
      .write(out_.get());
}

std::string_view ReplyWriter::Finish() {
  std::uint8_t* bytes = nullptr;
  std::uint32_t size = 0;
  buffer_->getBuffer(&bytes, &size);
  if (dialect_.framed) std::ranges::copy(FrameHeader(size - sizeof(std::uint32_t)), bytes);
  return {reinterpret_cast<const char*>(bytes), size};
}

void ReplyWriter::Trim() {
  if (buffer_->getBufferSize() > kKeptSize) buffer_->resetBuffer(kFirstSize);
}

template <typename WriteRows>
void ReplyWriter::WithRowProtocol(const WriteRows& write) {
  if (dialect_.compact) {
    write(static_cast<RowProtocol<Compact>&>(*out_));
  } else {
    write(static_cast<RowProtocol<Binary>&>(*out_));
  }
}

void ReplyWriter::Write(const Result& result) {
  WithRowProtocol(
      [&](auto& out) { out.WriteResult(result.row, /*partial=*/false, /*alone=*/true); });
}

void ReplyWriter::Write(const Results& results) {
  out_->writeListBegin(TType::T_STRUCT, SizeOf(results.rows));
  WithRowProtocol([&](auto& out) {
    for (std::size_t i = 0; i < results.rows.size(); ++i) {
      out.WriteResult(results.rows[i], !results.partial.empty() && results.partial[i],
                      /*alone=*/false);
    }
  });
}

void ReplyWriter::Write(const Cells& cells) {
  out_->writeListBegin(TType::T_STRUCT, SizeOf(cells.row.cells()));
  WithRowProtocol([&](auto& out) {
    for (const Cell& cell : cells.row.cells()) out.WriteCell(cell);
  });
}

void ReplyWriter::Write(const RowResults& results) {
  const auto found = [](const Row& row) { return !row.key().empty(); };
  out_->writeListBegin(TType::T_STRUCT,
                       static_cast<std::uint32_t>(std::ranges::count_if(results.rows, found)));
  WithRowProtocol([&](auto& out) {
    for (const Row& row : results.rows) {
      if (found(row)) out.WriteRowResult(row, results.sorted);
    }
  });
}

}  // namespace hbase_client::internal::server
