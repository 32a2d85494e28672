#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/error.h>
#include <hbase_client/mutation.h>
#include <hbase_client/read_options.h>
#include <hbase_client/row.h>
#include <hbase_client/scanner.h>
#include <hbase_client/writer.h>
#include <keycodec/codec.h>
#include <keycodec/row_range.h>

namespace hbase_client {

namespace internal {
class LiveTable;
struct Access;
}  // namespace internal

/// A table, in your own keys. It answers as a plain table would, or throws an Error that says why.
/// Cheap to copy, safe to share between threads, and free to outlive its Client.
///
/// Each call but Scan and Count is one round trip, except under `salt`. Reads are retried until
/// their deadline. A write that may have been sent is resent only if it carries its own timestamps;
/// otherwise it throws OutcomeUnknownError. A delete never hides a later write made through the
/// same Client.
///
/// Under `salt` a get reads every bucket, and calls that need a key's cells in one stored row
/// (increments, appends, conditions, time ranges, value filters, version deletes) are refused.
class Table {
 public:
  const std::string& name() const;
  keycodec::Codec codec() const;
  /// This table, with another deadline for each call and each page.
  Table WithTimeout(std::chrono::milliseconds timeout) const;

  /// The row, or nullopt if none of its cells match.
  std::optional<Row> Get(std::string_view key, const GetOptions& options = {}) const;
  /// One result for each key, in the order asked.
  std::vector<std::optional<Row>> MultiGet(ListView<std::string> keys,
                                           const GetOptions& options = {}) const;
  /// Whether Get would return a row. No cells are sent.
  bool Exists(std::string_view key, const GetOptions& options = {}) const;

  /// The rows in `range`, in key order unless `options` say otherwise.
  Scanner Scan(const keycodec::RowRange& range = keycodec::RowRange::All(),
               const ScanOptions& options = {}) const;
  /// How many rows Scan would return. Reads their keys alone, in any order.
  std::uint64_t Count(const keycodec::RowRange& range = keycodec::RowRange::All(),
                      const ScanOptions& options = {}) const;

  void Put(std::string_view key, ListView<ColumnValue> values,
           const WriteOptions& options = {}) const;
  /// Deletes the whole row. To delete less, Apply a Mutation.
  void Delete(std::string_view key, const WriteOptions& options = {}) const;
  void Apply(const Mutation& mutation) const;

  /// Adds to a counter (8 bytes, big-endian; absent counts as 0) and returns the sum.
  std::int64_t Increment(std::string_view key, std::string_view column, std::int64_t amount = 1,
                         const WriteOptions& options = {}) const;
  /// Adds to several counters atomically, and returns the sums in the order given.
  std::vector<std::int64_t> IncrementColumns(std::string_view key, ListView<ColumnAmount> amounts,
                                             const WriteOptions& options = {}) const;
  /// Appends to each column atomically, and returns the new cells.
  Row Append(std::string_view key, ListView<ColumnValue> values,
             const WriteOptions& options = {}) const;

  /// These three test and write atomically, and return whether the condition held.
  bool CheckAndPut(std::string_view key, const Condition& condition, ListView<ColumnValue> values,
                   const WriteOptions& options = {}) const;
  bool CheckAndDelete(std::string_view key, const Condition& condition,
                      const WriteOptions& options = {}) const;
  bool CheckAndMutate(const Condition& condition, const Mutation& mutation) const;

  /// The quick way to write many rows.
  Writer NewWriter(WriterOptions options = {}) const;

 private:
  friend struct internal::Access;
  Table(std::shared_ptr<internal::LiveTable> table, std::chrono::milliseconds timeout);

  std::shared_ptr<internal::LiveTable> table_;
  std::chrono::milliseconds timeout_;
};

}  // namespace hbase_client
