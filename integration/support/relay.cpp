#include "integration/support/relay.h"

#include <utility>

namespace hbase_client::test {

Relay::Relay(std::uint16_t gateway_port, Policy policy, Delay delay)
    : gateway_port_(gateway_port),
      policy_(std::move(policy)),
      delay_(std::move(delay)),
      server_([this](const Peer& client) { Serve(client); }) {}

void Relay::Serve(const Peer& client) const {
  const Peer gateway = Peer::ConnectTo(gateway_port_);
  if (!gateway.is_open()) return;
  std::mutex mutex;
  std::string unanswered;

  const std::jthread requests([&] {
    for (std::string bytes; !(bytes = client.Read()).empty(); gateway.Write(bytes)) {
      if (delay_) delay_(bytes);
      const std::scoped_lock lock(mutex);
      if (unanswered.empty()) unanswered = bytes;
    }
    gateway.HangUp();
  });

  for (std::string bytes; !(bytes = gateway.Read()).empty(); client.Write(bytes)) {
    const std::scoped_lock lock(mutex);
    const Fate fate = unanswered.empty() ? Fate::kDeliver : policy_(std::exchange(unanswered, {}));
    if (fate == Fate::kCut) client.Write(bytes.substr(0, bytes.size() / 2));
    if (fate == Fate::kStall) return;  // `requests` is joined when the client gives up.
    if (fate != Fate::kDeliver) break;
  }
  client.HangUp();
}

}  // namespace hbase_client::test
