#include "encoding/encoded_table.h"

#include "backend/requests.h"
#include "encoding/encode_request.h"
#include "scan/decode_keys.h"
#include "scan/open_scan.h"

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
  stored_->Delete(std::move(deletes), context);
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

Row EncodedTable::Increment(wire::Increment increment, const WriteContext& context) {
  BucketTally tally;
  EncodeKey(codec_, increment.row, tally);
  Row row = stored_->backend().Increment(stored_->name(), increment, context);
  stored_->meter().RecordWrite(std::move(tally));
  return Decoded(std::move(row));
}

Row EncodedTable::Append(wire::Append append, const WriteContext& context) {
  BucketTally tally;
  EncodeKey(codec_, append.row, tally);
  Row row = stored_->backend().Append(stored_->name(), append, context);
  stored_->meter().RecordWrite(std::move(tally));
  return Decoded(std::move(row));
}

Row EncodedTable::Decoded(Row row) const {
  Rows rows = One(std::move(row));
  DecodeKeys(codec_, rows);
  return std::move(rows.front());
}

}  // namespace hbase_client::internal
