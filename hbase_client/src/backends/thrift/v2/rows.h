#pragma once

#include <cstddef>
#include <string_view>

#include "backend/backend.h"
#include "base/page.h"

namespace hbase_client::internal {

class Channel;

// These read a Thrift2 reply straight into a page, inside a Channel::Call.

/// A reply of one Result.
void ReadRow(Channel& channel, std::string_view method, PageBuilder& page);
/// A reply of exactly `count` Results.
void ReadRows(Channel& channel, std::string_view method, std::size_t count, PageBuilder& page);
Page ReadScannedRows(Channel& channel, const PageRequest& request);

}  // namespace hbase_client::internal
