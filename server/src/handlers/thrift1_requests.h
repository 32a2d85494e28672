#pragma once

// Converts ("lifts") Thrift1 requests to the Thrift2 requests that have the same effect in HBase.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/wire/thrift1_types.h>
#include "backend/backend.h"
#include "backend/timestamps.h"

namespace hbase_client::internal::server {

/// Reads the cells of `columns`, or of all if there are none, that are older than `before`.
wire::Get LiftGet(std::string row, const std::vector<std::string>& columns, Timestamp before,
                  const wire1::Attributes& attributes);
wire::Scan LiftScan(wire1::Scan scan, const wire1::Attributes& attributes);

/// The gateway applies the puts and the deletes of one call in two steps.
struct Writes {
  /// Moves the values out of `mutations`.
  void Add(const std::string& row, std::span<wire1::Mutation> mutations);
  /// Gives what has been added the call's timestamp and attributes.
  void SetForAll(Timestamp timestamp, const wire1::Attributes& attributes);

  std::vector<wire::Put> puts{};
  std::vector<wire::Delete> deletes{};
  /// Puts that named a family and no column, and so are not among `puts`.
  std::size_t unqualified_puts = 0;
};

wire::Delete LiftRowDelete(std::string row, Timestamp timestamp,
                           const wire1::Attributes& attributes);
wire::Delete LiftColumnDelete(std::string row, const std::string& column, Timestamp timestamp,
                              const wire1::Attributes& attributes);

/// These throw kInvalidArgument for a column that has no qualifier.
wire::Increment LiftIncrement(std::string row, const std::string& column, std::int64_t amount);
wire::Append LiftAppend(wire1::Append append);
Check LiftCheck(const std::string& column, std::string value);

[[noreturn]] void FailWithoutQualifier();

}  // namespace hbase_client::internal::server
