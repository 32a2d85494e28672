#include "encoding/encoded_table.h"

#include "encoding/encode_request.h"
#include "scan/open_scan.h"
#include "scan/range_reader.h"

namespace hbase_client::internal {

Rows EncodedTable::Get(std::vector<wire::Get> gets, Deadline deadline) {
  GetEncoder encoder(codec_);
  encoder.EncodeAll(gets);
  Rows rows = stored_->Get(std::move(gets), deadline);
  encoder.Finish(stored_->meter(), rows);
  return rows;
}

std::vector<bool> EncodedTable::Exists(std::vector<wire::Get> gets, Deadline deadline) {
  GetEncoder encoder(codec_);
  encoder.EncodeAll(gets);
  std::vector<bool> found = stored_->backend().Exists(stored_->name(), gets, deadline);
  encoder.Finish(stored_->meter(), found);
  return found;
}

std::unique_ptr<Cursor> EncodedTable::Scan(ScanRequest request) {
  return OpenScan(stored_, codec_, std::move(request));
}

void EncodedTable::Put(std::vector<wire::Put>&& puts, const WriteContext& context) {
  BucketTally tally;
  for (wire::Put& put : puts) EncodeKey(codec_, put.row, tally);
  stored_->Put(std::move(puts), context);
  stored_->meter().RecordWrite(std::move(tally));
}

void EncodedTable::Delete(std::vector<wire::Delete> deletes, const WriteContext& context) {
  BucketTally tally;
  for (wire::Delete& deletion : deletes) EncodeKey(codec_, deletion.row, tally);
  stored_->backend().Delete(stored_->name(), deletes, context);
  stored_->meter().RecordWrite(std::move(tally));
}

bool EncodedTable::Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
                          const WriteContext& context) {
  BucketTally tally;
  EncodeKeys(codec_, mutations, tally);
  const bool applied = stored_->backend().Mutate(stored_->name(), mutations, check, context);
  if (applied) stored_->meter().RecordWrite(std::move(tally));
  return applied;
}

template <typename Write>
Row EncodedTable::Modify(Write write, const WriteContext& context) {
  BucketTally tally;
  EncodeKey(codec_, write.row, tally);
  Rows result;
  if constexpr (std::is_same_v<Write, wire::Append>) {
    result.push_back(stored_->backend().Append(stored_->name(), write, context));
  } else {
    result.push_back(stored_->backend().Increment(stored_->name(), write, context));
  }
  stored_->meter().RecordWrite(std::move(tally));
  DecodeKeys(codec_, result);
  return std::move(result.front());
}
template Row EncodedTable::Modify(wire::Increment, const WriteContext&);
template Row EncodedTable::Modify(wire::Append, const WriteContext&);

}  // namespace hbase_client::internal
