#pragma once

#include <optional>
#include <string>

#include "handlers/stream.h"
#include "protocol/message_buffer.h"
#include "serving/memory_pool.h"

namespace hbase_client::internal::server {

/// One caller's requests, without their frames, under the limits on size and memory.
class RequestReader final : public MessageBuffer {
 public:
  RequestReader(Stream& stream, CallMemory& memory, std::size_t max_size)
      : stream_(stream), memory_(memory), max_size_(max_size) {}

  /// Waits for a request; false if the stream has none. The first request determines the dialect.
  bool BeginRequest();
  /// Whether bytes of another request have come.
  bool has_more() const { return has_unread() || !raw_.empty(); }
  const Dialect& dialect() const { return *dialect_; }

  void ExpectItems(std::size_t count) override;

 protected:
  std::string_view Receive(std::size_t expected) override;
  void CheckSize(std::size_t size) const override;

 private:
  void Detect();
  /// From 1 to `most` bytes of the stream.
  std::string_view NextRaw(std::size_t most);

  Stream& stream_;
  CallMemory& memory_;
  const std::size_t max_size_;
  std::optional<Dialect> dialect_;
  /// Bytes read from the stream, frame headers included, that have not been consumed yet.
  std::string_view raw_;
  std::string first_bytes_;
  std::size_t left_in_frame_ = 0;
  std::size_t items_ = 0;
};

}  // namespace hbase_client::internal::server
