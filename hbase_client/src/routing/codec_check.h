#pragma once

#include <cstddef>

#include <keycodec/codec.h>
#include "batching/stored_table.h"

namespace hbase_client::internal {

/// Checks that a table's stored keys fit `codec`, and returns how many were looked at. It reads the
/// first keys of every bucket and region, and of every stretch of keys outside the buckets, since
/// the first rows of a table with 16 buckets also fit 4 and 8. Throws kCodecMismatch for a misfit.
std::size_t CheckRowsFit(StoredTable& table, const keycodec::Codec& codec, Deadline deadline);

/// Whether that many keys would fit `codec` by chance less than once in a million.
bool RowsProve(const keycodec::Codec& codec, std::size_t rows);

}  // namespace hbase_client::internal
