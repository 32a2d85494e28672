#include "net/url.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <initializer_list>
#include <set>
#include <utility>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/units.h"

namespace hbase_client::internal {
namespace {

constexpr auto kNone = std::string_view::npos;

[[noreturn]] void Refuse(std::string reason) {
  Fail(ErrorCode::kInvalidArgument, "bad URL: " + std::move(reason));
}

/// Removes and returns what stands before the first `separator`, which is dropped too.
std::string_view Cut(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), first.size() + 1));
  return first;
}

bool ConsistsOf(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char byte) {
    return std::isalnum(byte) != 0 || punctuation.find(static_cast<char>(byte)) != kNone;
  });
}

/// Thrown where a value is wrong, and caught where its name is known.
struct BadValue {};

void Expect(bool holds) {
  if (!holds) throw BadValue();
}

/// Control characters are refused, since a line break in an HTTP header would start a new header.
std::string PercentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char byte = text[i];
    if (byte == '%') {
      const auto code = ParseInteger<std::size_t>(text.substr(i + 1, 2), 16);
      Expect(code && i + 2 < text.size());
      byte = static_cast<char>(*code);
      i += 2;
    }
    Expect(std::iscntrl(static_cast<unsigned char>(byte)) == 0);
    decoded += byte;
  }
  Expect(!decoded.empty());
  return decoded;
}

template <typename Value>
Value OneOf(std::string_view text,
            std::initializer_list<std::pair<std::string_view, Value>> choices) {
  for (const auto& [name, value] : choices) {
    if (name == text) return value;
  }
  throw BadValue();
}

template <typename Value>
Value Within(Value value, std::type_identity_t<Value> least, std::type_identity_t<Value> most) {
  Expect(least <= value && value <= most);
  return value;
}

std::string ToHeader(std::string_view text) {
  const std::string_view name = Cut(text, ':');
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  Expect(ConsistsOf(name, "-_.") && !text.empty());
  return std::string(name) + ": " + std::string(text);
}

constexpr std::size_t kGiB = 1 << 30;

struct Setting {
  std::string_view name;
  std::string_view allowed;
  void (*set)(Url& url, const std::string& value);
};

using Text = const std::string&;

// clang-format off
constexpr auto kSettings = std::to_array<Setting>({
    {"api", "thrift1 or thrift2", [](Url& url, Text value) {
       url.connect.api = OneOf<Api>(value, {{"thrift1", Api::kThrift1}, {"thrift2", Api::kThrift2}});
     }},
    {"auth", "none or kerberos", [](Url& url, Text value) {
       url.connect.kerberos = OneOf<bool>(value, {{"none", false}, {"kerberos", true}});
     }},
    {"ca_file", "the path of a PEM file", [](Url& url, Text value) { url.connect.ca_file = value; }},
    {"connections", "a number from 1 to 1024", [](Url& url, Text value) {
       url.settings.connections = Within(ParseInteger<std::size_t>(value).value_or(0), 1, 1024);
     }},
    {"do_as", "a user name", [](Url& url, Text value) { url.connect.do_as = value; }},
    {"header", "NAME:VALUE, with %26 for & and %25 for %", [](Url& url, Text value) {
       url.connect.headers.push_back(ToHeader(value));
     }},
    {"max_cell_size", "a size from 1K to 1G", [](Url& url, Text value) {
       url.settings.max_cell_size = Within(ParseSize(value), 1 << 10, kGiB);
     }},
    {"max_frame_size", "a size from 2M to 1G", [](Url& url, Text value) {
       url.connect.max_frame_size = Within(ParseSize(value), 2 << 20, kGiB);
     }},
    {"max_reply_size", "a size from 64K to 1G", [](Url& url, Text value) {
       url.connect.max_reply_size = Within(ParseSize(value), 64 << 10, kGiB);
     }},
    {"protocol", "binary or compact", [](Url& url, Text value) {
       url.connect.compact = OneOf<bool>(value, {{"binary", false}, {"compact", true}});
     }},
    {"qop", "authentication, integrity or privacy", [](Url& url, Text value) {
       url.connect.protection = OneOf<Protection>(value, {
           {"authentication", Protection::kAuthentication},
           {"integrity", Protection::kIntegrity},
           {"privacy", Protection::kPrivacy}});
     }},
    {"scan_memory", "a size from 1K to 1024G", [](Url& url, Text value) {
       url.settings.scan_memory = Within(ParseSize(value), 1 << 10, 1024 * kGiB);
     }},
    {"service", "the first part of a principal, such as hbase", [](Url& url, Text value) {
       Expect(ConsistsOf(value, "-_."));
       url.connect.service = value;
     }},
    {"timeout", "a duration from 1ms to 7d, such as 500ms or 30s", [](Url& url, Text value) {
       url.settings.timeout =
           Within(ParseDuration(value), std::chrono::milliseconds(1), std::chrono::days(7));
     }},
    {"timestamps", "server or client", [](Url& url, Text value) {
       url.settings.client_timestamps = OneOf<bool>(value, {{"server", false}, {"client", true}});
     }},
    {"transport", "buffered or framed", [](Url& url, Text value) {
       url.connect.framed = OneOf<bool>(value, {{"buffered", false}, {"framed", true}});
     }},
});
// clang-format on

constexpr auto kDetected =
    std::to_array<std::string_view>({"api", "auth", "protocol", "qop", "transport"});

