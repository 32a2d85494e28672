#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <thrift/protocol/TProtocol.h>

#include "handlers/stream.h"
#include "serving/results.h"

namespace apache::thrift::transport {
class TMemoryBuffer;
}

namespace hbase_client::internal::server {

using apache::thrift::protocol::TProtocol;
using apache::thrift::protocol::TType;

template <typename Value>
concept GeneratedStruct = requires(const Value& value, TProtocol* out) { value.write(out); };

/// Writes one caller's replies, one at a time.
class ReplyWriter {
 public:
  explicit ReplyWriter(const Dialect& dialect);

  /// Says which call the next reply answers.
  void Address(const std::string& method, std::int32_t sequence);

  // Each reply is written by one call to ReturnNothing, Return or Abort.
  void ReturnNothing() {
    BeginResult();
    EndResult();
  }
  /// Field 0 is the call's result, and the others are the exceptions that it declares.
  template <typename Value>
  void Return(const Value& value, std::int16_t field = 0) {
    BeginResult();
    out_->writeFieldBegin("", TypeOf<Value>(), field);
    Write(value);
    EndResult();
  }
  /// Replies with a TApplicationException of the given type.
  void Abort(int type, const std::string& message);

  /// Returns the whole reply, framed if the requests are. Valid until the next reply or Trim.
  std::string_view Finish();
  /// Gives back the memory of a large reply.
  void Trim();

 private:
  template <typename Value>
  static constexpr TType TypeOf() {
    if constexpr (std::is_same_v<Value, bool>) {
      return TType::T_BOOL;
    } else if constexpr (std::is_integral_v<Value>) {
      return sizeof(Value) == sizeof(std::int64_t) ? TType::T_I64 : TType::T_I32;
    } else if constexpr (std::is_same_v<Value, std::string>) {
      return TType::T_STRING;
    } else if constexpr (GeneratedStruct<Value> || std::is_same_v<Value, Result>) {
      return TType::T_STRUCT;
    } else {
      return requires { typename Value::mapped_type; } ? TType::T_MAP : TType::T_LIST;
    }
  }

  void Begin(apache::thrift::protocol::TMessageType kind);
  void BeginResult();
  void EndResult();

  void Write(bool value) { out_->writeBool(value); }
  void Write(std::int32_t value) { out_->writeI32(value); }
  void Write(std::int64_t value) { out_->writeI64(value); }
  void Write(const std::string& value) { out_->writeBinary(value); }
  void Write(const GeneratedStruct auto& value) { value.write(out_.get()); }
  void Write(const Result& result);
  void Write(const Results& results);
  void Write(const Cells& cells);
  void Write(const RowResults& results);

  template <typename Item>
  void Write(const std::vector<Item>& list) {
    out_->writeListBegin(TypeOf<Item>(), static_cast<std::uint32_t>(list.size()));
    for (const Item& item : list) Write(item);
  }

  template <typename Value>
  void Write(const std::map<std::string, Value>& map) {
    out_->writeMapBegin(TType::T_STRING, TypeOf<Value>(), static_cast<std::uint32_t>(map.size()));
    for (const auto& [key, value] : map) {
      Write(key);
      Write(value);
    }
  }

  /// Calls `write` with a writer of rows whose protocol is inlined.
  template <typename WriteRows>
  void WithRowProtocol(const WriteRows& write);

  const Dialect dialect_;
  const std::shared_ptr<apache::thrift::transport::TMemoryBuffer> buffer_;
  std::unique_ptr<TProtocol> out_;
  std::string method_;
  std::int32_t sequence_ = 0;
};

}  // namespace hbase_client::internal::server
