#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backend/backend.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

/// One table in logical keys: Gateway's data calls, with whole scans in place of pages. Requests
/// are taken by value, since their keys are encoded in place. Safe to share between threads.
///
/// It throws Error, or keycodec::Error for a key that the codec refuses; InContext turns the one
/// into the other. A write that fails with anything but kOutcomeUnknown was not applied.
class LogicalTable {
 public:
  virtual ~LogicalTable() = default;

  /// One row for each get, in order; a miss has no key and no cells.
  virtual Rows Get(std::vector<wire::Get> gets, Deadline deadline) = 0;
  virtual std::vector<bool> Exists(std::vector<wire::Get> gets, Deadline deadline) = 0;
  /// Refuses a bad request at once; reads nothing before the cursor's first Next.
  virtual std::unique_ptr<Cursor> Scan(ScanRequest request) = 0;

  /// Spoils the keys, but leaves a list of several puts its memory, to be filled again.
  virtual void Put(std::vector<wire::Put>&& puts, const WriteContext& context) = 0;
  virtual void Delete(std::vector<wire::Delete> deletes, const WriteContext& context) = 0;
  virtual bool Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
                      const WriteContext& context) = 0;
  virtual Row Increment(wire::Increment increment, const WriteContext& context) = 0;
  virtual Row Append(wire::Append append, const WriteContext& context) = 0;
};

}  // namespace hbase_client::internal
