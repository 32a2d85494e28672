#include "salt/salt_rules.h"

#include <hbase_client/read_options.h>
#include <keycodec/escape.h>
#include "backend/requests.h"
#include "backend/timestamps.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

template <typename Read>
void CheckRead(const Read& read) {
  if (read.__isset.time_range && (read.time_range.min > 0 || read.time_range.max < kLatest)) {
    RefuseUnderSalt("a time range");
  }
  if (read.attributes.contains(kRawAttribute)) RefuseUnderSalt("a raw read");
}

void CheckOneTimestamp(const wire::Put& put, std::optional<Timestamp> timestamp) {
  for (const wire::Cell& cell : put.cells) {
    if (TimestampOf(put, cell) != timestamp) RefuseUnderSalt("a put with several timestamps");
  }
}

}  // namespace

void CheckUnderSalt(const wire::FamilyDescriptor& family) {
  if (family.min_versions > 0) {
    RefuseUnderSalt("MIN_VERSIONS, which family " + keycodec::Quote(family.name) + " has,");
  }
}

void CheckUnderSalt(const wire::Get& get) {
  CheckRead(get);
  if (get.__isset.timestamp) RefuseUnderSalt("a read at one timestamp");
  if (get.__isset.store_limit || get.__isset.store_offset) {
    RefuseUnderSalt("a limit or offset within a family (storeLimit, storeOffset)");
  }
}

void CheckUnderSalt(const wire::Scan& scan) {
  CheckRead(scan);
  if (!scan.family_time_ranges.empty()) RefuseUnderSalt("a time range");
}

void CheckUnderSalt(const wire::Put& put) {
  if (const auto tag = CellTagOf(put)) RefuseUnderSalt(*tag);
  CheckOneTimestamp(put, TimestampOf(put, put.cells.front()));
}

void CheckUnderSalt(const wire::Delete& deletion) {
  if (DeletesOneVersion(deletion)) RefuseUnderSalt("a delete of one version");
}

void CheckUnderSalt(const wire::RowMutations& mutations) {
  const wire::Mutation& first = mutations.mutations.front();
  for (const wire::Mutation& mutation : mutations.mutations) {
    if (mutation.__isset.put != first.__isset.put) {
      RefuseUnderSalt("an atomic mutation with both puts and deletes");
    }
    if (mutation.__isset.put) {
      CheckOneTimestamp(mutation.put, TimestampOf(first.put, first.put.cells.front()));
    }
  }
}

void RefuseUnderSalt(std::string_view what) {
  Fail(ErrorCode::kUnsupported,
       std::string(what) +
           " can't work under random salt, which keeps a key's versions in several rows; "
           "the hash codec allows it");
}

}  // namespace hbase_client::internal
