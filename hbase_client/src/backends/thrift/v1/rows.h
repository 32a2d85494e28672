#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/wire/thrift1_types.h>
#include "base/page.h"

namespace hbase_client::internal {
class Channel;
}

namespace hbase_client::internal::thrift1 {

struct RowLimits {
  /// A reply of more rows is malformed.
  std::size_t rows = 0;
  /// Older cells are dropped, and with them a row that has no other.
  Timestamp oldest = 0;
  /// See PageRequest::max_bytes.
  std::size_t max_bytes = SIZE_MAX;
};

struct RowsRead {
  /// How many rows the reply held.
  std::size_t received = 0;
  /// Rows were dropped for `max_bytes`.
  bool cut = false;
};

/// Inside a Channel::Call: adds a reply of Results to `page`, each with its cells in HBase's order.
RowsRead ReadRows(Channel& channel, std::string_view method, const RowLimits& limits,
                  PageBuilder& page);

/// The row of a reply that gives cells without their columns, one for each of `columns`. It is a
/// miss if there are none.
Row NameCells(std::string_view key, const std::vector<std::string>& columns,
              const std::vector<wire1::Cell>& cells);

}  // namespace hbase_client::internal::thrift1
