#pragma once

#include <optional>
#include <string>

#include "copy/whole_rows.h"

namespace hbase_client::internal::tools {

/// Whether the table is known to hold neither a cell nor a delete marker, which would hide copied
/// cells that are older. False where the gateway can't show markers.
bool WasNeverWritten(const WholeRows& table);

/// Detects writes by their timestamps, so it misses a write that was given an old timestamp.
class WriteWatch {
 public:
  /// Both tables must outlive the watch. The cluster's time is read through the table `clock`, so
  /// that nothing is written to `table`.
  WriteWatch(const WholeRows& table, const WholeRows& clock);

  /// A row that has been written or deleted since the watch was made.
  std::optional<std::string> FindWrite() const;

 private:
  const WholeRows& table_;
  const WholeRows& clock_;
  Timestamp since_;
};

}  // namespace hbase_client::internal::tools
