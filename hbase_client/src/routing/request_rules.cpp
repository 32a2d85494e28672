#include "routing/request_rules.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "backend/requests.h"
#include "base/errors.h"
#include "salt/salt_rules.h"
#include "schema/descriptors.h"
#include "stamping/cluster_clock.h"

namespace hbase_client::internal {
namespace {

/// What the region server counts for a cell beside its key, family, qualifier and value.
constexpr std::size_t kCellOverhead = 24;

[[noreturn]] void Reject(std::string reason) {
  Fail(ErrorCode::kInvalidArgument, std::move(reason));
}

template <typename Stamped>
void VerifyTimestamp(const Stamped& stamped) {
  if (stamped.__isset.timestamp && stamped.timestamp < 0) {
    Reject("the timestamp " + std::to_string(stamped.timestamp) + " is negative");
  }
}

void VerifyQualifier(std::string_view qualifier) {
  if (qualifier == ClusterClock::kQualifier) {
    Reject("the qualifier " + keycodec::Quote(qualifier) +
           " is reserved for reading the cluster's clock");
  }
}

void VerifyTimeRange(const wire::TimeRange& range) {
  if (range.min < 0 || range.max < range.min) {
    Reject("the time range from " + std::to_string(range.min) + " to " + std::to_string(range.max) +
           " is not allowed: it needs 0 <= min <= max");
  }
}

}  // namespace

std::string RefusalOf(const keycodec::Codec& codec, std::string_view key) try {
  codec.CheckKey(key);
  return {};
} catch (const keycodec::Error& error) {
  return error.what();
}

RequestRules::RequestRules(std::shared_ptr<const Layout> layout, keycodec::Codec codec,
                           std::size_t max_cell_size)
    : layout_(std::move(layout)),
      codec_(std::move(codec)),
      max_cell_size_(max_cell_size),
      salted_(codec_.kind() == keycodec::Codec::Kind::kSalt),
      prefix_size_(codec_.prefix_size()) {}

/// A table copy deletes what its source lacks, so other writes are refused until it finishes.
template <typename Part>
void RequestRules::VerifyWriteTo(std::string_view key, const std::vector<Part>& parts) const {
  VerifyWritable();
  if (!layout_->fences.empty() && (parts.empty() || !IsFence(parts.back().family))) {
    Fail(ErrorCode::kReadOnly,
         "a copy into this table is running or was interrupted. Run `hbsalt copy` again to finish "
         "it; or, to use the table with the rows that it has, `hbsalt unseal` it");
  }
  VerifyKey(key);
}

template <typename Read>
void RequestRules::VerifyRead(const Read& read) const {
  for (const wire::Column& column : read.columns) VerifyFamily(column.family);
  if (read.__isset.time_range) VerifyTimeRange(read.time_range);
  if (read.__isset.max_versions && read.max_versions < 1) {
    Reject("the number of versions to read must be at least 1");
  }
  if (read.__isset.filter_bytes && !codec().plain()) {
    Fail(ErrorCode::kUnsupported,
         "filterBytes can't be used on an encoded table, since it may look at stored keys; "
         "give the filter as a string");
  }
  if (salted_) CheckUnderSalt(read);
}

template <typename Write>
void RequestRules::VerifyTags(const Write& write) const {
  if (codec_.kind() != keycodec::Codec::Kind::kDirectory) return;
  if (const std::optional<std::string_view> tag = CellTagOf(write)) {
    Fail(ErrorCode::kUnsupported, "a directory table can't take " + std::string(*tag) +
                                      ": Thrift can't read it back, so moving the zone would "
                                      "strip it from the cell");
  }
}

void RequestRules::Verify(const wire::Get& get) const {
  VerifyKey(get.row);
  VerifyTimestamp(get);
  VerifyRead(get);
}

void RequestRules::Verify(const wire::Scan& scan) const {
  if (scan.__isset.cells_per_result) {
    Fail(ErrorCode::kUnsupported, "batchSize can't be used, since pages hold whole rows");
  }
  for (const auto& [family, range] : scan.family_time_ranges) VerifyTimeRange(range);
  VerifyRead(scan);
}

void RequestRules::Verify(const wire::Put& put) const {
  VerifyWriteTo(put.row, put.cells);
  VerifyTimestamp(put);
  VerifyCells(put.row, put.cells);
  VerifyTags(put);
  if (salted_) CheckUnderSalt(put);
}

void RequestRules::Verify(const wire::Delete& deletion) const {
  VerifyWriteTo(deletion.row, deletion.columns);
  VerifyTimestamp(deletion);
  for (const wire::Column& column : deletion.columns) {
    VerifyFamily(column.family);
    VerifyTimestamp(column);
  }
  if (salted_) CheckUnderSalt(deletion);
  if (salted_ && !layout_->may_resend)
    RefuseUnderSalt("a delete in a table with NEW_VERSION_BEHAVIOR");
}

void RequestRules::Verify(const wire::RowMutations& mutations) const {
  if (mutations.mutations.empty()) Reject("a mutation needs at least one put or delete");
  for (const wire::Mutation& mutation : mutations.mutations) {
    if (mutation.__isset.put == mutation.__isset.deletion) {
      Reject("each part of a mutation must be either a put or a delete");
    }
    const std::string& key = mutation.__isset.put ? mutation.put.row : mutation.deletion.row;
    if (key != mutations.row) {
      Reject("an atomic mutation covers one row, but this one also names " + keycodec::Quote(key));
    }
    if (mutation.__isset.put) {
      Verify(mutation.put);
    } else {
      Verify(mutation.deletion);
    }
  }
  if (salted_) CheckUnderSalt(mutations);
}

void RequestRules::Verify(const wire::Increment& increment) const {
  VerifyWriteTo(increment.row, increment.columns);
  VerifyTags(increment);
  if (increment.columns.empty()) Reject("an increment needs at least one column");
  for (const wire::ColumnIncrement& column : increment.columns) {
    VerifyFamily(column.family);
    VerifyQualifier(column.qualifier);
  }
  if (salted_) RefuseUnderSalt("an increment");
}

void RequestRules::Verify(const wire::Append& append) const {
  VerifyWriteTo(append.row, append.cells);
  VerifyCells(append.row, append.cells);
  VerifyTags(append);
  if (salted_) RefuseUnderSalt("an append");
}

void RequestRules::Verify(const Check& check) const {
  VerifyFamily(check.family);
  if (salted_) RefuseUnderSalt("a conditional write");
}

void RequestRules::VerifyKey(std::string_view key) const {
  if (std::string refusal = RefusalOf(codec_, key); !refusal.empty()) Reject(std::move(refusal));
}

void RequestRules::VerifyWritable() const {
  if (!layout_->read_only_reason.empty()) Fail(ErrorCode::kReadOnly, layout_->read_only_reason);
}

void RequestRules::VerifyFamily(const std::string& family) const {
  const bool exists = families().empty() ? !keycodec::Codec::IsMarker(family)
                                         : FindFamily(families(), family) != nullptr;
  if (!exists && std::ranges::count(layout_->fences, family) == 0) FailNoFamily(family, families());
}

void RequestRules::VerifyCells(std::string_view key, const std::vector<wire::Cell>& cells) const {
  if (cells.empty()) Reject("a write needs at least one cell");
  for (const wire::Cell& cell : cells) {
    VerifyFamily(cell.family);
    VerifyQualifier(cell.qualifier);
    VerifyTimestamp(cell);
    const std::size_t size = kCellOverhead + prefix_size_ + key.size() + cell.family.size() +
                             cell.qualifier.size() + cell.value.size();
    if (size > max_cell_size_) {
      Reject("the cell " + keycodec::Quote(cell.family + ":" + cell.qualifier) +
             " is too large: with its key it takes " + std::to_string(size) +
             " bytes, and the limit (the setting max_cell_size) is " +
             std::to_string(max_cell_size_));
    }
  }
}

}  // namespace hbase_client::internal
