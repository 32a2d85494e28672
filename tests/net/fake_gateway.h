#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>
#include "backends/open.h"
#include "tests/support/loopback.h"

namespace hbase_client::test {

/// What a FakeGateway does in place of sending its reply, which it is given. The connection goes on
/// if it returns true.
using Fault = std::function<bool(const Peer& client, const std::string& reply)>;

bool HangUp(const Peer& client, const std::string& reply);
bool Silence(const Peer& client, const std::string& reply);
bool CutShort(const Peer& client, const std::string& reply);
/// Sends these bytes, and then nothing more.
Fault Answer(std::string bytes);

/// Enough of a Thrift2 gateway on loopback, served by Thrift's own generated code, to see what a
/// client sends and to fail in any way. It keeps the last put to each row, whatever the table.
class FakeGateway {
 public:
  struct Options {
    internal::Mode mode{};
    /// As a thread-pool server does, it reads one request from several frames.
    bool joins_frames = true;
    /// Calls that its version lacks.
    std::vector<std::string> lacks{};
    std::uint16_t port = 0;
  };

  FakeGateway() : FakeGateway(Options{}) {}
  explicit FakeGateway(Options options);

  /// The next calls to `method` are applied, and then meet `fault`.
  void Spoil(const std::string& method, const Fault& fault, int times = 1);
  /// The next call to `method` gets HBase's IoError with this text; or, for no text, the answer to
  /// an exception that the method does not declare.
  void Refuse(const std::string& method, const std::string& text);

  int calls(const std::string& method) const;
  /// The request line and headers of the last HTTP request.
  std::string last_http_head() const;
  std::string address() const { return server_.address(); }
  LoopbackServer& server() { return server_; }

 private:
  class Service;
  class Session;

  Options options_;
  mutable std::mutex mutex_;
  std::map<std::string, wire::Result> rows_;
  std::map<std::string, int> calls_;
  std::map<std::string, std::deque<Fault>> faults_;
  std::map<std::string, std::deque<std::string>> refusals_;
  std::string last_http_head_;
  LoopbackServer server_;
};

std::shared_ptr<internal::Backend> Connect(const std::string& url, Logger logger = {});
/// Far enough away that only a hang would reach it.
internal::Deadline Later();

wire::Put PutOf(const std::string& key, const std::string& value = "v");
wire::Get GetOf(const std::string& key);

}  // namespace hbase_client::test
