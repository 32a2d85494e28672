#include "handlers/session.h"

#include <algorithm>

#include <thrift/TApplicationException.h>

#include <keycodec/escape.h>
#include "backend/requests.h"
#include "handlers/handler.h"
#include "protocol/protocol.h"

namespace hbase_client::internal::server {
namespace {

using apache::thrift::TApplicationException;
using apache::thrift::protocol::TProtocolException;

/// A long list of gets is run in parts, so that an oversized reply is detected early.
constexpr std::size_t kGetsAtOnce = 2000;

std::size_t CheckedCount(std::int32_t count) {
  if (count < 0) Fail(ErrorCode::kInvalidArgument, "the number of rows to fetch is negative");
  return count;
}

/// Programs tell HBase's failures apart by these names.
std::string_view JavaNameOf(ErrorCode code) {
  switch (code) {
    using enum ErrorCode;
      // clang-format off
    case kTableNotFound: return " (TableNotFoundException)";
    case kTableExists: return " (TableExistsException)";
    case kTableDisabled: return " (TableNotEnabledException)";
    case kFamilyNotFound: return " (NoSuchColumnFamilyException)";
    case kNamespaceNotFound: return " (NamespaceNotFoundException)";
    case kPermissionDenied: return " (AccessDeniedException)";
    default: return "";
      // clang-format on
  }
}

}  // namespace

wire::IoError ToIoError(const Error& error) {
  const ErrorCode code = error.code();
  wire::IoError exception;
  exception.__set_message(error.what() + std::string(JavaNameOf(code)));
  exception.__set_can_retry(code == ErrorCode::kConnection || code == ErrorCode::kTimeout ||
                            code == ErrorCode::kUnavailable);
  return exception;
}

Session::Session(Service& service, Stream& stream)
    : service_(service),
      stream_(stream),
      memory_(service.memory),
      requests_(
          std::make_shared<RequestReader>(stream, memory_, service.options.limits.message_size)) {}

Session::~Session() { service_.scanners.CloseAll(this); }

bool Session::ServeOne() {
  if (!requests_->BeginRequest()) return false;
  if (!in_) {
    in_ = NewProtocol(requests_, requests_->dialect().compact, /*strict=*/false);
    out_.emplace(requests_->dialect());
  }
  std::string name;
  auto kind = apache::thrift::protocol::T_CALL;
  std::int32_t sequence = 0;
  in_->readMessageBegin(name, kind, sequence);
  out_->Address(name, sequence);
  read_whole_ = false;
  try {
    if (kind != apache::thrift::protocol::T_CALL) {
      throw TProtocolException(TProtocolException::INVALID_DATA, "the message is not a call");
    }
    Dispatch(name);
  } catch (const std::exception& error) {
    out_->Abort(TApplicationException::PROTOCOL_ERROR,
                "this " + std::string(service_.handlers.name) + " service can't read the call " +
                    keycodec::Quote(name) + ": " + error.what());
    stream_.Send(out_->Finish());
    throw;
  }
  stream_.Send(out_->Finish());
  arguments_.reset();
  return true;
}

void Session::ReleaseMemory() {
  if (out_) out_->Trim();
  memory_.Reset();
}

void Session::Dispatch(const std::string& name) {
  if (method_ == service_.methods.end() || method_->first != name) {
    method_ = service_.methods.find(name);
  }
  if (method_ == service_.methods.end()) {
    SkippedArguments::read(in_.get());
    out_->Abort(TApplicationException::UNKNOWN_METHOD,
                "Invalid method name: " + keycodec::Quote(name) + "; this service speaks " +
                    std::string(service_.handlers.name));
    return;
  }
  Service::Method& method = method_->second;
  const Clock::time_point began = Clock::now();
  try {
    method.handler->serve(*method.handler, *this, *in_, *out_);
  } catch (...) {
    ++method.failures;
    if (!read_whole_) throw;
    AnswerFailure(name);
  }
  method.latency.Record(Clock::now() - began);
}

void Session::AnswerFailure(const std::string& name) {
  try {
    throw;
  } catch (const NoSuchScanner& error) {
    wire::IllegalArgument exception;
    exception.__set_message(error.what());
    out_->Return(exception, kIllegalArgument);
  } catch (const Error& error) {
    if (name == "getClusterId") {  // It declares no exception.
      out_->Abort(TApplicationException::INTERNAL_ERROR, error.what());
    } else {
      service_.handlers.fail(name, service_.catalog.Explained(error), *out_);
    }
  } catch (const std::exception& error) {
    const std::string message = "Internal error processing " + name + ": " + error.what();
    cluster().Log(LogLevel::kError, message);
    out_->Abort(TApplicationException::INTERNAL_ERROR, message);
  }
}

void Session::Admit(Effect effect) {
  read_whole_ = true;
  if (effect != Effect::kNone && service_.options.read_only) {
    Fail(ErrorCode::kReadOnly, "Thrift Server is in Read-only mode");
  }
  if (effect == Effect::kSchema && !service_.options.allow_admin) {
    Fail(ErrorCode::kPermissionDenied,
         "this proxy changes no table or namespace unless it is started with --allow-admin");
  }
}

void Session::ExpectCopies(std::size_t copies, std::size_t size) {
  constexpr std::size_t kMessagesWorth = 4;
  if (copies * size > kMessagesWorth * service_.options.limits.message_size) {
    Fail(ErrorCode::kTooLarge, "the call has too many rows for its columns and attributes");
  }
  memory_.Take(copies * size);
}

Rows Session::Get(const std::string& table, std::vector<wire::Get> gets) {
  const std::shared_ptr<LiveTable> open = Open(table);
  const Deadline limit = deadline();
  ReplyBudget budget = NewBudget();
  const auto read = [&](const std::vector<wire::Get>& part) {
    Rows rows = open->Get(part, limit);
    for (const Row& row : rows) budget.Add(row);
    return rows;
  };
  if (gets.size() <= kGetsAtOnce) return read(gets);

  Rows rows;
  while (rows.size() < gets.size()) {
    const auto part =
        std::span(gets).subspan(rows.size(), std::min(kGetsAtOnce, gets.size() - rows.size()));
    std::ranges::move(read({std::move_iterator(part.begin()), std::move_iterator(part.end())}),
                      std::back_inserter(rows));
  }
  return rows;
}

Row Session::Get(const std::string& table, wire::Get get) {
  return std::move(Get(table, One(std::move(get))).front());
}

Results Session::ScanOnce(const std::string& table, wire::Scan scan, std::int32_t count) {
  if (count > 0 && (scan.limit <= 0 || scan.limit > count)) scan.__set_limit(count);
  ReplyBudget budget = NewBudget();
  return CallerScan(Open(table), std::move(scan)).Fetch(CheckedCount(count), SIZE_MAX, budget);
}

std::int32_t Session::OpenScanner(const std::string& table, wire::Scan scan, bool sorted) {
  return service_.scanners.Add({CallerScan(Open(table), std::move(scan)), table, sorted},
                               memory_.used(), this);
}

OpenScanners::Fetched Session::Fetch(std::int32_t scanner, std::int32_t count) {
  ReplyBudget budget = NewBudget();
  auto fetched = service_.scanners.Fetch(scanner, CheckedCount(count), budget, this);
  if (!fetched) throw NoSuchScanner();
  return std::move(*fetched);
}

}  // namespace hbase_client::internal::server
