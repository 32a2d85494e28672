#include "contenders/routes.h"

#include <array>

#include "contenders/hand_rolled.h"
#include "contenders/library.h"
#include "contenders/program.h"

namespace hbsalt_bench {
namespace {

constexpr std::array kWayNames{"library", "drop-in", "proxy", "program"};
constexpr std::array kGatewayNames{"Thrift2", "Thrift1", "HTTP"};

/// One short round is too little for a JVM that has just started.
void WarmUp(Setup setup, const std::vector<std::string>& urls) {
  const std::uint64_t rows = 4 * setup.rows;
  const ScratchTable table(PatientClient(setup), keycodec::Codec::Hash(setup.buckets));
  for (const std::string& url : urls) {
    setup.url = url;
    const auto library = NewLibraryContender(setup);
    library->Load(table.name(), 0, rows);
    library->ScanAll(table.name(), rows);
    library->ScanSome(table.name(), rows, 100, rows / 300);
    library->Get(table.name(), rows, 4, rows / 100);
  }
}

}  // namespace

bool IsMain(Route route) {
  return route.way == Way::kLibrary || route.gateway == Backend::kThrift2;
}

bool IsMainInProcess(Route route) { return IsMain(route) && route.way != Way::kProgram; }

Routes::Routes(const Setup& setup)
    : http_({kLauncher, "gateway", "--port", "{port}", "--http", "--full-speed", "--heap", "2g"}),
      urls_{setup.url, RequireCluster(setup).thrift1_url, "http://" + http_.address()} {
  WarmUp(setup, urls_);
  for (std::string& url : urls_) {
    if (setup.delay) {
      const std::size_t host = url.rfind('/') + 1;
      const Server& relay = relays_.emplace_back(DelayRelayTo(url.substr(host)));
      url = url.substr(0, host) + relay.address();
    }
    proxies_.emplace_back(std::vector<std::string>{
        kProgram, "proxy", "--listen", "127.0.0.1:{port}", "--api", "thrift2", "--url", url});
  }
}

Players Routes::Pick(const Setup& setup, const std::function<bool(Route)>& wanted) const {
  Players players;
  for (std::size_t way = 0; way < kWayNames.size(); ++way) {
    for (std::size_t gateway = 0; gateway < kGatewayNames.size(); ++gateway) {
      const Route route{static_cast<Way>(way), static_cast<Backend>(gateway)};
      if (!wanted(route)) continue;
      const std::string name = std::string(kWayNames[way]) + ", ";
      if (players.empty()) {
        players.emplace_back(PlayerOn(setup, route, name + "plain table")).plain = true;
      }
      players.push_back(PlayerOn(setup, route, name + kGatewayNames[gateway]));
    }
  }
  return players;
}

Player Routes::PlayerOn(Setup setup, Route route, const std::string& name) const {
  const auto gateway = static_cast<std::size_t>(route.gateway);
  setup.url = urls_[gateway];
  if (route.way == Way::kLibrary) return {NewLibraryContender(setup, name)};
  if (route.way == Way::kProgram) return {NewProgramContender(setup, name)};
  if (route.way == Way::kDropIn)
    return {NewHandRolledContender(name, setup, {}, DropInTo(setup.url))};
  const Server& proxy = proxies_[gateway];
  return {.contender = NewHandRolledContender(name, setup, {}, SocketTo(proxy.address())),
          .process = proxy.pid()};
}

}  // namespace hbsalt_bench
