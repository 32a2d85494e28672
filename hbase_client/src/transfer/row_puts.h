#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Appends the puts that write `cells` under `key` with their own timestamps, which makes them safe
/// to resend. That is one put, unless the cells are too large for one batch.
void AppendPuts(std::string_view key, std::span<const Cell> cells, std::vector<wire::Put>& puts);
/// The same with one timestamp in each put, as Thrift1 and random salt need. The oldest come first.
void AppendPutsByTimestamp(std::string_view key, std::span<const Cell> cells,
                           std::vector<wire::Put>& puts);

}  // namespace hbase_client::internal
