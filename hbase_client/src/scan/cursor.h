#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>
#include <keycodec/row_range.h>
#include "base/clock.h"

namespace hbase_client::internal {

/// Rows in logical keys, one at a time, for one thread.
class Cursor {
 public:
  virtual ~Cursor() = default;

  /// The next row, good until the next call; null at the end, and ever after. Once it has thrown,
  /// the cursor must not be used again.
  virtual const Row* Next() = 0;
};

/// A whole scan, in logical keys. The members are as in ScanOptions.
struct ScanRequest {
  keycodec::RowRange range = keycodec::RowRange::All();
  /// Columns, versions, filter, direction and the rest. Its bounds, `limit` and `caching` are
  /// replaced for each page, and `cells_per_result` is refused.
  wire::Scan scan{};
  std::optional<std::size_t> limit{};
  bool unordered = false;
  bool allow_full_scan = false;
  bool keys_only = false;
  std::size_t page_rows = 0;
  /// How many rows the reader is expected to take, after which it may stop. The scan does not fetch
  /// far beyond them until the reader asks for more.
  std::optional<std::size_t> expected_rows{};
  /// The rows that an earlier part of this scan gave. They count against `limit` and a PageFilter.
  std::size_t rows_given = 0;
  /// What the scan may hold in pages, if that is less than the setting.
  std::size_t memory = SIZE_MAX;
  Clock::duration page_timeout{};
  /// Runs on the reader's thread after a page has arrived, empty or not, and before any of its rows
  /// is returned. What it throws passes out of Cursor::Next.
  std::function<void()> after_page{};
};

}  // namespace hbase_client::internal
