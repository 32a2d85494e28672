#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "handlers/reply_writer.h"
#include "handlers/request_reader.h"
#include "handlers/service.h"

namespace hbase_client::internal::server {

enum class Effect;

/// One caller's connection: it reads calls, has the handlers answer them, and sends the replies.
/// For one thread at a time. Its scanners close with it.
class Session {
 public:
  Session(Service& service, Stream& stream);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Serves one call, or returns false if the stream has no more. If it throws, the connection must
  /// be closed; the reason has been sent to the caller where possible.
  bool ServeOne();
  /// Whether bytes of another call have been received.
  bool has_unread() const { return requests_->has_more(); }
  /// Frees the memory of the last reply. Call it after the reply has been sent.
  void ReleaseMemory();

  // The rest is for the handlers.

  /// The arguments live until the reply is sent, so the caller does not wait while they are freed.
  template <typename Arguments>
  Arguments& NewArguments() {
    auto arguments = std::make_shared<Arguments>();
    arguments_ = arguments;
    return *arguments;
  }

  /// Called when a call's arguments have been read. Throws if calls like it are not allowed.
  void Admit(Effect effect);

  /// Accounts for a part of the request that a handler repeats for each row. Throws kTooLarge.
  void ExpectCopies(std::size_t copies, std::size_t size);

  Catalog& catalog() { return service_.catalog; }
  Cluster& cluster() { return *service_.cluster; }
  std::shared_ptr<LiveTable> Open(const std::string& table) { return catalog().Open(table); }
  Deadline deadline() const { return service_.cluster->NewDeadline(); }

  Rows Get(const std::string& table, std::vector<wire::Get> gets);
  Row Get(const std::string& table, wire::Get get);
  /// Returns the first `count` results of a scan, without leaving a scanner open.
  Results ScanOnce(const std::string& table, wire::Scan scan, std::int32_t count);
  std::int32_t OpenScanner(const std::string& table, wire::Scan scan, bool sorted = false);
  /// Throws NoSuchScanner.
  OpenScanners::Fetched Fetch(std::int32_t scanner, std::int32_t count);
  /// Returns whether it was open.
  bool CloseScanner(std::int32_t scanner) { return service_.scanners.Close(scanner); }

 private:
  void Dispatch(const std::string& name);
  /// Replies with the current exception. Call it in a catch block, after the whole call was read.
  void AnswerFailure(const std::string& name);
  ReplyBudget NewBudget() { return {memory_, service_.options.limits.message_size}; }

  Service& service_;
  Stream& stream_;
  CallMemory memory_;
  const std::shared_ptr<RequestReader> requests_;
  /// These two are made when the first request has shown its dialect.
  std::shared_ptr<TProtocol> in_;
  std::optional<ReplyWriter> out_;
  /// Caches the last call's method, since the next call usually has the same one.
  decltype(Service::methods)::iterator method_ = service_.methods.end();
  std::shared_ptr<void> arguments_;
  bool read_whole_ = false;
};

}  // namespace hbase_client::internal::server
