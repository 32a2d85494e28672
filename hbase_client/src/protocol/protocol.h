#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>

#include "protocol/message_buffer.h"

namespace hbase_client::internal {

using apache::thrift::protocol::TMessageType;
using apache::thrift::protocol::TProtocol;
using apache::thrift::protocol::TType;

inline constexpr std::int32_t kLongestMethodName = 128;

[[noreturn]] inline void FailAsMalformed(const std::string& fault = "") {
  using apache::thrift::protocol::TProtocolException;
  throw TProtocolException(TProtocolException::INVALID_DATA, fault);
}

/// One of Thrift's protocols over a MessageBuffer. It reads bytes without copying them, and keeps
/// generated code from allocating for a length that a message only claims. The method's name is the
/// one string that Thrift's own reader still reads.
template <typename Base>
class Protocol final : public Base {
  static constexpr bool kBinary =
      std::is_same_v<Base, apache::thrift::protocol::TBinaryProtocolT<MessageBuffer>>;

 public:
  Protocol(const std::shared_ptr<MessageBuffer>& buffer, bool strict)
    requires kBinary
      : Base(buffer, kLongestMethodName, 0, strict, /*strict_write=*/true), buffer_(*buffer) {}
  explicit Protocol(const std::shared_ptr<MessageBuffer>& buffer)
    requires(!kBinary)
      : Base(buffer, kLongestMethodName, 0), buffer_(*buffer) {}

  /// A `binary` or `string`, good until the next read.
  std::string_view ReadBytes() {
    std::int32_t size = 0;
    if constexpr (kBinary) {
      this->readI32(size);
    } else {
      this->readVarint32(size);
    }
    return buffer_.Take(static_cast<std::uint32_t>(size));
  }

  /// Says that `count` rows of a scan are yet to be read. In either API each has a key and a cell.
  void ExpectRows(std::size_t count) {
    constexpr std::size_t kSmallestRow = kBinary ? 40 : 12;
    buffer_.Expect(count * kSmallestRow);
  }

  MessageBuffer& buffer() { return buffer_; }

  std::uint32_t readBinary_virt(std::string& into) override {
    into = ReadBytes();
    return 0;
  }

  std::uint32_t readString_virt(std::string& into) override { return readBinary_virt(into); }

  // Thrift's binary reader casts any byte to an enum, which is undefined for most. These look
  // first. NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
  std::uint32_t readMessageBegin(std::string& name, TMessageType& kind, std::int32_t& sequence) {
    if constexpr (kBinary) {
      // An old header has the kind after the method's name, and not before it.
      const auto size = static_cast<std::int32_t>(FrameSize(buffer_.Peek(4)));
      const bool is_old = !this->strict_read_ && size >= 0;
      CheckByte(is_old ? 4 + std::min(size, kLongestMethodName) : 3, TMessageType::T_ONEWAY);
    }
    return Base::readMessageBegin(name, kind, sequence);
  }

  std::uint32_t readFieldBegin(std::string& name, TType& type, std::int16_t& id) {
    CheckByte(0, TType::T_LIST);
    return Base::readFieldBegin(name, type, id);
  }

  std::uint32_t readListBegin(TType& type, std::uint32_t& size) {
    CheckByte(0, TType::T_LIST);
    return Base::readListBegin(type, size);
  }

  std::uint32_t readMapBegin(TType& key, TType& value, std::uint32_t& size) {
    CheckByte(0, TType::T_LIST);
    CheckByte(1, TType::T_LIST);
    return Base::readMapBegin(key, value, size);
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  std::uint32_t readMessageBegin_virt(std::string& name, TMessageType& kind,
                                      std::int32_t& sequence) override {
    return readMessageBegin(name, kind, sequence);
  }

  std::uint32_t readFieldBegin_virt(std::string& name, TType& type, std::int16_t& id) override {
    return readFieldBegin(name, type, id);
  }

  std::uint32_t readMapBegin_virt(TType& key, TType& value, std::uint32_t& size) override {
    readMapBegin(key, value, size);
    buffer_.ExpectItems(size);
    return 0;
  }

  std::uint32_t readListBegin_virt(TType& type, std::uint32_t& size) override {
    readListBegin(type, size);
    buffer_.ExpectItems(size);
    return 0;
  }

  std::uint32_t readSetBegin_virt(TType& type, std::uint32_t& size) override {
    return readListBegin_virt(type, size);
  }

  /// Thrift's own skip would read strings with its own readers, which trust the claimed length.
  std::uint32_t skip_virt(TType type) override {
    return apache::thrift::protocol::skip(static_cast<TProtocol&>(*this), type);
  }

 private:
  void CheckByte(std::size_t offset, std::uint8_t most) {
    if (kBinary && static_cast<std::uint8_t>(buffer_.Peek(offset + 1).back()) > most) {
      FailAsMalformed("it has an unknown type code");
    }
  }

  MessageBuffer& buffer_;
};

using BinaryProtocol = Protocol<apache::thrift::protocol::TBinaryProtocolT<MessageBuffer>>;
using CompactProtocol = Protocol<apache::thrift::protocol::TCompactProtocolT<MessageBuffer>>;

/// Unless it is `strict`, the binary protocol also takes the header of old clients.
inline std::shared_ptr<TProtocol> NewProtocol(const std::shared_ptr<MessageBuffer>& buffer,
                                              bool compact, bool strict) {
  if (compact) return std::make_shared<CompactProtocol>(buffer);
  return std::make_shared<BinaryProtocol>(buffer, strict);
}

/// Passes over a value. Always use this, not the concrete protocol's `skip`.
inline void Skip(TProtocol& in, TType type) { in.skip(type); }

/// Calls `read_field(id, type)` for each field. It returns false to have the field skipped.
template <typename In, typename ReadField>
void ReadStruct(In& in, const ReadField& read_field) {
  std::string unused_name;
  in.readStructBegin(unused_name);
  while (true) {
    TType type{};
    std::int16_t id = 0;
    in.readFieldBegin(unused_name, type, id);
    if (type == TType::T_STOP) break;
    if (!read_field(id, type)) Skip(in, type);
  }
  in.readStructEnd();
}

/// Begins a list of structs, and returns the length that it claims.
template <typename In>
std::uint32_t BeginStructs(In& in) {
  TType type{};
  std::uint32_t size = 0;
  in.readListBegin(type, size);
  if (size > 0 && type != TType::T_STRUCT) FailAsMalformed();
  return size;
}

}  // namespace hbase_client::internal
