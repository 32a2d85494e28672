#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keycodec::internal {

/// A spec taken apart and unescaped. Nothing here knows what a kind or an option means.
struct Spec {
  /// An option's value, split at each `/`.
  using Value = std::vector<std::string>;

  std::string kind{};
  std::optional<std::string> buckets{};
  std::map<std::string, Value, std::less<>> options{};
};

/// Throws Error if `text` is not `kind[:buckets][,option=value...]`, or repeats an option.
Spec ParseSpec(std::string_view text);
std::string FormatSpec(const Spec& spec);

/// Whether `family` is `hbsalt`, a format's number, and then nothing or a dot.
bool IsMarkerName(std::string_view family);
/// Throws Error for another format or a bad escape. It may accept a name that FormatMarker would
/// not produce.
Spec ParseMarker(std::string_view family);
std::string FormatMarker(const Spec& spec);

}  // namespace keycodec::internal
