#include "backends/thrift/channel.h"

#include <utility>

#include <hbase_client/wire/thrift1_types.h>
#include <keycodec/escape.h>
#include "backends/thrift/reply.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using apache::thrift::TApplicationException;

/// Both APIs have this method since HBase 2.3, with the same signature.
constexpr const char* kServerType = "getThriftServerType";

ErrorDetails DetailsOf(const TApplicationException& exception, const CallInfo& call) {
  const std::string text = exception.what();
  if (exception.getType() == TApplicationException::UNKNOWN_METHOD) {
    return {.code = ErrorCode::kUnsupported,
            .reason = "the gateway's version lacks this call: " + keycodec::Escape(text),
            .server_text = text};
  }
  if (exception.getType() == TApplicationException::INTERNAL_ERROR && call.filtered) {
    return {.code = ErrorCode::kInvalidArgument,
            .reason =
                "the gateway failed without a reason, as it does when it can't parse the "
                "filter; its log has more",
            .server_text = text};
  }
  return {.code = ErrorCode::kServer,
          .reason = "the gateway failed with " + keycodec::Quote(text) + "; its log has the cause",
          .server_text = text};
}

}  // namespace

void LinkBuffer::ExpectItems(std::size_t count) {
  // Of the lists that generated code reads, regions make the longest.
  if (count > (1 << 20)) FailAsMalformed();
  Peek(count);
}

void LinkBuffer::flush() {
  ++requests_;
  if (std::exchange(bytewise_, false)) {
    link_->SendBytewise(TakeWritten(), deadline_);
  } else {
    link_->Send(TakeWritten(), deadline_);
  }
}

std::string_view LinkBuffer::Receive(std::size_t expected) {
  if (expected != 0) link_->Expect(expected);
  const std::string_view piece = link_->Receive(deadline_);
  CheckSize(received() + piece.size());
  return piece;
}

std::uint32_t LinkBuffer::readEnd() {
  if (has_unread()) Fail(ErrorCode::kConnection, "the gateway sent more than its reply");
  link_->EndReply(deadline_);
  EndMessage();  // Not sooner, since a Link may go on sending the request while it receives.
  return 0;
}

Channel::Channel(const Address& address, const Mode& mode, const ConnectOptions& options,
                 Deadline deadline)
    : Channel(OpenLink(address, mode, options, deadline), mode, options) {}

Channel::Channel(std::unique_ptr<Link> link, const Mode& mode, const ConnectOptions& options)
    : mode_(mode),
      buffer_(std::make_shared<LinkBuffer>(std::move(link), options.max_reply_size)),
      protocol_(NewProtocol(buffer_, mode.compact, /*strict=*/true)) {}

void Channel::Begin(Deadline deadline) {
  if (broken_) Fail(ErrorCode::kConnection, "the connection was lost");
  began_ = Clock::now();
  buffer_->BeginCall(deadline);
}

void Channel::Translate(const CallInfo& call) {
  const Clock::duration elapsed = Clock::now() - began_;
  try {
    throw;
  } catch (const wire::IoError& error) {
    FailFromServer(error.message, call, elapsed);
  } catch (const wire::IllegalArgument& error) {
    FailFromServer(error.message, call, elapsed);
  } catch (const wire1::IoError& error) {
    FailFromServer(error.message, call, elapsed);
  } catch (const wire1::IllegalArgument& error) {
    FailFromServer(error.message, call, elapsed);
  } catch (const wire1::AlreadyExists& error) {
    FailFromServer(error.message, call, elapsed);
  } catch (const TApplicationException& exception) {
    if (exception.getType() == TApplicationException::UNKNOWN_METHOD) {
      Fail(DetailsOf(exception, call));
    }
    // Except after an internal error, the gateway may not have read the whole request.
    broken_ = exception.getType() != TApplicationException::INTERNAL_ERROR;
    FailInDoubt(call, DetailsOf(exception, call));
  } catch (const apache::thrift::TException& exception) {
    broken_ = true;
    FailInDoubt(call,
                {.code = ErrorCode::kConnection,
                 .reason = "the reply is not valid Thrift: " + keycodec::Escape(exception.what())});
  } catch (const Error& error) {
    broken_ = true;
    FailInDoubt(call, error.details());
  } catch (...) {
    broken_ = true;
    throw;
  }
}

void Channel::FailInDoubt(const CallInfo& call, ErrorDetails details) const {
  if (details.code == ErrorCode::kTimeout && call.mutations > 1) {
    details.reason += " (HBase holds a batch while a region is offline or the table is disabled)";
  }
  if (call.write && buffer_->sent()) FailAsUnknown(details);
  Fail(std::move(details));
}

Api Channel::AskApi(Deadline deadline) {
  try {
    return Call({}, deadline, [&] {
      Send(kServerType, [](TProtocol&) {});
      std::int32_t type = 0;
      WithProtocol(
          [&](auto& in) { ReadReply(in, kServerType, TType::T_I32, [&] { in.readI32(type); }); });
      return type == wire::ServerType::kThrift1 ? Api::kThrift1 : Api::kThrift2;
    });
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
  }
  if (ClosesScannersBy("closeScanner", deadline)) return Api::kThrift2;
  if (ClosesScannersBy("scannerClose", deadline)) return Api::kThrift1;
  Fail(ErrorCode::kConnection, "this is a Thrift service, but not one of HBase's");
}

bool Channel::ClosesScannersBy(const std::string& method, Deadline deadline) {
  return Call({}, deadline, [&] {
    Send(method, [](TProtocol& out) {
      out.writeFieldBegin("", TType::T_I32, 1);
      out.writeI32(-1);  // No scanner has this id.
    });
    std::string name;
    auto kind = apache::thrift::protocol::T_CALL;
    std::int32_t sequence = 0;
    protocol_->readMessageBegin(name, kind, sequence);
    protocol_->skip(TType::T_STRUCT);
    buffer_->readEnd();
    return kind == apache::thrift::protocol::T_REPLY;
  });
}

// Java's Thrift gives HBase a binary value as a view into the frame, and HBase sometimes takes the
// whole frame as the value. A value that spans frames is copied, so we send one byte per frame.
// Only the thread-pool server accepts that and the others hang up, so a harmless call goes first.
void Channel::ProtectBinaryValues(std::string_view what, Deadline deadline) {
  if (!mode_.framed) return;
  if (!joins_frames_) {
    try {
      buffer_->SendNextBytewise();
      AskApi(deadline);
    } catch (const ConnectionError&) {
      Fail(ErrorCode::kUnsupported,
           "this framed gateway would corrupt " + std::string(what) +
               ", so nothing was sent. Gateways that are unframed, HTTP or -threadpool do not");
    }
    joins_frames_ = true;
  }
  buffer_->SendNextBytewise();
}

}  // namespace hbase_client::internal
