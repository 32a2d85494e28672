#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/stats.h>
#include <hbase_client/wire/thrift2_types.h>
#include "backend/write_context.h"
#include "base/clock.h"
#include "base/page.h"

namespace hbase_client::internal {

/// A request for one page of a scan. The server keeps no state between pages.
struct PageRequest {
  /// Its `limit` and `caching` equal `rows`.
  wire::Scan scan{};
  /// At least 1.
  std::int32_t rows = 1;
  /// Once the rows kept take this much memory, the rest of the reply may be dropped. The first two
  /// rows are always kept, since a reversed scan may have to discard one.
  std::size_t max_bytes = SIZE_MAX;

  void SetRows(std::size_t count) {
    rows = static_cast<std::int32_t>(count);
    scan.__set_limit(rows);
    scan.__set_caching(rows);
  }
};

struct Page {
  Rows rows{};
  /// The memory that `rows` take.
  std::size_t bytes = 0;
  /// Set if the page is short but its range has not ended, as when rows were dropped for
  /// `max_bytes`. It is the last stored key that was examined. Such a page may even be empty.
  std::optional<std::string> resume_after{};
};

/// `cut` says that rows after those in `builder` were dropped.
inline Page FinishPage(PageBuilder& builder, bool cut) {
  Page page{.rows = builder.Finish(), .bytes = builder.bytes()};
  if (cut) page.resume_after = page.rows.back().key();
  return page;
}

/// The condition of a check-and-mutate, as HBase reads it: `value` OP the stored value.
/// An empty `value` matches an absent cell.
struct Check {
  std::string family{};
  std::string qualifier{};
  wire::CompareOp::type op = wire::CompareOp::kEqual;
  std::string value{};
};

/// What a back end can do, so that a long job can check before it starts.
struct Capabilities {
  /// For messages, as in "a Thrift1 gateway".
  std::string_view name = "mem://";
  /// Whether other processes can reach the same tables, and HBase has a clock of its own.
  bool remote = false;
  /// If false, it refuses the writes for which Thrift2OnlyFeature gives a reason.
  bool takes_any_write = true;
  /// Whether a scan can return every version of a family that keeps several.
  bool scans_versions = true;
  /// Whether it can change a table's descriptor, and truncate a table.
  bool alters_tables = true;
};

/// The calls on rows. Lists are never empty and may be of any length. A batch is not atomic, but
/// its writes to one key get one timestamp, unless they have their own.
class RowBackend {
 public:
  virtual ~RowBackend() = default;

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
  /// Applies the mutations atomically if there is no check or it holds; returns whether it did.
  virtual bool Mutate(const std::string& table, const wire::RowMutations& mutations,
                      const std::optional<Check>& check, const WriteContext& context) = 0;
  virtual Row Increment(const std::string& table, const wire::Increment& increment,
                        const WriteContext& context) = 0;
  virtual Row Append(const std::string& table, const wire::Append& append,
                     const WriteContext& context) = 0;
};

/// The calls on tables and namespaces.
class AdminBackend {
 public:
  virtual ~AdminBackend() = default;

  /// Leaves out HBase's system tables.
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
  /// Requests a compaction. Returns false if the back end has no such call, as with Thrift2.
  virtual bool Compact(const std::string& /*table*/, Deadline /*deadline*/) { return false; }

  virtual std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) = 0;
  virtual void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) = 0;
  virtual void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) = 0;
  virtual void DeleteNamespace(const std::string& name, Deadline deadline) = 0;

  virtual std::string ClusterId(Deadline deadline) = 0;
};

/// HBase in stored keys, however it is reached. This is the seam between the layers that know of
/// codecs and those that know of networks. Tables have their canonical names.
///
/// Every call ends by its deadline, and fails with an Error. A write that fails with any code but
/// kOutcomeUnknown was not applied, and never will be. A field that the back end can't carry is
/// refused by name with kUnsupported, never dropped. A back end makes one try; WithRetries makes
/// more.
class Backend : public RowBackend, public AdminBackend {
 public:
  /// These two do no I/O.
  virtual Capabilities capabilities() const = 0;
  virtual std::vector<GatewayStats> stats() const { return {}; }
};

}  // namespace hbase_client::internal
