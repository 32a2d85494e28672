#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "backend/backend.h"
#include "backends/thrift/call_error.h"
#include "backends/thrift/link/link.h"
#include "base/clock.h"
#include "net/url.h"
#include "protocol/protocol.h"

namespace hbase_client::internal {

inline Capabilities CapabilitiesOf(Api api) {
  const bool thrift2 = api == Api::kThrift2;
  return {.name = thrift2 ? "a Thrift2 gateway" : "a Thrift1 gateway",
          .remote = true,
          .takes_any_write = thrift2,
          .scans_versions = thrift2,
          .alters_tables = thrift2};
}

/// Gathers a request and sends it whole over a Link, and reads the reply from it.
class LinkBuffer final : public MessageBuffer {
 public:
  LinkBuffer(std::unique_ptr<Link> link, std::size_t max_reply_size)
      : link_(std::move(link)), max_reply_size_(max_reply_size) {}

  /// What follows, up to the next BeginCall, must end by `deadline`.
  void BeginCall(Deadline deadline) {
    deadline_ = deadline;
    requests_ = 0;
  }
  void SendNextBytewise() { bytewise_ = true; }
  /// Whether the gateway may have acted on any request since BeginCall.
  bool sent() const { return requests_ > 1 || (requests_ == 1 && link_->sent()); }
  const Link& link() const { return *link_; }

  void ExpectItems(std::size_t count) override;
  void flush() override;
  std::uint32_t readEnd() override;

 protected:
  std::string_view Receive(std::size_t expected) override;
  void CheckSize(std::size_t size) const override { CheckReplySize(size, max_reply_size_); }

 private:
  const std::unique_ptr<Link> link_;
  const std::size_t max_reply_size_;
  Deadline deadline_;
  int requests_ = 0;
  bool bytewise_ = false;
};

/// One connection's Thrift protocol, for the client of either API. One thread uses it at a time.
class Channel {
 public:
  Channel(const Address& address, const Mode& mode, const ConnectOptions& options,
          Deadline deadline);
  Channel(std::unique_ptr<Link> link, const Mode& mode, const ConnectOptions& options);

  /// Runs `body`, which sends requests and reads their replies through protocol(), all by the
  /// deadline. Whatever Thrift or HBase throws becomes an Error as Backend's contract has it.
  template <typename Body>
  decltype(auto) Call(const CallInfo& call, Deadline deadline, const Body& body) {
    Begin(deadline);
    try {
      return body();
    } catch (...) {
      Translate(call);
    }
  }

  const std::shared_ptr<TProtocol>& protocol() const { return protocol_; }

  /// Calls `visit` with the protocol as its own type, whose reads are inlined. See reply.h.
  template <typename Visit>
  decltype(auto) WithProtocol(const Visit& visit) {
    if (mode_.compact) return visit(static_cast<CompactProtocol&>(*protocol_));
    return visit(static_cast<BinaryProtocol&>(*protocol_));
  }

  /// Sends a call to `method`, whose fields `write_arguments(TProtocol&)` writes.
  template <typename WriteArguments>
  void Send(const std::string& method, const WriteArguments& write_arguments) {
    protocol_->writeMessageBegin(method, apache::thrift::protocol::T_CALL, 0);
    protocol_->writeStructBegin("");
    write_arguments(*protocol_);
    protocol_->writeFieldStop();
    protocol_->writeStructEnd();
    buffer_->flush();
  }

  /// Asks the gateway which API it serves. HBase itself is not involved.
  Api AskApi(Deadline deadline);

  /// Call this before a Call that sends split keys, attributes or other binary values that a framed
  /// gateway would mistake for the whole frame. It has the next request sent in a way that gets
  /// them there intact, or throws kUnsupported, naming `what`.
  void ProtectBinaryValues(std::string_view what, Deadline deadline);

  const Mode& mode() const { return mode_; }
  std::optional<Protection> protection() const { return buffer_->link().protection(); }
  /// A transport or protocol error has left the connection in doubt. Every later Call fails.
  bool broken() const { return broken_; }
  /// Between calls: false if it is broken or the gateway has hung up. It does not wait.
  bool IsAlive() const { return !broken_ && !buffer_->has_unread() && buffer_->link().IsAlive(); }

 private:
  void Begin(Deadline deadline);
  /// Call this in a catch block. It rethrows the current exception as an Error.
  [[noreturn]] void Translate(const CallInfo& call);
  [[noreturn]] void FailInDoubt(const CallInfo& call, ErrorDetails details) const;
  /// Whether the gateway has `method`, which must close a scanner.
  bool ClosesScannersBy(const std::string& method, Deadline deadline);

  Mode mode_;
  std::shared_ptr<LinkBuffer> buffer_;
  std::shared_ptr<TProtocol> protocol_;
  /// When the current call began.
  Clock::time_point began_;
  bool broken_ = false;
  bool joins_frames_ = false;
};

}  // namespace hbase_client::internal
