#pragma once

#include <memory>

#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "encoding/logical_table.h"

namespace hbase_client::internal {

/// A table whose codec gives each key one stored row: any codec but `salt`. It changes keys, bounds
/// and filters, and passes every other field on.
class EncodedTable final : public LogicalTable {
 public:
  EncodedTable(std::shared_ptr<StoredTable> stored, keycodec::Codec codec)
      : stored_(std::move(stored)), codec_(std::move(codec)) {}

  Rows Get(std::vector<wire::Get> gets, Deadline deadline) override;
  std::vector<bool> Exists(std::vector<wire::Get> gets, Deadline deadline) override;
  std::unique_ptr<Cursor> Scan(ScanRequest request) override;
  void Put(std::vector<wire::Put>&& puts, const WriteContext& context) override;
  void Delete(std::vector<wire::Delete> deletes, const WriteContext& context) override;
  bool Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
              const WriteContext& context) override;
  Row Increment(wire::Increment increment, const WriteContext& context) override;
  Row Append(wire::Append append, const WriteContext& context) override;

 private:
  Row Decoded(Row row) const;

  const std::shared_ptr<StoredTable> stored_;
  const keycodec::Codec codec_;
};

}  // namespace hbase_client::internal
