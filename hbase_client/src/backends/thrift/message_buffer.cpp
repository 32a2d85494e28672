#include "backends/thrift/message_buffer.h"

#include <algorithm>
#include <climits>
#include <utility>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// Between calls a connection keeps no buffer larger than this.
constexpr std::size_t kKeptBytes = 512 << 10;

void Trim(std::string& buffer) {
  if (buffer.capacity() > kKeptBytes) std::string().swap(buffer);
}

}  // namespace

// Thrift's own budget for a message is lifted: this class keeps one for each reply.
MessageBuffer::MessageBuffer(std::unique_ptr<Link> link, std::size_t max_reply_size)
    : TVirtualTransport(std::make_shared<apache::thrift::TConfiguration>(INT_MAX)),
      link_(std::move(link)),
      max_reply_size_(max_reply_size) {}

void MessageBuffer::BeginCall(Deadline deadline) {
  deadline_ = deadline;
  requests_ = 0;
}

void MessageBuffer::Grow(std::size_t more) {
  request_.resize(std::max({written_ + more, 2 * request_.size(), std::size_t{1024}}));
}

void MessageBuffer::flush() {
  const std::string_view request(request_.data(), std::exchange(written_, 0));
  ++requests_;
  if (std::exchange(bytewise_, false)) {
    link_->SendBytewise(request, deadline_);
  } else {
    link_->Send(request, deadline_);
  }
}

std::string_view MessageBuffer::NextPiece() {
  if (!rest_.empty()) return std::exchange(rest_, {});
  if (least_size_ > received_) link_->Expect(least_size_ - received_);
  const std::string_view piece = link_->Receive(deadline_);
  received_ += piece.size();
  CheckReplySize(received_, max_reply_size_);
  return piece;
}

void MessageBuffer::Gather(std::size_t size) {
  CheckReplySize(size, max_reply_size_);
  Expect(size);
  if (unread_.empty()) unread_ = NextPiece();
  if (unread_.size() >= size) return;
  joined_.assign(unread_);
  while (joined_.size() < size) {
    const std::string_view piece = NextPiece();
    const std::size_t wanted = std::min(piece.size(), size - joined_.size());
    joined_.append(piece.substr(0, wanted));
    rest_ = piece.substr(wanted);
  }
  unread_ = joined_;
}

std::uint32_t MessageBuffer::readEnd() {
  if (!unread_.empty() || !rest_.empty()) {
    Fail(ErrorCode::kConnection, "the gateway sent more than its reply");
  }
  link_->EndReply(deadline_);
  // The request was kept until now because a Link may go on sending it while it receives.
  Trim(request_);
  Trim(joined_);
  received_ = 0;
  least_size_ = 0;
  return 0;
}

}  // namespace hbase_client::internal
