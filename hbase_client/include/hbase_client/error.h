#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hbase_client {

enum class ErrorCode {
  kInvalidArgument,  ///< A malformed URL, name, key, value or filter. Nothing was sent.
  kUnsupported,      ///< This codec or gateway can't answer the call as a plain table would.
  kTableNotFound,
  kTableExists,
  kTableDisabled,
  kFamilyNotFound,
  kNamespaceNotFound,
  kCodecMismatch,  ///< The table's marker can't be read, or names another codec.
  kMisplacedRow,   ///< A stored row is not where the table's codec puts it.
  kReadOnly,       ///< The handle, the table or the gateway takes no writes.
  kPermissionDenied,
  kConnection,  ///< No gateway could be reached or understood.
  kAuthentication,
  kTimeout,
  kTooLarge,        ///< A request or a reply passes the gateway's or the client's size limit.
  kUnavailable,     ///< The gateway answered that HBase, or a region, is out of reach for now.
  kServer,          ///< Any other failure that HBase reported.
  kOutcomeUnknown,  ///< A write failed after it was sent: it may be applied, now or later.
  kBatch,           ///< A Writer could not confirm every mutation.
};

/// The code's name, such as "table not found".
std::string_view ToString(ErrorCode code);

/// How to fix a failure. The advice is for people, and the other members are for programs.
struct Remedy {
  /// What the user should do, as an instruction. Empty if nothing is known to help.
  std::string advice{};
  /// An option of the failed call, such as "force". Its name completes the advice's last sentence,
  /// so a program that has its own name for the option can append that instead.
  std::string option{};
  /// A setting of the URL that the advice proposes, such as "auth=kerberos".
  std::string setting{};
};

struct ErrorDetails {
  ErrorCode code = ErrorCode::kServer;
  /// The cause, in a sentence.
  std::string reason{};
  /// The call, table and logical key that failed; empty where they don't apply.
  std::string operation{};
  std::string table{};
  std::string key{};
  /// HBase's full error text, including the stack trace.
  std::string server_text{};
  Remedy remedy{};
  /// For kOutcomeUnknown: the code that the same failure would have had in a read, if known.
  std::optional<ErrorCode> cause{};
};

/// The reason and the remedy, as they stand in the error's message.
std::string Explain(const ErrorDetails& details);

/// What every failing call throws. A write that throws anything but OutcomeUnknownError or
/// BatchError was not applied.
class Error : public std::runtime_error {
 public:
  explicit Error(ErrorDetails details);

  ErrorCode code() const { return details_->code; }
  const ErrorDetails& details() const { return *details_; }
  bool may_have_applied() const {
    return code() == ErrorCode::kOutcomeUnknown || code() == ErrorCode::kBatch;
  }

 private:
  std::shared_ptr<const ErrorDetails> details_;
};

/// kConnection and kAuthentication.
class ConnectionError : public Error {
 public:
  using Error::Error;
};

/// kTimeout.
class TimeoutError : public Error {
 public:
  using Error::Error;
};

/// kServer and kUnavailable.
class ServerError : public Error {
 public:
  using Error::Error;
};

/// kCodecMismatch and kMisplacedRow.
class CodecMismatchError : public Error {
 public:
  using Error::Error;
};

/// kOutcomeUnknown. Its message begins with "outcome unknown".
class OutcomeUnknownError : public Error {
 public:
  using Error::Error;
};

/// Mutations that a Writer could not confirm, all for one reason.
struct BatchFailure {
  std::vector<std::string> keys{};
  /// True if they may have been applied; false if they were not.
  bool outcome_unknown = false;
  ErrorDetails cause{};
};

/// kBatch. Every mutation that it does not list was applied.
class BatchError : public Error {
 public:
  BatchError(ErrorDetails details, std::vector<BatchFailure> failures);

  const std::vector<BatchFailure>& failures() const { return *failures_; }

 private:
  std::shared_ptr<const std::vector<BatchFailure>> failures_;
};

}  // namespace hbase_client
