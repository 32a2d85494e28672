#pragma once

#include <chrono>
#include <string>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

// Under salt a reader merges stored rows that it has read at different moments. A put that the
// client stamped shows by its timestamp whether it came during the read. Any other write first
// leaves a trace: an empty cell in the marker family, as docs/formats.md specifies.

/// How long the trace of a finished write is kept. No read may rely on one for longer.
inline constexpr std::chrono::minutes kTraceLifetime{10};

/// The trace of a put that is made at `now`, and whose cells have another timestamp.
wire::Put TraceOfPut(const std::string& marker, const wire::Put& put, Timestamp now);

/// The trace of a stamped delete that is made at `now`. It says what is deleted, so a reader who
/// finds it in any bucket can apply the delete to all. It is kept for ever.
wire::Put TraceOfDelete(const std::string& marker, const wire::Delete& deletion, Timestamp now);
/// Marks a delete's trace as finished, meaning applied in every bucket, and gives it a TTL.
void MarkFinished(wire::Put& trace);

// These take a cell of the marker family.

bool IsTraceOfDelete(const Cell& trace);
/// The time of the trace's write, or a later time.
Timestamp TimeOf(const Cell& trace);
/// Whether it is the trace of a delete that covers `cell`.
bool Hides(const Cell& trace, const Cell& cell);
/// Whether `mark`, which may be any cell, says that the delete of `trace` is finished.
bool Finishes(const Cell& mark, const Cell& trace);
/// Whether `trace` marks a finished delete that covers `cell`. If so, the cell was read before the
/// delete arrived, or written after HBase dropped the delete marker, as when a family is removed
/// and added again.
bool Outlives(const Cell& cell, const Cell& trace);

}  // namespace hbase_client::internal
