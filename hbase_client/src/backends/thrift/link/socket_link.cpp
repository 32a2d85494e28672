#include "backends/thrift/link/socket_link.h"

#include <cstdint>
#include <string>
#include <utility>

#include "backends/thrift/link/link.h"
#include "base/errors.h"

namespace hbase_client::internal {

// The buffer is left uninitialized, so that a connection with small replies takes little memory.
SocketLink::SocketLink(Socket socket) : socket_(std::move(socket)) {}

void SocketLink::Send(std::string_view request, Deadline deadline) { Write({}, request, deadline); }

std::string_view SocketLink::Receive(Deadline deadline) { return ReadSome(SIZE_MAX, deadline); }

// A gateway writes a long reply 8 KiB at a time, and would wake the reader for each.
void SocketLink::Expect(std::size_t bytes) {
  if (unread_.empty()) expected_ = bytes;
}

bool SocketLink::IsAlive() const { return unread_.empty() && socket_.IsOpenAndIdle(); }

void SocketLink::Write(std::string_view head, std::string_view body, Deadline deadline) {
  socket_.Send(head, body, deadline);
}

void SocketLink::RefuseAsTooLarge(std::string reason) {
  refused_ = true;
  Fail(ErrorCode::kTooLarge, std::move(reason));
}

std::string_view SocketLink::ReadSome(std::size_t most, Deadline deadline) {
  if (unread_.empty()) unread_ = socket_.Receive(buffer_, deadline, std::exchange(expected_, 0));
  const std::string_view some = unread_.substr(0, most);
  unread_.remove_prefix(some.size());
  return some;
}

std::string SocketLink::ReadExactly(std::size_t size, Deadline deadline) {
  std::string bytes;
  while (bytes.size() < size) bytes += ReadSome(size - bytes.size(), deadline);
  return bytes;
}

FramedLink::FramedLink(Socket socket, std::size_t max_request, std::size_t max_reply)
    : SocketLink(std::move(socket)), max_request_(max_request), max_reply_(max_reply) {}

void FramedLink::Send(std::string_view request, Deadline deadline) {
  // The gateway would hang up without a word, and a write's outcome would be unknown.
  if (request.size() > max_request_) {
    RefuseAsTooLarge("the request takes " + std::to_string(request.size()) +
                     " bytes, and a framed gateway takes " + std::to_string(max_request_) +
                     ". Use an unframed gateway, or raise both its "
                     "hbase.regionserver.thrift.framed.max_frame_size_in_mb and the URL's "
                     "max_frame_size");
  }
  Write(FrameHeader(request.size()), request, deadline);
}

void FramedLink::SendBytewise(std::string_view request, Deadline deadline) {
  const std::string header = FrameHeader(1);
  std::string frames;
  for (const char byte : request) frames.append(header).push_back(byte);
  Write({}, frames, deadline);
}

std::string_view FramedLink::Receive(Deadline deadline) {
  while (left_in_frame_ == 0) {
    left_in_frame_ = FrameSize(ReadExactly(4, deadline));
    CheckReplySize(left_in_frame_, max_reply_);
  }
  const std::string_view some = ReadSome(left_in_frame_, deadline);
  left_in_frame_ -= some.size();
  return some;
}

bool FramedLink::IsAlive() const { return left_in_frame_ == 0 && SocketLink::IsAlive(); }

std::unique_ptr<Link> OpenLink(const Address& address, const Mode& mode,
                               const ConnectOptions& options, Deadline deadline) {
  if (mode.transport != Transport::kSocket) return NewHttpLink(address, mode, options);
  if (mode.kerberos) return OpenSaslLink(address, options, deadline);
  Socket socket = Socket::Connect(address, deadline);
  if (!mode.framed) return std::make_unique<SocketLink>(std::move(socket));
  return std::make_unique<FramedLink>(std::move(socket), options.max_frame_size,
                                      options.max_reply_size);
}

void CheckReplySize(std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  Fail(ErrorCode::kTooLarge, "the reply takes " + std::to_string(size) +
                                 " bytes or more, and max_reply_size is " + std::to_string(limit));
}

}  // namespace hbase_client::internal
