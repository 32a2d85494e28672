#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <thrift/protocol/TProtocol.h>
#include <thrift/transport/TVirtualTransport.h>

#include "handlers/stream.h"
#include "serving/memory_pool.h"

namespace hbase_client::internal::server {

/// The transport from which one caller's requests are decoded, as their bytes arrive. It takes off
/// any frames, and lets nothing be allocated for a length that a request only claims. The methods
/// in lower case are the ones that Thrift calls.
class RequestReader final : public apache::thrift::transport::TVirtualTransport<RequestReader> {
 public:
  RequestReader(Stream& stream, CallMemory& memory, std::size_t max_size);

  /// Waits for a request; false if the stream has none. The first one settles the dialect.
  bool BeginRequest();
  bool has_unread() const { return !unread_.empty() || !raw_.empty(); }
  const Dialect& dialect() const { return *dialect_; }

  /// Accounts for the structs that a list or map of `count` items is about to be decoded into.
  void ExpectItems(std::size_t count);

  /// The next `size` bytes, good until the next read.
  std::string_view Peek(std::size_t size) {
    if (size > unread_.size()) [[unlikely]] {
      Gather(size);
    }
    return unread_.substr(0, size);
  }

  /// The same, and moves past them.
  std::string_view Take(std::size_t size) {
    const std::string_view taken = Peek(size);
    unread_.remove_prefix(size);
    return taken;
  }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): TVirtualTransport works so.
  std::uint32_t readAll(std::uint8_t* into, std::uint32_t size) {
    std::memcpy(into, Take(size).data(), size);
    return size;
  }

 private:
  void Detect();
  /// Makes `size` bytes lie side by side in `unread_`.
  void Gather(std::size_t size);
  std::string_view NextPiece();
  /// From 1 to `most` bytes of the stream.
  std::string_view NextRaw(std::size_t most);
  void CheckSize(std::size_t size) const;

  Stream& stream_;
  CallMemory& memory_;
  const std::size_t max_size_;
  std::optional<Dialect> dialect_;

  /// What has come from the stream, frame headers included, and is not yet in `unread_`.
  std::string_view raw_;
  std::string opening_;
  std::size_t left_in_frame_ = 0;
  /// In the stream's buffer, or in `joined_` where a value straddles two reads.
  std::string_view unread_;
  std::string joined_;

  /// Of the current request, `unread_` included.
  std::size_t received_ = 0;
  std::size_t items_ = 0;
};

/// The protocol of `inbox`'s dialect, for generated readers.
std::unique_ptr<apache::thrift::protocol::TProtocol> NewRequestProtocol(
    const std::shared_ptr<RequestReader>& inbox);

}  // namespace hbase_client::internal::server
