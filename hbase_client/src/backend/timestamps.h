#pragma once

#include <limits>
#include <optional>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// HBase reads this timestamp as "now, by the server's clock".
inline constexpr Timestamp kLatest = std::numeric_limits<Timestamp>::max();

/// The timestamp that `put` gives to its `cell`; nullopt if the server will choose.
std::optional<Timestamp> TimestampOf(const wire::Put& put, const wire::Cell& cell);
/// Whether TimestampOf is the same for all the put's cells.
bool HasOneTimestamp(const wire::Put& put);

bool DeletesOneVersion(const wire::Delete& deletion);

/// Sets every timestamp that the server would choose to `now`. A delete of the newest version is
/// left alone, since a timestamp would change its meaning.
void Stamp(wire::Put& put, Timestamp now);
void Stamp(wire::Delete& deletion, Timestamp now);
void Stamp(wire::RowMutations& mutations, Timestamp now);

/// Whether a write carries all its own timestamps. Only then is it harmless to send twice: a
/// gateway goes on trying for minutes, so the first try can land after a later write.
bool IsStamped(const wire::Put& put);
bool IsStamped(const wire::Delete& deletion);
bool IsStamped(const wire::RowMutations& mutations);

}  // namespace hbase_client::internal
