#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <hbase_client/row.h>

// Formatting helpers for reports. They do not depend on the locale.

namespace hbase_client::internal::tools {

/// "1,234,567".
std::string WithCommas(std::uint64_t number);
/// "1 row", "1,200 rows".
std::string Counted(std::uint64_t number, std::string_view noun);
/// "25%", for 0.25.
std::string Percent(double share);
/// "2024-05-17 09:30:00 UTC". A timestamp that can't be milliseconds since 1970 stays a number.
std::string TimeText(Timestamp timestamp);
/// `text` as one word of a POSIX shell, in quotes if it needs them.
std::string ShellWord(std::string_view text);

}  // namespace hbase_client::internal::tools
