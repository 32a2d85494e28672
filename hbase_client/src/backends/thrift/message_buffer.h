#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include <thrift/transport/TVirtualTransport.h>

#include "backends/thrift/link/link.h"
#include "base/clock.h"

namespace hbase_client::internal {

/// The transport under a Channel's protocol. It gathers a request and sends it whole, and reads the
/// reply in place from the Link's buffer. It allocates for bytes that have come, never for a length
/// that a reply claims. The methods in lower case are the ones that Thrift calls.
class MessageBuffer final : public apache::thrift::transport::TVirtualTransport<MessageBuffer> {
 public:
  MessageBuffer(std::unique_ptr<Link> link, std::size_t max_reply_size);

  /// What follows, up to the next BeginCall, must end by `deadline`.
  void BeginCall(Deadline deadline);
  void SendNextBytewise() { bytewise_ = true; }
  /// Whether the gateway may have acted on any request since BeginCall.
  bool sent() const { return requests_ > 1 || (requests_ == 1 && link_->sent()); }
  const Link& link() const { return *link_; }
  bool IsAlive() const { return unread_.empty() && link_->IsAlive(); }

  /// Says that the reply has at least `size` more bytes to read.
  void Expect(std::size_t size) {
    least_size_ = std::max(least_size_, received_ - unread_.size() - rest_.size() + size);
  }

  /// Waits for the next `size` bytes of the reply. They are good until the next read.
  std::string_view Peek(std::size_t size) {
    if (size > unread_.size()) [[unlikely]] {
      Gather(size);
    }
    return {unread_.begin(), size};
  }

  /// The same, and moves past them.
  std::string_view Take(std::size_t size) {
    const std::string_view taken = Peek(size);
    unread_.remove_prefix(size);
    return taken;
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): TVirtualTransport works so.
  std::uint32_t readAll(std::uint8_t* into, std::uint32_t size) {
    const std::string_view bytes = Take(size);
    std::memcpy(into, bytes.data(), bytes.size());
    return size;
  }

  const std::uint8_t* borrow(std::uint8_t* /*scratch*/, const std::uint32_t* size) const {
    if (*size > unread_.size()) return nullptr;
    return reinterpret_cast<const std::uint8_t*>(unread_.data());
  }

  void consume(std::uint32_t size) { unread_.remove_prefix(size); }
  std::uint32_t readEnd() override;

  void write(const std::uint8_t* bytes, std::uint32_t size) {
    if (size > request_.size() - written_) [[unlikely]] {
      Grow(size);
    }
    std::memcpy(request_.data() + written_, bytes, size);
    written_ += size;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  void flush() override;

 private:
  void Gather(std::size_t size);
  std::string_view NextPiece();
  void Grow(std::size_t more);

  std::unique_ptr<Link> link_;
  std::size_t max_reply_size_;
  Deadline deadline_;
  int requests_ = 0;
  bool bytewise_ = false;

  std::string request_;
  std::size_t written_ = 0;

  /// In the Link's buffer, or in `joined_` where a value straddles two of the Link's pieces.
  std::string_view unread_;
  /// What remains of the Link's piece after `joined_`.
  std::string_view rest_;
  std::string joined_;
  std::size_t received_ = 0;
  std::size_t least_size_ = 0;
};

}  // namespace hbase_client::internal
