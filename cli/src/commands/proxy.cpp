#include <hbase_client/proxy.h>

#include <csignal>

#include <keycodec/escape.h>
#include "base/units.h"
#include "frame/call.h"

namespace cli {
namespace {

std::pair<std::string, std::string> SplitRule(const std::string& rule, std::string_view form) {
  const std::size_t equals = rule.find('=');
  if (equals == 0 || equals == std::string::npos || rule.find(',') < equals) {
    throw UsageError(keycodec::Quote(rule) + " is not of the form " + std::string(form));
  }
  return {rule.substr(0, equals), rule.substr(equals + 1)};
}

hbase_client::TableRules RulesOf(const Call& call) {
  hbase_client::TableRules rules;
  for (const std::string& rule : call.Texts("codec")) {
    const auto [pattern, spec] = SplitRule(rule, "PATTERN=SPEC, as in 'events*=hash:16'");
    rules.codecs.push_back({pattern, keycodec::Codec::Parse(spec)});
  }
  for (const std::string& rule : call.Texts("alias")) {
    const auto [alias, added] = rules.aliases.insert(SplitRule(rule, "OLD=NEW"));
    if (!added) throw UsageError("the alias " + keycodec::Quote(alias->first) + " is given twice");
  }
  return rules;
}

hbase_client::ProxyLimits LimitsOf(const Call& call) {
  hbase_client::ProxyLimits limits;
  const auto read = [&](std::string_view flag, auto parse, auto& limit) {
    if (const auto text = call.Text(flag)) limit = parse(*text);
  };
  read("max-message-size", hbase_client::internal::ParseSize, limits.message_size);
  read("memory", hbase_client::internal::ParseSize, limits.memory);
  read("stall-timeout", hbase_client::internal::ParseDuration, limits.stall_timeout);
  read("idle-timeout", hbase_client::internal::ParseDuration, limits.idle_timeout);
  read("scanner-timeout", hbase_client::internal::ParseDuration, limits.scanner_timeout);
  limits.connections = call.Number("max-connections", 1).value_or(limits.connections);
  limits.scanners = call.Number("max-scanners", 1).value_or(limits.scanners);
  return limits;
}

/// Blocks SIGTERM and SIGINT in this thread, and in the threads that it starts.
class StopSignals {
 public:
  StopSignals() {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGTERM);
    sigaddset(&signals_, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals_, &before_);
  }
  ~StopSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  /// Waits for either signal. Later ones are ignored, since the `timeout` command sends two.
  void Await() const {
    int signal = 0;
    sigwait(&signals_, &signal);
    std::signal(SIGTERM, SIG_IGN);
    std::signal(SIGINT, SIG_IGN);
  }

 private:
  sigset_t signals_{};
  sigset_t before_{};
};

int Serve(Call& call) {
  const std::string api = *call.Text("api");
  const hbase_client::ProxyOptions options{
      .listen = *call.Text("listen"),
      .api =
          api == "thrift1" ? hbase_client::ThriftApi::kThrift1 : hbase_client::ThriftApi::kThrift2,
      .tables = RulesOf(call),
      .allow_remote = call.Has("allow-remote"),
      .allow_admin = call.Has("allow-admin"),
      .read_only = call.Has("read-only"),
      .tls_certificate = call.Text("tls-certificate").value_or(""),
      .tls_key = call.Text("tls-key").value_or(""),
      .metrics = call.Text("metrics").value_or(""),
      .limits = LimitsOf(call)};

  const StopSignals signals;
  const hbase_client::Proxy proxy(call.client(), options);
  call.out() << "Serving " << api << " on " << proxy.address() << '\n';
  if (!options.metrics.empty()) {
    call.out() << "Metrics on http://" << proxy.metrics_address() << "/metrics\n";
  }
  call.out().flush();
  signals.Await();
  return kSuccess;
}

}  // namespace

extern const Command kProxyCommand{
    .name = "proxy",
    .summary = "Serve HBase's Thrift API in logical keys, to programs in any language",
    .details =
        "Point a program at the proxy in place of HBase's gateway, and its encoded tables answer "
        "as plain ones would. It follows each client's framing and protocol, and the gateway "
        "behind it may speak either API.\n"
        "The proxy checks no credentials and lends its own. SIGTERM or SIGINT stops it, once the "
        "calls in flight are answered.",
    .flags =
        {
            {.name = "listen", .value = "HOST:PORT", .help = "Where to listen", .required = true},
            {.name = "api",
             .value = "thrift1|thrift2",
             .help = "The API that clients speak; happybase speaks thrift1",
             .required = true},
            {.name = "codec",
             .value = "PATTERN=SPEC",
             .help = "The codec of new tables whose names match the glob",
             .repeats = true},
            {.name = "alias",
             .value = "OLD=NEW",
             .help = "Serve the table NEW under the name OLD",
             .repeats = true},
            {.name = "allow-remote", .help = "Allow addresses other than loopback"},
            {.name = "allow-admin", .help = "Serve calls that change tables and namespaces"},
            {.name = "read-only", .help = "Refuse every call that changes anything"},
            {.name = "tls-certificate", .value = "FILE", .help = "Speak TLS, with this PEM chain"},
            {.name = "tls-key", .value = "FILE", .help = "The certificate's private key"},
            {.name = "metrics", .value = "HOST:PORT", .help = "Serve Prometheus metrics there"},
            {.name = "max-message-size", .value = "SIZE", .help = "Of a request or a reply (128M)"},
            {.name = "max-connections", .value = "N", .help = "From clients, at once (512)"},
            {.name = "max-scanners", .value = "N", .help = "Open at once (10000)"},
            {.name = "memory", .value = "SIZE", .help = "For calls in flight and scanners (1G)"},
            {.name = "stall-timeout", .value = "D", .help = "For a half-sent request (30s)"},
            {.name = "idle-timeout", .value = "D", .help = "For an unused connection (1h)"},
            {.name = "scanner-timeout", .value = "D", .help = "For an unused scanner (10m)"},
        },
    .example = R"($ timeout --preserve-status 2 hbsalt proxy --listen 127.0.0.1:0 --api thrift1
Serving thrift1 on 127.0.0.1:...)",
    .run = Serve,
};

}  // namespace cli
