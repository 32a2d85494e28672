#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <hbase_client/error.h>

namespace hbase_client::internal {

/// Throws the Error subclass that goes with the code. An exception that is being handled is nested.
[[noreturn]] void Fail(ErrorDetails details);
[[noreturn]] void Fail(ErrorCode code, std::string reason);

/// Whether a failure of this kind may be over by the next try.
inline bool IsTransient(ErrorCode code) {
  return code == ErrorCode::kConnection || code == ErrorCode::kTimeout ||
         code == ErrorCode::kUnavailable;
}

/// In a catch block: throws the current Error again, saying which call it ended. A keycodec::Error
/// becomes kInvalidArgument. Any other exception passes unchanged.
[[noreturn]] void RethrowIn(std::string_view operation, std::string_view table,
                            std::string_view key);

/// Runs one public call, so that whatever it throws names the operation, the table and the key.
template <typename Body>
decltype(auto) InContext(std::string_view operation, std::string_view table, std::string_view key,
                         Body&& body) {
  try {
    return std::forward<Body>(body)();
  } catch (...) {
    RethrowIn(operation, table, key);
  }
}

}  // namespace hbase_client::internal
