#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "backends/thrift/link/link.h"
#include "net/socket.h"
#include "protocol/message_buffer.h"

namespace hbase_client::internal {

/// Thrift's buffered transport: messages go onto the socket as they are.
class SocketLink : public Link {
 public:
  explicit SocketLink(Socket socket);

  void Send(std::string_view request, Deadline deadline) override;
  std::string_view Receive(Deadline deadline) override;
  void Expect(std::size_t bytes) override;
  bool IsAlive() const override;
  bool sent() const override { return !refused_ && socket_.sent(); }

 protected:
  void Write(std::string_view head, std::string_view body, Deadline deadline);
  /// Fails a request that has not been written.
  [[noreturn]] void RefuseAsTooLarge(std::string reason);
  /// From 1 to `most` bytes, good until the next read.
  std::string_view ReadSome(std::size_t most, Deadline deadline);
  std::string ReadExactly(std::size_t size, Deadline deadline);

 private:
  Socket socket_;
  bool refused_ = false;
  std::string_view unread_;
  std::size_t expected_ = 0;
  std::array<char, 128 << 10> buffer_;
};

/// Thrift's framed transport. A reply is passed on as it comes, never held whole.
class FramedLink : public SocketLink {
 public:
  FramedLink(Socket socket, std::size_t max_request, std::size_t max_reply);

  void Send(std::string_view request, Deadline deadline) override;
  void SendBytewise(std::string_view request, Deadline deadline) override;
  std::string_view Receive(Deadline deadline) override;
  bool IsAlive() const override;

 private:
  std::size_t max_request_;
  std::size_t max_reply_;
  std::size_t left_in_frame_ = 0;
};

}  // namespace hbase_client::internal
