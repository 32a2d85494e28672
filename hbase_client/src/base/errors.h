#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <hbase_client/error.h>

namespace hbase_client::internal {

/// Throws the Error subclass that goes with the code. An exception that is being handled is nested.
[[noreturn]] void Fail(ErrorDetails details);
[[noreturn]] void Fail(ErrorCode code, std::string reason, Remedy remedy = {});
/// Throws kOutcomeUnknown for a write that met this failure after it was sent.
[[noreturn]] void FailAsUnknown(ErrorDetails details);

/// Runs one of the calls that make up a write. Once the first is applied, any failure leaves the
/// outcome unknown.
template <typename Send>
void WritePart(bool first, const Send& send) {
  try {
    send();
  } catch (const Error& error) {
    if (first || error.may_have_applied()) throw;
    FailAsUnknown(error.details());
  }
}

/// Whether a failure with this code may go away if the call is retried.
inline bool IsTransient(ErrorCode code) {
  return code == ErrorCode::kConnection || code == ErrorCode::kTimeout ||
         code == ErrorCode::kUnavailable;
}

/// Call this in a catch block. It rethrows the current Error with the operation, table and key
/// added. A keycodec::Error becomes kInvalidArgument. Any other exception passes unchanged.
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
