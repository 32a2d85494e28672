#pragma once

// Reads replies of either API field by field, for calls whose generated readers would build an
// object for every row and cell. `in` is the concrete protocol that Channel::WithProtocol gives.

#include <cstdint>
#include <string>
#include <string_view>

#include <thrift/TApplicationException.h>

#include <hbase_client/wire/thrift2_types.h>
#include "protocol/protocol.h"

namespace hbase_client::internal {

/// Reads the reply to `method`, whose result `read_result()` reads. An exception that the method
/// declares is thrown as wire::IoError: in both APIs they all begin with their message.
template <typename In, typename ReadResult>
void ReadReply(In& in, std::string_view method, TType result_type, const ReadResult& read_result) {
  std::string name;
  auto kind = apache::thrift::protocol::T_CALL;
  std::int32_t sequence = 0;
  in.readMessageBegin(name, kind, sequence);
  if (kind == apache::thrift::protocol::T_EXCEPTION) {
    apache::thrift::TApplicationException exception;
    exception.read(&in);
    in.buffer().readEnd();
    // NOLINTNEXTLINE(bugprone-exception-copy-constructor-throws): it is Thrift's own type.
    throw apache::thrift::TApplicationException(exception.getType(), exception.what());
  }
  if (kind != apache::thrift::protocol::T_REPLY || name != method) FailAsMalformed();

  int results = 0;
  bool failed = false;
  wire::IoError error;
  ReadStruct(in, [&](std::int16_t id, TType type) {
    if (type != (id == 0 ? result_type : TType::T_STRUCT)) FailAsMalformed();
    if (id == 0) {
      ++results;
      read_result();
    } else {
      failed = true;
      error.read(&in);
    }
    return true;
  });
  in.buffer().readEnd();
  if (failed) throw std::move(error);
  if (results != 1) FailAsMalformed();
}

}  // namespace hbase_client::internal
