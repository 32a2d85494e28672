#include "salt/salted_table.h"

#include <algorithm>

#include <keycodec/salt_draw.h>
#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/errors.h"
#include "encoding/encode_request.h"
#include "salt/salt_reader.h"
#include "salt/salt_traces.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

Timestamp OnlyTimestampOf(const wire::Put& put) { return *TimestampOf(put, put.cells.front()); }

std::uint64_t Draw(const wire::Put& put) {
  return keycodec::SaltDraw(put.row, OnlyTimestampOf(put));
}

/// A table copy's puts need no trace, since its target table is not yet in use.
bool NeedsTrace(const wire::Put& put, const WriteContext& context) {
  return OnlyTimestampOf(put) != *context.stamp && !IsFence(put.cells.back().family);
}

}  // namespace

Rows SaltedTable::Get(std::vector<wire::Get> gets, Deadline deadline) {
  return reader_.Get(std::move(gets), /*keys_only=*/false, deadline);
}

std::vector<bool> SaltedTable::Exists(std::vector<wire::Get> gets, Deadline deadline) {
  std::vector<bool> found;
  for (const Row& row : reader_.Get(std::move(gets), /*keys_only=*/true, deadline))
    found.push_back(!row.key().empty());
  return found;
}

std::unique_ptr<Cursor> SaltedTable::Scan(ScanRequest request) {
  return OpenSaltScan(reader_, std::move(request));
}

// Traces go first: HBase applies puts to one stored row in order, so no put precedes its trace.
void SaltedTable::Put(std::vector<wire::Put>&& puts, const WriteContext& context) {
  BucketTally tally;
  std::vector<wire::Put> traces;
  for (wire::Put& put : puts) {
    EncodeKey(codec(), put.row, tally, Draw(put));
    if (NeedsTrace(put, context))
      traces.push_back(TraceOfPut(reader_.layout().marker, put, *context.stamp));
  }
  const bool traced = !traces.empty();
  if (traced) std::ranges::move(puts, std::back_inserter(traces));
  stored().Put(std::move(traced ? traces : puts), context);
  stored().meter().RecordWrite(std::move(tally));
}

template <typename Write>
void SaltedTable::SendToEveryBucket(const std::vector<Write>& writes, bool first_step,
                                    const WriteContext& context) {
  FanOut(writes, codec().buckets(), [&](std::vector<Write> parts, std::size_t first) {
    BucketTally tally;
    for (std::size_t draw = first; Write& part : parts) EncodeKey(codec(), part.row, tally, draw++);
    WritePart(first_step && first == 0, [&] {
      if constexpr (std::is_same_v<Write, wire::Put>) {
        stored().backend().Put(stored().name(), parts, context);
      } else {
        stored().backend().Delete(stored().name(), parts, context);
        stored().meter().RecordWrite(std::move(tally));
      }
    });
  });
}

// The whole delete takes effect when the first trace is written. No cell is removed until every
// bucket has a trace, so a reader that finds a cell gone also finds the trace. If the delete stops
// halfway, its traces remain and keep hiding the remaining cells.
void SaltedTable::Delete(std::vector<wire::Delete> deletes, const WriteContext& context) {
  const Capabilities capabilities = stored().backend().capabilities();
  std::vector<wire::Put> traces;
  traces.reserve(deletes.size());
  for (const wire::Delete& deletion : deletes) {
    if (!capabilities.takes_any_write && !Thrift2OnlyFeature(deletion).empty())
      FailAsUnsupported(capabilities.name, Thrift2OnlyFeature(deletion));
    wire::Put trace = TraceOfDelete(reader_.layout().marker, deletion, *context.stamp);
    // The parts of an atomic mutation take effect together.
    if (!traces.empty() && traces.back().row == trace.row &&
        traces.back().timestamp == trace.timestamp) {
      std::ranges::move(trace.cells, std::back_inserter(traces.back().cells));
    } else {
      traces.push_back(std::move(trace));
    }
  }
  SendToEveryBucket(traces, /*first_step=*/true, context);
  SendToEveryBucket(deletes, /*first_step=*/false, context);
  std::ranges::for_each(traces, MarkFinished);
  try {
    SendToEveryBucket(traces, /*first_step=*/false, context);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a trace that stays costs only space.
  }
}

bool SaltedTable::Mutate(wire::RowMutations mutations, const std::optional<Check>& /*check*/,
                         const WriteContext& context) {
  if (const wire::Mutation& first = mutations.mutations.front(); first.__isset.put) {
    BucketTally tally;
    EncodeKeys(codec(), mutations, tally, Draw(first.put));
    if (NeedsTrace(first.put, context)) {
      wire::Put trace = TraceOfPut(reader_.layout().marker, first.put, *context.stamp);
      stored().backend().Put(stored().name(), One(std::move(trace)), context);
    }
    stored().backend().Mutate(stored().name(), mutations, std::nullopt, context);
    stored().meter().RecordWrite(std::move(tally));
    return true;
  }
  std::vector<wire::Delete> deletes;
  deletes.reserve(mutations.mutations.size());
  for (wire::Mutation& mutation : mutations.mutations)
    deletes.push_back(std::move(mutation.deletion));
  Delete(std::move(deletes), context);
  return true;
}

}  // namespace hbase_client::internal
