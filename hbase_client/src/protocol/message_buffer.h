#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include <thrift/transport/TVirtualTransport.h>

#include "base/big_endian.h"

namespace hbase_client::internal {

/// The four big-endian bytes that stand before a frame.
inline std::string FrameHeader(std::size_t size) {
  return ToBigEndian(static_cast<std::uint32_t>(size));
}
inline std::size_t FrameSize(std::string_view header) {
  return FromBigEndian<std::uint32_t>(header);
}

/// The transport under a Protocol, for a gateway's replies and for the server's requests. It reads
/// a message in place as its bytes arrive, and allocates for bytes that have come, never for a
/// length that the message claims. The methods in lower case are the ones that Thrift calls.
class MessageBuffer : public apache::thrift::transport::TVirtualTransport<MessageBuffer> {
 public:
  MessageBuffer();

  /// Says that the message has at least `size` more bytes to read.
  void Expect(std::size_t size) { least_size_ = std::max(least_size_, consumed() + size); }
  /// Called before generated code allocates for a list or a map of `count` items. Throws unless
  /// that many may come, and waits for a byte of each.
  virtual void ExpectItems(std::size_t count) = 0;
  bool has_unread() const { return !unread_.empty() || !rest_.empty(); }

  /// Waits for the next `size` bytes. They are good until the next read.
  std::string_view Peek(std::size_t size) {
    if (size > unread_.size()) [[unlikely]] {
      Gather(size);
    }
    return {unread_.begin(), size};
  }

  /// Like Peek, but also consumes the bytes.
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

  void write(const std::uint8_t* bytes, std::uint32_t size) {
    if (size > output_.size() - written_) [[unlikely]] {
      Grow(size);
    }
    std::memcpy(output_.data() + written_, bytes, size);
    written_ += size;
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 protected:
  /// The next bytes, at least one, good until the next call. `expected` more are sure to come.
  virtual std::string_view Receive(std::size_t expected) = 0;
  /// Throws if a message may not have `size` bytes.
  virtual void CheckSize(std::size_t size) const = 0;

  /// How many bytes of the message have come.
  std::size_t received() const { return received_; }
  /// Call this between messages. It resets the counts and frees large buffers.
  void EndMessage();
  /// What was written since the last call, good until the next write or EndMessage.
  std::string_view TakeWritten();

 private:
  std::size_t consumed() const { return received_ - unread_.size() - rest_.size(); }
  void Gather(std::size_t size);
  std::string_view NextPiece();
  void Grow(std::size_t more);

  /// Points into the last piece received, or into `joined_` if a value spans several pieces.
  std::string_view unread_;
  /// What remains of the last piece after `joined_`.
  std::string_view rest_;
  std::string joined_;
  std::size_t received_ = 0;
  std::size_t least_size_ = 0;
  std::string output_;
  std::size_t written_ = 0;
};

}  // namespace hbase_client::internal
