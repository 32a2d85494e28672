#include "base/errors.h"

#include <exception>
#include <utility>

#include <keycodec/error.h>
#include <keycodec/escape.h>

namespace hbase_client {
namespace {

/// Such as "outcome unknown: put 'k' in table 'events': the connection was reset".
std::string Message(const ErrorDetails& details) {
  std::string call = details.operation;
  if (!details.key.empty()) call += " " + keycodec::Quote(details.key);
  if (!details.table.empty()) {
    call += (details.key.empty() ? " " : " in table ") + keycodec::Quote(details.table);
  }
  std::string message = details.code == ErrorCode::kOutcomeUnknown ? "outcome unknown: " : "";
  if (!details.operation.empty()) message += call + ": ";
  return message + Explain(details);
}

template <typename Subclass>
[[noreturn]] void Throw(ErrorDetails details) {
  if (!std::current_exception()) throw Subclass(std::move(details));
  std::throw_with_nested(Subclass(std::move(details)));
}

}  // namespace

std::string_view ToString(ErrorCode code) {
  switch (code) {
    using enum ErrorCode;
      // clang-format off
    case kInvalidArgument: return "invalid argument";
    case kUnsupported: return "unsupported";
    case kTableNotFound: return "table not found";
    case kTableExists: return "table exists";
    case kTableDisabled: return "table disabled";
    case kFamilyNotFound: return "family not found";
    case kNamespaceNotFound: return "namespace not found";
    case kCodecMismatch: return "codec mismatch";
    case kMisplacedRow: return "misplaced row";
    case kReadOnly: return "read only";
    case kPermissionDenied: return "permission denied";
    case kConnection: return "connection";
    case kAuthentication: return "authentication";
    case kTimeout: return "timeout";
    case kTooLarge: return "too large";
    case kUnavailable: return "unavailable";
    case kServer: return "server";
    case kOutcomeUnknown: return "outcome unknown";
    case kBatch: return "batch";
      // clang-format on
  }
  return "unknown";
}

std::string Explain(const ErrorDetails& details) {
  const Remedy& remedy = details.remedy;
  if (remedy.advice.empty()) return details.reason;
  return details.reason + ". To fix it, " + remedy.advice +
         (remedy.option.empty() ? "" : " the option " + remedy.option);
}

Error::Error(ErrorDetails details)
    : std::runtime_error(Message(details)),
      details_(std::make_shared<const ErrorDetails>(std::move(details))) {}

BatchError::BatchError(ErrorDetails details, std::vector<BatchFailure> failures)
    : Error(std::move(details)),
      failures_(std::make_shared<const std::vector<BatchFailure>>(std::move(failures))) {}

namespace internal {

void Fail(ErrorDetails details) {
  switch (details.code) {
    case ErrorCode::kConnection:
    case ErrorCode::kAuthentication:
      Throw<ConnectionError>(std::move(details));
    case ErrorCode::kTimeout:
      Throw<TimeoutError>(std::move(details));
    case ErrorCode::kServer:
    case ErrorCode::kUnavailable:
      Throw<ServerError>(std::move(details));
    case ErrorCode::kCodecMismatch:
    case ErrorCode::kMisplacedRow:
      Throw<CodecMismatchError>(std::move(details));
    case ErrorCode::kOutcomeUnknown:
      Throw<OutcomeUnknownError>(std::move(details));
    default:
      Throw<Error>(std::move(details));
  }
}

void Fail(ErrorCode code, std::string reason, Remedy remedy) {
  Fail({.code = code, .reason = std::move(reason), .remedy = std::move(remedy)});
}

void FailAsUnknown(ErrorDetails details) {
  if (details.code != ErrorCode::kOutcomeUnknown)
    details.cause = std::exchange(details.code, ErrorCode::kOutcomeUnknown);
  Fail(std::move(details));
}

void RethrowIn(std::string_view operation, std::string_view table, std::string_view key) {
  const auto fail_in_context = [&](ErrorDetails details) {
    details.operation = operation;
    details.table = table;
    if (details.key.empty()) details.key = key;
    Fail(std::move(details));
  };
  try {
    throw;
  } catch (const Error& error) {
    if (!error.details().operation.empty()) throw;
    fail_in_context(error.details());
  } catch (const keycodec::Error& error) {
    fail_in_context({.code = ErrorCode::kInvalidArgument, .reason = error.what()});
  }
  std::terminate();  // Both handlers throw.
}

}  // namespace internal
}  // namespace hbase_client