/// Returns false for a bad value. The exception is discarded, since it may quote a secret.
bool TrySet(const Setting& setting, std::string_view value, Url& url) {
  try {
    setting.set(url, PercentDecode(value));
    return true;
  } catch (const BadValue&) {
    return false;
  } catch (const Error&) {
    return false;
  }
}

std::string SettingNames() {
  std::string names;
  for (const Setting& setting : kSettings) names.append(names.empty() ? "" : ", ") += setting.name;
  return names;
}

/// `quotable` is false where any part of the URL might be a piece of a secret.
void ParseSettings(std::string_view query, bool quotable, Url& url) {
  std::set<std::string_view> seen;
  while (!query.empty()) {
    std::string_view value = Cut(query, '&');
    const std::string_view name = Cut(value, '=');
    const auto* setting = std::ranges::find(kSettings, name, &Setting::name);
    if (setting == kSettings.end()) {
      Refuse("unknown setting" + (quotable ? " " + keycodec::Quote(name) : "") + ": use " +
             SettingNames());
    }
    if (!seen.insert(name).second && name != "header") {
      Refuse(std::string(name) + " is given twice; only header may be repeated");
    }
    if (!TrySet(*setting, value, url)) {
      Refuse(std::string(name) + " must be " + std::string(setting->allowed) +
             (quotable ? ", not " + keycodec::Quote(value) : ""));
    }
    if (std::ranges::count(kDetected, name) == 0) {
      const std::string_view shown = name == "header" ? "..." : value;
      url.other_settings.append("&").append(name).append("=").append(shown);
    }
  }
}

/// An address with no scheme inherits `transport`, which is that of the address before it.
std::optional<Address> ParseAddress(std::string_view text, std::optional<Transport> transport) {
  if (const std::size_t end = text.find("://"); end != kNone) {
    if (text.substr(0, end) != "http" && text.substr(0, end) != "https") return std::nullopt;
    transport = text.starts_with("https") ? Transport::kHttps : Transport::kHttp;
    text.remove_prefix(end + 3);
  }
  Address address{.transport = transport};
  if (transport) address.port = transport == Transport::kHttps ? 443 : 80;
  if (const std::size_t slash = text.find('/'); slash != kNone) {
    address.path = text.substr(slash);
    if (!transport || !ConsistsOf(address.path, "/-_.~%:+=;")) return std::nullopt;
    text = text.substr(0, slash);
  }
  const bool ipv6 = text.starts_with('[') && text.find(']') != kNone;
  const std::size_t host_end = ipv6 ? text.find(']') + 1 : std::min(text.find(':'), text.size());
  address.host = ipv6 ? text.substr(1, host_end - 2) : text.substr(0, host_end);
  if (!ConsistsOf(address.host, ipv6 ? ":." : "-_.")) return std::nullopt;
  if (host_end == text.size()) return address;
  const std::size_t port = ParseInteger<std::size_t>(text.substr(host_end + 1)).value_or(0);
  if (text[host_end] != ':' || port == 0 || port > UINT16_MAX) return std::nullopt;
  address.port = static_cast<std::uint16_t>(port);
  return address;
}

std::vector<Address> ParseAddresses(std::string_view list, bool quotable) {
  if (list.find('@') != kNone) {
    Refuse("it can't hold a user or password: use header=Authorization:..., or a Kerberos ticket");
  }
  std::vector<Address> addresses;
  for (auto left = std::ranges::count(list, ',') + 1; left > 0; --left) {
    const std::string_view text = Cut(list, ',');
    const auto address =
        ParseAddress(text, addresses.empty() ? std::nullopt : addresses.back().transport);
    if (!address) {
      Refuse((quotable ? keycodec::Quote(text) : "a part of it") +
             " is not an address: use HOST:PORT, http://HOST:PORT or https://HOST:PORT, with "
             "commas between several, or mem://, and then any settings as ?NAME=VALUE&...");
    }
    if (std::ranges::count(addresses, *address) == 0) addresses.push_back(*address);
  }
  return addresses;
}

/// A setting that would have no effect is refused, so that nobody relies on it.
void CheckFit(const Address& address, const ConnectOptions& options) {
  if (!address.transport && (!options.headers.empty() || !options.do_as.empty())) {
    Refuse("header and do_as need an http:// or https:// address");
  }
  if (address.transport != Transport::kHttps && !options.ca_file.empty()) {
    Refuse("ca_file needs an https:// address");
  }
  if (address.transport && (options.framed == true || options.compact == true)) {
    Refuse("an HTTP gateway is never framed or compact: leave out transport and protocol");
  }
  if (address.transport && options.protection) {
    Refuse("qop is for SASL on a socket; over HTTP, use https:// for integrity and privacy");
  }
  if (options.kerberos == true && options.framed == true) {
    Refuse("a gateway that uses Kerberos is never framed: leave out transport");
  }
}

}  // namespace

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

Url ParseUrl(std::string_view text) {
  const bool quotable = text.find('@') == kNone && text.find("header") == kNone;
  const std::string_view place = Cut(text, '?');
  Url url;
  if (constexpr std::string_view kMemory = "mem://"; place.starts_with(kMemory)) {
    url.memory = place.substr(kMemory.size());
  } else {
    url.gateways = ParseAddresses(place, quotable);
  }
  ParseSettings(text, quotable, url);
  if (url.connect.protection || !url.connect.service.empty()) {
    if (url.connect.kerberos == false) Refuse("qop and service need auth=kerberos");
    url.connect.kerberos = true;
  }
  for (const Address& address : url.gateways) CheckFit(address, url.connect);
  return url;
}

}  // namespace hbase_client::internal
