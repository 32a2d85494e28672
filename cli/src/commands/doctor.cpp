#include <algorithm>
#include <iomanip>
#include <sstream>

#include <hbase_client/doctor.h>
#include "frame/call.h"
#include "frame/json.h"
#include "frame/text.h"

namespace cli {
namespace {

using hbase_client::GatewayDiagnosis;
using Latency = std::optional<std::chrono::microseconds>;

double Millis(std::chrono::duration<double, std::milli> time) { return time.count(); }

Json ToJson(const GatewayDiagnosis& found) {
  const auto time = [](const Latency& latency) {
    return latency ? Json(Millis(*latency)) : Json();
  };
  Json problem;
  if (found.problem) {
    problem = JsonObject{{"code", ToString(found.problem->code)},
                         {"cause", found.problem->cause},
                         {"fix", found.problem->fix}};
  }
  return JsonObject{{"address", found.address},
                    {"ok", !found.problem},
                    {"api", TextOrNull(found.api)},
                    {"transport", TextOrNull(found.transport)},
                    {"protocol", TextOrNull(found.protocol)},
                    {"authentication", TextOrNull(found.authentication)},
                    {"qop", TextOrNull(found.qop)},
                    {"gateway_ms", time(found.gateway_latency)},
                    {"read_ms", time(found.read_latency)},
                    {"url", TextOrNull(found.url)},
                    {"problem", problem}};
}

std::string Show(const Latency& latency, std::string_view of_what) {
  if (!latency) return {};
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << Millis(*latency) << " ms " << of_what;
  return text.str();
}

void Print(const GatewayDiagnosis& found, std::ostream& out) {
  TextTable lines({{}, {}});
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty()) lines.Add({name, value});
  };
  add("gateway", found.address);
  add("api", found.api);
  add("transport", found.transport);
  add("protocol", found.protocol);
  add("authentication", found.authentication);
  add("qop", found.qop);
  add("latency", Show(found.gateway_latency, "to the gateway"));
  add("", Show(found.read_latency, "for a read"));
  add("url", found.url);
  if (found.problem) {
    add("problem", found.problem->cause);
    add("fix", found.problem->fix);
  } else {
    add("hbase", "answers");
  }
  lines.Print(out);
}

int Doctor(Call& call) {
  const auto wait = call.Duration("wait").value_or(std::chrono::milliseconds(0));
  const std::vector<GatewayDiagnosis> all = hbase_client::Diagnose(call.url(), {.wait = wait});
  const bool ok =
      std::ranges::none_of(all, [](const auto& one) { return one.problem.has_value(); });
  if (call.Has("json")) {
    PrintJson(call.out(), JsonObject{{"ok", ok}, {"gateways", JsonList(all, ToJson)}});
  } else {
    for (const GatewayDiagnosis& found : all) {
      if (&found != all.data()) call.out() << '\n';
      Print(found, call.out());
    }
  }
  return ok ? kSuccess : kFailure;
}

}  // namespace

extern const Command kDoctorCommand{
    .name = "doctor",
    .summary = "Say what a gateway speaks and whether HBase answers, or why not",
    .details =
        "Examines each gateway of the URL, and changes nothing. It prints the API, transport, "
        "authentication and latency, and a URL that leaves nothing to detect; or the likely "
        "cause of the problem, and the fix. Exits 1 if any gateway has a problem.",
    .flags = {{.name = "wait", .value = "D", .help = "Keep trying for this long, such as 90s"},
              kJsonFlag},
    .example = R"($ hbsalt doctor --wait 90s
gateway ...
hbase ...answers)",
    .run = Doctor,
};

}  // namespace cli
