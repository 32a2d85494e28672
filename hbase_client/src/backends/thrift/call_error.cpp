#include "backends/thrift/call_error.h"

#include <algorithm>
#include <array>
#include <string>

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using enum ErrorCode;

using namespace std::chrono_literals;

struct ErrorPattern {
  std::string_view text;
  ErrorCode code;
  /// Empty where HBase's own first line says it best.
  std::string_view reason{};
};

constexpr std::string_view kConcurrentChange = "ConcurrentTableModificationException";

/// Each of these means that HBase refused the request, except those with kUnavailable.
constexpr auto kErrorPatterns = std::to_array<ErrorPattern>({
    {"TableNotFoundException", kTableNotFound, "the table does not exist"},
    {"TableExistsException", kTableExists, "the table already exists"},
    {"table name already in use", kTableExists, "the table already exists"},
    {"TableNotEnabledException", kTableDisabled, "the table is disabled"},
    {" is disabled.", kTableDisabled, "the table is disabled"},
    {"TableNotDisabledException", kServer, "the table is not disabled"},
    {", state=ENABLED", kServer, "the table is not disabled"},
    {", state=DISABLED", kTableDisabled, "the table is disabled"},
    {"NoSuchColumnFamilyException", kFamilyNotFound},
    {"NamespaceNotFoundException", kNamespaceNotFound, "the namespace does not exist"},
    {"NamespaceExistException", kServer, "the namespace already exists"},
    {"region is read only", kReadOnly, "the table is read-only"},
    {"Thrift Server is in Read-only mode", kReadOnly, "the gateway is read-only"},
    {"AccessDeniedException", kPermissionDenied},
    {"KeyValue size too large", kTooLarge, "a cell is over hbase.client.keyvalue.maxsize"},
    {"Cell with size", kTooLarge},
    {"RowTooBigException", kTooLarge},
    {"Row length is 0", kInvalidArgument, "the key is empty"},
    {"Field is not a long", kServer},
    {"ConstraintException", kServer},
    {"FailedSanityCheckException", kServer},
    {"InvalidFamilyOperationException", kServer},
    {"hbase.table.sanity.checks", kServer},
    {kConcurrentChange, kUnavailable, "another client is changing the table"},
    {"Failed after attempts=", kUnavailable},
    {"RetriesExhaustedException", kUnavailable},
    {"callTimeout=", kUnavailable},
    {"could not be completed in", kUnavailable},
    {"ConnectException", kUnavailable},
    {"ConnectionLoss", kUnavailable},
    {"ConnectionClosedException", kUnavailable},
    {"TimeoutException", kUnavailable},
    {"NotServingRegionException", kUnavailable},
    {"NoServerForRegionException", kUnavailable},
    {"RegionMovedException", kUnavailable},
    {"RegionOpeningException", kUnavailable},
    {"RegionOfflineException", kUnavailable},
    {"RegionTooBusyException", kUnavailable},
    {"RegionServerStoppedException", kUnavailable},
    {"ServerNotRunningYetException", kUnavailable},
    {"MasterNotRunningException", kUnavailable},
    {"PleaseHoldException", kUnavailable},
    {"CallQueueTooBigException", kUnavailable},
    {"RpcThrottlingException", kUnavailable},
});

constexpr ErrorPattern kUnknown{"", kServer};

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The earliest match wins, since later text may be a key or a name that the exception quotes.
const ErrorPattern& Identify(std::string_view text, std::string_view table) {
  const std::string in_batch = ": " + std::string(table) + ": ";
  const bool bare_name =
      text == table || (text.starts_with("Failed ") && text.find(in_batch) == text.find(':'));
  if (!table.empty() && bare_name && text.find('\n') == std::string_view::npos) {
    return kErrorPatterns.front();
  }
  const ErrorPattern& first = *std::ranges::min_element(
      kErrorPatterns, {}, [&](const ErrorPattern& symptom) { return text.find(symptom.text); });
  return Contains(text, first.text) ? first : kUnknown;
}

/// The first line, without Java's package names or the table's whole descriptor.
std::string Summarize(std::string_view text) {
  constexpr std::size_t kLongest = 300;
  std::string_view line = text.substr(0, std::min(text.find('\n'), text.find(" in region ")));
  if (const std::size_t name = line.rfind("Exception: "); name != std::string_view::npos) {
    line.remove_prefix(line.find_last_of(". ", name) + 1);
  }
  if (line.empty()) return "HBase failed without giving a reason";
  return keycodec::Escape(line.substr(0, kLongest)) + (line.size() > kLongest ? "..." : "");
}

/// A gateway that loses a region server's reply tries the write again, and reports only how the
/// last try ended. If the table changed in between, a write that was applied is then refused. This
/// is how long an answer must have taken for that to be possible.
Clock::duration TimeForHiddenRetry(const ErrorPattern& symptom) {
  switch (symptom.code) {
    case kReadOnly:
      // Making a table read-only reopens its regions, which itself causes a gateway to retry.
      return symptom.text.starts_with("region") ? 0ms : Clock::duration::max();
    case kTableNotFound:
    case kTableDisabled:
    case kFamilyNotFound:
      return 100ms;  // The pause before a second try, hbase.client.pause.
    case kPermissionDenied:
      return 2s;  // A revoked grant closes no region, so the first try's server must have failed.
    default:
      return Clock::duration::max();  // The request itself is at fault, in every try.
  }
}

bool NothingApplied(std::string_view text, const ErrorPattern& symptom, const CallInfo& call,
                    Clock::duration elapsed) {
  if (symptom.text == kConcurrentChange) return true;
  const auto in_doubt = [&](const ErrorPattern& other) {
    return other.code == kUnavailable && Contains(text, other.text);
  };
  if (&symptom == &kUnknown || std::ranges::any_of(kErrorPatterns, in_doubt)) return false;
  if (!call.schema && elapsed >= TimeForHiddenRetry(symptom)) return false;
  const std::size_t mutations = call.mutations;
  // A batch's error counts the mutations that failed. The others were applied.
  const std::size_t count = text.find("Failed ");
  if (mutations == 1 || count == std::string_view::npos) return true;
  return text.substr(count).starts_with("Failed " + std::to_string(mutations) + " actions");
}

}  // namespace

void FailFromServer(std::string_view text, const CallInfo& call, Clock::duration elapsed) {
  const ErrorPattern& symptom = Identify(text, call.table);
  ErrorDetails details{
      .code = symptom.code,
      .reason = symptom.reason.empty() ? Summarize(text) : std::string(symptom.reason),
      .server_text = std::string(text)};
  if (symptom.code == kUnavailable && symptom.reason.empty())
    details.reason = "HBase is out of reach: " + details.reason;
  if (call.write && !NothingApplied(text, symptom, call, elapsed)) FailAsUnknown(details);
  Fail(std::move(details));
}

}  // namespace hbase_client::internal
