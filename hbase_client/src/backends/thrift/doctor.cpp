#include <hbase_client/doctor.h>

#include <algorithm>
#include <array>
#include <functional>

#include "backends/thrift/dialer.h"
#include "base/executor.h"
#include "net/url.h"

namespace hbase_client {
namespace internal {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kGatewayTimeout(4000);
/// A gateway takes 10 s to report that ZooKeeper is gone.
constexpr milliseconds kClusterTimeout(15'000);
constexpr milliseconds kPause(500);

std::chrono::microseconds MedianTime(const std::function<void()>& call) {
  std::array<Clock::duration, 5> times{};
  for (Clock::duration& time : times) {
    const auto start = Clock::now();
    call();
    time = Clock::now() - start;
  }
  std::ranges::sort(times);
  return std::chrono::ceil<std::chrono::microseconds>(times[times.size() / 2]);
}

void Describe(const Connection& connection, Address address, const Url& url,
              GatewayDiagnosis& found) {
  const Mode& mode = connection.channel.mode();
  found.api = ToString(connection.api);
  found.protocol = mode.compact ? "compact" : "binary";
  std::string settings = "?api=" + found.api;
  if (mode.transport == Transport::kSocket) {
    found.transport = mode.framed ? "framed" : "buffered";
    found.authentication = mode.kerberos ? "sasl" : "none";
    settings += "&transport=" + found.transport + "&protocol=" + found.protocol;
  } else {
    address.transport = mode.transport;
    found.transport = mode.transport == Transport::kHttp ? "http" : "https";
    found.authentication = mode.kerberos ? "spnego" : "none";
  }
  if (mode.kerberos) settings += "&auth=kerberos";
  if (const auto protection = connection.channel.protection()) {
    found.qop = ToString(*protection);
    settings += "&qop=" + found.qop;
  }
  found.url = ToString(address) + settings + url.other_settings;
}

GatewayDiagnosis::Problem ToProblem(const Error& error, std::string_view usual_fix) {
  const ErrorDetails& details = error.details();
  const std::string& advice = details.remedy.advice;
  return {details.code, details.reason, advice.empty() ? std::string(usual_fix) : advice};
}

/// A gateway answers some calls even when HBase is down, so only a real read shows HBase's health.
void AskHBase(Backend& gateway, Deadline deadline, GatewayDiagnosis& found) {
  std::vector<wire::Get> get(1);
  get.front().row = "hbase:namespace";
  try {
    found.read_latency = MedianTime([&] { gateway.Get("hbase:meta", get, deadline); });
    gateway.ListTables(deadline);
  } catch (const Error& error) {
    found.problem =
        ToProblem(error,
                  "check that HBase is running and that the gateway's hbase.zookeeper.quorum names "
                  "its ZooKeeper; the gateway's log says more");
    found.problem->cause.insert(0, found.read_latency
                                       ? "the gateway answers, but HBase's master does not: "
                                       : "the gateway answers, but HBase behind it does not: ");
  }
}

GatewayDiagnosis Examine(const Address& address, const Url& url) {
  const auto within = [&](milliseconds most) {
    return After(std::min(most, url.settings.timeout));
  };
  GatewayDiagnosis found{.address = ToString(address)};
  try {
    const auto connection = Dial(address, url.connect, std::nullopt, within(kGatewayTimeout));
    Describe(*connection, address, url, found);
    const Deadline deadline = within(kGatewayTimeout);
    found.gateway_latency = MedianTime([&] { connection->channel.AskApi(deadline); });
    AskHBase(*connection->backend, within(kClusterTimeout), found);
  } catch (const Error& error) {
    found.problem = ToProblem(error,
                              "check the host and port and any firewall between, and that a "
                              "gateway runs there: `hbase thrift2 start` starts one on port 9090");
  }
  return found;
}

GatewayDiagnosis ExamineUntil(const Address& address, const Url& url, Deadline deadline) {
  while (true) {
    GatewayDiagnosis found = Examine(address, url);
    if (!found.problem || Clock::now() >= deadline) return found;
    Time().SleepUntil(std::min(After(kPause), deadline));
  }
}

}  // namespace
}  // namespace internal

std::vector<GatewayDiagnosis> Diagnose(std::string_view url, const DiagnoseOptions& options) {
  const internal::Url parsed = internal::ParseUrl(url);
  if (parsed.memory) {
    const std::string address = "mem://" + *parsed.memory;
    return {{.address = address, .api = "memory", .url = address}};
  }
  std::vector<GatewayDiagnosis> all(parsed.gateways.size());
  const internal::Deadline deadline = internal::After(options.wait);
  internal::InParallel(all.size(), all.size(), [&](std::size_t i, const std::stop_token&) {
    all[i] = internal::ExamineUntil(parsed.gateways[i], parsed, deadline);
  });
  return all;
}

}  // namespace hbase_client
