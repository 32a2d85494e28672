#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "tests/support/loopback.h"

namespace hbase_client::test {

/// Stands between a client and a gateway on loopback. Requests always arrive, perhaps late; replies
/// may not.
class Relay {
 public:
  enum class Fate {
    kDeliver,
    kDrop,   ///< The connection ends in place of the reply.
    kCut,    ///< It ends within the reply.
    kStall,  ///< It stays open, and silent.
  };
  /// Called, from any thread, with the first bytes of each request once its reply begins.
  using Policy = std::function<Fate(std::string_view request)>;
  /// Called, from any thread, with each piece of a request, which goes on when it returns.
  using Delay = std::function<void(std::string_view bytes)>;

  Relay(std::uint16_t gateway_port, Policy policy, Delay delay = {});

  std::string address() const { return "localhost:" + std::to_string(server_.port()); }
  void HangUpAll() { server_.HangUpAll(); }

 private:
  void Serve(const Peer& client) const;

  std::uint16_t gateway_port_;
  Policy policy_;
  Delay delay_;
  LoopbackServer server_;
};

}  // namespace hbase_client::test
