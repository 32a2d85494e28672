#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "contenders/contest.h"
#include "harness/processes.h"

namespace hbsalt_bench {

/// Before the drop-in and the proxy stands the hand-rolled program with the codec `none`.
enum class Way { kLibrary, kDropIn, kProxy, kProgram };
enum class Backend { kThrift2, kThrift1, kHttp };

struct Route {
  Way way;
  Backend gateway;
};

/// Every way to the Thrift2 gateway, and the library's to the others.
bool IsMain(Route route);
/// The same without the program, whose start-up would swamp a short call.
bool IsMainInProcess(Route route);

/// Each way to use hbsalt, through each kind of gateway. It starts an HTTP gateway, the proxies
/// and any relays for the launcher's cluster, and warms the gateways up.
class Routes {
 public:
  explicit Routes(const Setup& setup);

  pid_t http_gateway() const { return http_.pid(); }

  /// A player for each route that is `wanted`, after the baseline: the first of those routes again,
  /// on a plain table.
  Players Pick(const Setup& setup, const std::function<bool(Route)>& wanted) const;

 private:
  Player PlayerOn(Setup setup, Route route, const std::string& name) const;

  const Server http_;
  std::deque<Server> relays_;
  /// These two are by Gateway.
  std::vector<std::string> urls_;
  std::deque<Server> proxies_;
};

}  // namespace hbsalt_bench
