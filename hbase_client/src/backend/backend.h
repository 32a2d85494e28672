#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <hbase_client/wire/thrift2_types.h>
#include "backend/write_context.h"
#include "base/clock.h"
#include "base/page.h"

namespace hbase_client::internal {

/// One stateless page of a scan: these bounds, this many rows.
struct PageRequest {
  /// Its `limit` and `caching` equal `rows`.
  wire::Scan scan{};
  /// At least 1.
  std::int32_t rows = 1;
  /// Once the rows kept take this much memory, the rest of the reply may be dropped. The first two
  /// rows are always kept, since a reversed scan may have to discard one.
  std::size_t max_bytes = SIZE_MAX;
};

struct Page {
  Rows rows{};
  /// The memory that `rows` take.
  std::size_t bytes = 0;
  /// Rows were dropped for `max_bytes`. Otherwise a short page is the end of its range.
  bool cut = false;
};

/// The condition of a check-and-mutate, as HBase reads it: `value` OP the stored value.
/// An empty `value` matches an absent cell.
struct Check {
  std::string family{};
  std::string qualifier{};
  wire::CompareOp::type op = wire::CompareOp::kEqual;
  std::string value{};
};

/// HBase as a Thrift2 gateway presents it, in stored keys. This is the seam between the layers that
/// know of codecs and those that know of networks. Tables have their canonical names.
///
/// Every call ends by its deadline, and fails with an Error. A write that fails with any code but
/// kOutcomeUnknown was not applied, and never will be. A field that the back end can't carry is
/// refused by name with kUnsupported, never dropped. Lists are never empty and may be of any
/// length; a batch is not atomic.
class Backend {
 public:
  virtual ~Backend() = default;

  /// One row for each get, in order.
  virtual Rows Get(const std::string& table, const std::vector<wire::Get>& gets,
                   Deadline deadline) = 0;
  virtual std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                                   Deadline deadline) = 0;
  virtual Page ReadPage(const std::string& table, const PageRequest& request,
                        Deadline deadline) = 0;

  virtual void Put(const std::string& table, const std::vector<wire::Put>& puts,
                   const WriteContext& context) = 0;
  virtual void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
                      const WriteContext& context) = 0;
  /// Refuses what Delete would refuse as beyond this back end, and sends nothing.
  virtual void CheckCarries(const std::vector<wire::Delete>& /*deletes*/, Deadline /*deadline*/) {}
  /// Applies the mutations atomically if there is no check or it holds; returns whether it did.
  virtual bool Mutate(const std::string& table, const wire::RowMutations& mutations,
                      const std::optional<Check>& check, const WriteContext& context) = 0;
  virtual Row Increment(const std::string& table, const wire::Increment& increment,
                        const WriteContext& context) = 0;
  virtual Row Append(const std::string& table, const wire::Append& append,
                     const WriteContext& context) = 0;

  /// Without HBase's own tables.
  virtual std::vector<std::string> ListTables(Deadline deadline) = 0;
  /// These two throw kTableNotFound.
  virtual wire::TableDescriptor Describe(const std::string& table, Deadline deadline) = 0;
  virtual bool IsEnabled(const std::string& table, Deadline deadline) = 0;
  /// In any order, replicas included. None for a missing table.
  virtual std::vector<wire::RegionLocation> Regions(const std::string& table,
                                                    Deadline deadline) = 0;

  /// Creates exactly this table, or throws kUnsupported and creates nothing.
  virtual void CreateTable(const wire::TableDescriptor& descriptor,
                           const std::vector<std::string>& splits, Deadline deadline) = 0;
  /// Replaces the descriptor: a family that it omits is deleted with its data, even one that
  /// another client has just added. So use the three calls below wherever they will do.
  virtual void ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) = 0;
  virtual void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                         Deadline deadline) = 0;
  virtual void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                            Deadline deadline) = 0;
  virtual void DeleteFamily(const std::string& table, const std::string& family,
                            Deadline deadline) = 0;
  virtual void EnableTable(const std::string& table, Deadline deadline) = 0;
  virtual void DisableTable(const std::string& table, Deadline deadline) = 0;
  /// Needs a disabled table, and leaves it enabled with its splits.
  virtual void TruncateTable(const std::string& table, Deadline deadline) = 0;
  /// Needs a disabled table.
  virtual void DeleteTable(const std::string& table, Deadline deadline) = 0;
  /// Asks for a compaction. Returns false where the back end has no such call, as Thrift2 has not.
  virtual bool Compact(const std::string& /*table*/, Deadline /*deadline*/) { return false; }

  virtual std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) = 0;
  virtual void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) = 0;
  virtual void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) = 0;
  virtual void DeleteNamespace(const std::string& name, Deadline deadline) = 0;

  virtual std::string ClusterId(Deadline deadline) = 0;
};

}  // namespace hbase_client::internal
