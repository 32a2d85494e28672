#pragma once

#include <cstdint>
#include <memory>

#include <thrift/transport/TVirtualTransport.h>

#include <hbase_client/client.h>
#include <hbase_client/serving.h>

namespace hbase_client::inline server {

/// Takes the place of TSocket under a generated HbaseClient or THBaseServiceClient, which then
/// works in logical keys and has the pool, failover and authentication of `client`:
///
///     auto socket = std::make_shared<hbase_client::SaltedTransport>(client, ThriftApi::kThrift2);
///
/// `api` is the one that the program speaks; the gateway may speak either. The framing and the
/// protocol follow the program's. A call runs in flush(), on the calling thread, and fails with the
/// API's own exceptions, even where a socket would have thrown TTransportException.
///
/// Like a socket it is for one thread at a time: give each thread its own, over one Client. Its
/// scanners are its own, and end when it is closed.
class SaltedTransport final : public apache::thrift::transport::TVirtualTransport<SaltedTransport> {
 public:
  /// Throws Error if `rules` are not valid.
  SaltedTransport(const Client& client, ThriftApi api, const TableRules& rules = {});
  ~SaltedTransport() override;
  SaltedTransport(const SaltedTransport&) = delete;
  SaltedTransport& operator=(const SaltedTransport&) = delete;

  void open() override;
  void close() override;
  bool isOpen() const override;
  bool peek() override;
  void flush() override;

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): TVirtualTransport works so.
  void write(const std::uint8_t* bytes, std::uint32_t size);
  std::uint32_t read(std::uint8_t* into, std::uint32_t size);
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  class Loop;

  std::unique_ptr<Loop> loop_;
};

}  // namespace hbase_client::inline server
