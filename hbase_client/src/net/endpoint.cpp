#include "net/endpoint.h"

namespace hbase_client::internal {

std::string_view ToString(Api api) { return api == Api::kThrift1 ? "thrift1" : "thrift2"; }

std::string_view ToString(Protection protection) {
  if (protection == Protection::kAuthentication) return "authentication";
  return protection == Protection::kIntegrity ? "integrity" : "privacy";
}

std::string ToString(const Address& address) {
  std::string text;
  if (address.transport == Transport::kHttp) text = "http://";
  if (address.transport == Transport::kHttps) text = "https://";
  const bool ipv6 = address.host.find(':') != std::string::npos;
  text += ipv6 ? "[" + address.host + "]" : address.host;
  return text + ":" + std::to_string(address.port) + address.path;
}

}  // namespace hbase_client::internal
