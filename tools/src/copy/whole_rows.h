#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/schema.h>
#include <hbase_client/table.h>
#include "api/access.h"
#include "routing/route.h"

namespace hbase_client::internal::tools {

/// Reads a table's rows with every version of every cell. Safe to share between threads.
class WholeRows {
 public:
  /// Throws unless the table's families are known and its gateway can read all their versions.
  explicit WholeRows(Table table);

  /// The route as it was when this object was made.
  const Route& route() const { return *route_; }
  const Table& table() const { return table_; }
  const std::vector<wire::FamilyDescriptor>& families() const { return route_->layout().families; }
  bool has_order() const;

  Scanner InOrder() const;
  Scanner InAnyOrder(const keycodec::RowRange& range = keycodec::RowRange::All()) const;
  /// Scans the whole table, including the cells in the given fence families.
  Scanner WithFences(const std::vector<std::string>& fences) const;
  /// Looks up the key of each row in `wanted`. A key that the codec refuses gives nullopt.
  std::vector<std::optional<Row>> Find(const Rows& wanted) const;
  /// Throws kMisplacedRow for a row outside every bucket, without reading the buckets.
  void CheckGaps() const;
  /// As LiveTable::ClusterTime.
  Timestamp ClusterTime() const;

 private:
  ScanOptions NewOptions(bool unordered) const;

  Table table_;
  std::shared_ptr<const Route> route_;
  /// The largest number of versions that any family keeps.
  int versions_ = 1;
};

/// Receives what two tables hold under one key. One of the rows may be null.
using PairVisitor = std::function<void(const Row* left, const Row* right)>;

enum class Keys { kOfLeft, kOfBoth };

/// Visits each key that `keys` selects once, on the caller's thread and in bounded memory. If both
/// tables have a key order their scans are merged; otherwise each table's rows are looked up in the
/// other. Rows that differ only in expiring cells are visited as equal.
void PairRows(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit);

}  // namespace hbase_client::internal::tools
