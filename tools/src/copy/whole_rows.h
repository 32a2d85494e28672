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

  /// As it was when this object was made.
  const Route& route() const { return *route_; }
  const Table& table() const { return table_; }
  const std::vector<wire::FamilyDescriptor>& families() const { return route_->layout().families; }
  bool has_order() const;

  Scanner InOrder() const;
  Scanner InAnyOrder(const keycodec::RowRange& range = keycodec::RowRange::All()) const;
  /// The whole table, with the cells in these fences too.
  Scanner WithFences(const std::vector<std::string>& fences) const;
  /// One result for the key of each of these rows. A key that the codec refuses has no row.
  std::vector<std::optional<Row>> Find(const Rows& wanted) const;
  /// Throws kMisplacedRow for a row outside every bucket, without reading the buckets.
  void CheckGaps() const;
  /// As LiveTable::ClusterTime.
  Timestamp ClusterTime() const;

 private:
  ScanOptions NewOptions(bool unordered) const;

  Table table_;
  std::shared_ptr<const Route> route_;
  /// The most that a family keeps.
  int versions_ = 1;
};

/// Receives what two tables hold under one key. One of the rows may be null.
using PairVisitor = std::function<void(const Row* left, const Row* right)>;

enum class Keys { kOfLeft, kOfBoth };

/// Visits each of those keys once, on the caller's thread and in bounded memory. Tables that both
/// have a key order are merged; otherwise each one's rows are looked up in the other. Rows that
/// differ only by expiring are visited as equal.
void PairRows(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit);

}  // namespace hbase_client::internal::tools
