#pragma once

#include <keycodec/codec.h>
#include "base/page.h"

namespace hbase_client::internal {

[[noreturn]] void FailAsMisplaced(const keycodec::Codec& codec, std::string_view stored);

/// Turns the rows' stored keys into logical ones; misses stay as they are. Throws kMisplacedRow for
/// a row that is not where `codec` puts it.
void DecodeKeys(const keycodec::Codec& codec, Rows& rows);

}  // namespace hbase_client::internal
