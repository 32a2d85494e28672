#pragma once

#include <cstddef>
#include <string>

#include <thrift/protocol/TProtocol.h>

#include "handlers/thrift1_requests.h"

namespace hbase_client::internal::server {

/// The arguments of mutateRows or mutateRowsTs. Each row is converted to Thrift2 as it is read, so
/// the work overlaps with a caller that is still encoding and sending the rest.
struct RowBatch {
  void Read(apache::thrift::protocol::TProtocol& in, bool has_timestamp);

  std::string table;
  std::size_t rows = 0;
  /// The puts lack the cells that a later delete covers, so applying the deletes and then the puts
  /// has the effect of the order given. Both lack the timestamp and the attributes, which follow
  /// the rows on the wire.
  Writes writes;
  Timestamp timestamp = kLatest;
  wire1::Attributes attributes;
};

/// A RowBatch that a Handler can read.
template <bool kHasTimestamp>
struct RowBatchArguments : RowBatch {
  void read(apache::thrift::protocol::TProtocol* in) { Read(*in, kHasTimestamp); }
};

}  // namespace hbase_client::internal::server
