#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>
#include "backend/backend.h"

namespace hbase_client::internal {

/// The deletes on one column or one family of a row. They outlive the cells that they removed, and
/// hide any put of a timestamp that they cover, whenever it arrives.
class Tombstones {
 public:
  void Add(Timestamp timestamp, bool and_older);
  bool Hide(Timestamp timestamp) const { return timestamp <= up_to_ || exact_.contains(timestamp); }

 private:
  Timestamp up_to_ = -1;
  std::set<Timestamp> exact_;
};

struct MemoryColumn {
  /// Newest first. None of them is hidden.
  std::map<Timestamp, std::string, std::greater<>> versions;
  Tombstones tombstones;
};

/// The cells of one family in one row.
class MemoryFamily {
 public:
  void Put(const std::string& qualifier, Timestamp timestamp, const std::string& value,
           std::size_t max_versions);
  /// With no qualifier, it deletes from every column.
  void Delete(const std::optional<std::string>& qualifier, Timestamp timestamp, bool and_older);

  const std::map<std::string, MemoryColumn>& columns() const { return columns_; }

 private:
  std::map<std::string, MemoryColumn> columns_;
  Tombstones tombstones_;
};

using MemoryRow = std::map<std::string, MemoryFamily>;

/// A table's schema and rows. It has no lock of its own.
class MemoryTable {
 public:
  MemoryTable(const wire::TableDescriptor& descriptor, std::vector<std::string> splits);

  /// With HBase's default in every setting that was left unset, and the families in order.
  const wire::TableDescriptor& descriptor() const { return descriptor_; }
  void SetDescriptor(const wire::TableDescriptor& descriptor);
  /// Throws kFamilyNotFound.
  const wire::FamilyDescriptor& Family(const std::string& name) const;

  /// Sorted.
  const std::vector<std::string>& splits() const { return splits_; }
  std::size_t RegionOf(const std::string& key) const;

  bool enabled = true;
  std::map<std::string, MemoryRow> rows;

 private:
  wire::TableDescriptor descriptor_;
  std::vector<std::string> splits_;
};

/// Whether the family's TTL hides a cell that has `newer` versions above it.
bool HasExpired(const wire::FamilyDescriptor& family, Timestamp timestamp, int newer,
                Timestamp now);

/// These implement Backend::Get and Backend::ReadPage.
Rows GetFromMemory(const MemoryTable& table, const std::vector<wire::Get>& gets);
Page ReadPageFromMemory(const MemoryTable& table, const PageRequest& request);

/// Throws kUnsupported, naming `feature`, if `used` is true.
void RefuseInMemory(bool used, std::string_view feature);

/// Throws kInvalidArgument unless `holds`. A real gateway says only "Internal error" for these.
void Require(bool holds, std::string_view rule);

void CheckStoredKey(std::string_view key);

/// Refuses the attributes that HBase would act on. Others are ignored, as HBase ignores them.
void CheckAttributes(const std::map<std::string, std::string>& attributes);

/// Checks what puts, increments and appends share.
template <typename Write>
void CheckWrite(const Write& write) {
  CheckStoredKey(write.row);
  CheckAttributes(write.attributes);
  RefuseInMemory(write.__isset.visibility, "visibility labels");
}

}  // namespace hbase_client::internal
