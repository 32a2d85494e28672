#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <keycodec/codec.h>
#include "batching/stored_table.h"
#include "scan/cursor.h"

namespace hbase_client::internal {

/// One table in logical keys, under one codec: the back end's calls on rows, with whole scans in
/// place of pages. It changes keys, bounds and filters, and passes every other field on. Requests
/// are taken by value, since their keys are encoded in place. Safe to share between threads.
///
/// It throws Error, or keycodec::Error for a key that the codec refuses; InContext turns the one
/// into the other. A write that fails with anything but kOutcomeUnknown was not applied.
class EncodedTable {
 public:
  /// `codec` must give each key one stored row. For `salt` there is SaltedTable.
  EncodedTable(std::shared_ptr<StoredTable> stored, keycodec::Codec codec)
      : stored_(std::move(stored)), codec_(std::move(codec)) {}
  virtual ~EncodedTable() = default;

  /// One row for each get, in order; a miss has no key and no cells.
  virtual Rows Get(std::vector<wire::Get> gets, Deadline deadline);
  virtual std::vector<bool> Exists(std::vector<wire::Get> gets, Deadline deadline);
  /// Refuses a bad request at once; reads nothing before the cursor's first Next.
  virtual std::unique_ptr<Cursor> Scan(ScanRequest request);

  /// Encodes the keys in place. The caller may reuse the vector.
  virtual void Put(std::vector<wire::Put>&& puts, const WriteContext& context);
  virtual void Delete(std::vector<wire::Delete> deletes, const WriteContext& context);
  virtual bool Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
                      const WriteContext& context);
  /// Takes a wire::Increment or a wire::Append.
  template <typename Write>
  Row Modify(Write write, const WriteContext& context);

 protected:
  StoredTable& stored() const { return *stored_; }
  const keycodec::Codec& codec() const { return codec_; }

 private:
  const std::shared_ptr<StoredTable> stored_;
  const keycodec::Codec codec_;
};

}  // namespace hbase_client::internal
