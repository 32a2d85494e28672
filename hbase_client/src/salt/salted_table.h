#pragma once

#include <memory>

#include "encoding/encoded_table.h"
#include "salt/salt_reader.h"

namespace hbase_client::internal {

/// A table under random salt, where a key's cells lie in any of the buckets. A put goes to the
/// bucket of its key and timestamp, so a resend lands where the first try did and no version is in
/// two buckets. Deletes go to every bucket, and reads merge them all.
///
/// Requests must have passed salt_rules.h, and writes must have been stamped.
class SaltedTable final : public EncodedTable {
 public:
  SaltedTable(std::shared_ptr<StoredTable> stored, std::shared_ptr<const Layout> layout,
              std::shared_ptr<KeyClock> clock)
      : EncodedTable(stored, layout->codec),
        reader_(std::move(stored), std::move(layout), std::move(clock)) {}

  Rows Get(std::vector<wire::Get> gets, Deadline deadline) override;
  std::vector<bool> Exists(std::vector<wire::Get> gets, Deadline deadline) override;
  std::unique_ptr<Cursor> Scan(ScanRequest request) override;
  void Put(std::vector<wire::Put>&& puts, const WriteContext& context) override;
  void Delete(std::vector<wire::Delete> deletes, const WriteContext& context) override;
  bool Mutate(wire::RowMutations mutations, const std::optional<Check>& check,
              const WriteContext& context) override;

 private:
  template <typename Write>
  void SendToEveryBucket(const std::vector<Write>& writes, bool first_step,
                         const WriteContext& context);

  const SaltReader reader_;
};

}  // namespace hbase_client::internal
