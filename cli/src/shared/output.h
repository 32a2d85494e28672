#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/export.h>
#include "frame/call.h"
#include "frame/json.h"

namespace cli {

inline constexpr Flag kHtmlFlag{
    .name = "html", .value = "FILE", .help = "Also write a page with heat maps, before and after"};

/// Writes `page` to the file that --html names.
void SavePage(const Call& call, const std::string& page);

/// Prints one name a line or, with --json, an object that has them as its `member`.
inline void PrintNames(const Call& call, std::string_view member,
                       const std::vector<std::string>& names) {
  if (call.Has("json")) {
    PrintJson(call.out(), JsonObject{{member, JsonList(names)}});
  } else {
    for (const std::string& name : names) call.out() << name << '\n';
  }
}

/// For a command that the program suggests: " --NAME VALUE" as this call gave it, or "" if it did
/// not. A URL's headers are secrets, so "..." stands for each.
std::string SameFlag(const Call& call, const Flag& flag);

inline constexpr Flag kFormatFlag{
    .name = "format",
    .value = "table|jsonl|csv",
    .help = "A line for each cell (the default), or for each row as import --escaped reads it"};
inline constexpr Flag kJsonLinesFlag{.name = "json", .help = "The same as --format jsonl"};

/// Throws UsageError if the output flags contradict each other.
void CheckOutputFlags(const Call& call);
/// Prints rows as --format, --json, --keys-only, --column and --versions say.
std::unique_ptr<hbase_client::Exporter> NewRowPrinter(const Call& call);

}  // namespace cli
