#include "protocol/message_buffer.h"

#include <climits>
#include <utility>

namespace hbase_client::internal {

// Thrift's own limit on a message's size is disabled, since CheckSize replaces it.
MessageBuffer::MessageBuffer()
    : TVirtualTransport(std::make_shared<apache::thrift::TConfiguration>(INT_MAX)) {}

std::string_view MessageBuffer::NextPiece() {
  if (!rest_.empty()) return std::exchange(rest_, {});
  const std::string_view piece = Receive(least_size_ - std::min(least_size_, received_));
  received_ += piece.size();
  return piece;
}

void MessageBuffer::Gather(std::size_t size) {
  CheckSize(consumed() + size);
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

void MessageBuffer::EndMessage() {
  if (unread_.empty() && joined_.capacity() > (128 << 10)) std::string().swap(joined_);
  if (output_.capacity() > (512 << 10)) std::string().swap(output_);
  received_ = unread_.size() + rest_.size();
  least_size_ = 0;
}

void MessageBuffer::Grow(std::size_t more) {
  output_.resize(std::max({written_ + more, 2 * output_.size(), std::size_t{1024}}));
}

std::string_view MessageBuffer::TakeWritten() {
  return {output_.data(), std::exchange(written_, 0)};
}

}  // namespace hbase_client::internal
