#pragma once

// Converts Thrift2 requests to Thrift1. Each function returns a request with exactly the same
// effect, or throws kUnsupported and names the feature that Thrift1 lacks. None does any I/O.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/wire/thrift1_types.h>
#include "backend/backend.h"
#include "backend/timestamps.h"

namespace hbase_client::internal::thrift1 {

/// What a get or a scan reads of each row.
struct Selection {
  std::vector<std::string> columns{};
  /// Thrift1 has no lower limit on time, so the client drops the cells that are older than this.
  Timestamp oldest = 0;
  Timestamp before = kLatest;
  std::int32_t versions = 1;
  std::optional<std::string> filter{};
  bool cache_blocks = true;
  wire1::Attributes attributes{};

  bool operator==(const Selection&) const = default;
};

Selection LowerRead(const wire::Get& get);
Selection LowerRead(const wire::Scan& scan);
/// The caller sets bounds and direction. The scan reads one version, whatever `selection` says.
wire1::Scan ScanFor(const Selection& selection);

/// Writes that one Thrift1 call makes, each row atomically. They are all puts or all deletes: the
/// gateway would apply a mix in two steps.
struct WriteCall {
  /// A row without mutations is to be deleted, and is then the only one.
  std::vector<wire1::RowMutations> rows{};
  Timestamp timestamp = kLatest;
  wire1::Attributes attributes{};
};

/// The calls must be made in this order. Each is within kMaxBatchBytes, or has one key.
std::vector<WriteCall> LowerWrites(const std::vector<wire::Put>& puts);
std::vector<WriteCall> LowerWrites(const std::vector<wire::Delete>& deletes);
/// With a check, the write must be a put of one cell without a timestamp.
WriteCall LowerWrite(const wire::RowMutations& mutations, const std::optional<Check>& check);

/// The result's table is left unset.
wire1::Increment LowerIncrement(const wire::Increment& increment);
/// The caller sets the table. The columns are sorted as the reply's cells will be.
wire1::Append LowerAppend(const wire::Append& append);

std::vector<wire1::FamilyDescriptor> LowerTable(const wire::TableDescriptor& descriptor,
                                                const std::vector<std::string>& splits);

}  // namespace hbase_client::internal::thrift1
