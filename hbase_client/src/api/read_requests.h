#pragma once

#include <string>
#include <string_view>

#include <hbase_client/read_options.h>
#include "scan/cursor.h"

namespace hbase_client::internal {

wire::Get ToGet(std::string_view key, const GetOptions& options);

/// The range is narrowed by the options' resume token, if they have one.
ScanRequest ToScanRequest(const keycodec::RowRange& range, const ScanOptions& options,
                          Clock::duration page_timeout);

/// The token for "after `last_key`" in that direction; for an empty key, "from the beginning".
std::string ToResumeToken(std::string_view last_key, bool reversed);
/// The inverse. Throws kInvalidArgument for a malformed token or one for the other direction.
std::string FromResumeToken(std::string_view token, bool reversed);

}  // namespace hbase_client::internal
