#pragma once

#include "frame/call.h"

namespace cli {

inline constexpr Flag kFromCodecFlag{
    .name = "codec", .value = "SPEC", .help = "Fail unless the source has this codec"};
inline constexpr Flag kToCodecFlag{
    .name = "to-codec", .value = "SPEC", .help = "Fail unless the target has this codec"};
inline constexpr Flag kToUrlFlag{
    .name = "to-url", .value = "URL", .help = "The target's gateway, if it is on another cluster"};

/// The tables that SOURCE and TARGET name, opened with --codec, --to-codec and --to-url.
struct TablePair {
  hbase_client::Table source;
  hbase_client::Table target;
};

TablePair OpenTablePair(Call& call);

/// `hbsalt COMMAND SOURCE TARGET`, for the same tables on the same gateways.
std::string SameTablesCommand(const Call& call, std::string_view command);

}  // namespace cli
