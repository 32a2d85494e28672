#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "routing/router.h"
#include "table/cluster.h"

namespace hbase_client::internal {

/// How often a write that waits for a zone's move looks at the map.
inline constexpr std::chrono::milliseconds kFrozenPollPeriod{50};

/// The failure of a write that has waited for a move until its deadline.
ErrorDetails StillFrozen(const std::string& table);

struct SendOptions {
  /// Give the writes client timestamps, whatever the settings say.
  bool stamp = false;
  /// If a write's zone is being moved, return false at once and leave all the writes as they are.
  bool unless_frozen = false;
};

/// Where a Writer's batches go. Safe to share between threads.
class WriteTarget {
 public:
  virtual ~WriteTarget() = default;

  virtual const std::shared_ptr<StoredTable>& stored() const = 0;
  /// The route as last read; makes no call. Null if the writes already have stored keys.
  virtual std::shared_ptr<const Route> route() const { return nullptr; }
  /// Runs `verify` on the current rules, and returns the lease that it passed under.
  virtual Lease Verified(const std::function<void(const RequestRules&)>& /*verify*/, Deadline) {
    return {};
  }

  /// These return whether the writes were sent.
  virtual bool Apply(std::vector<wire::Put>&& puts, Deadline, SendOptions) = 0;
  virtual bool Apply(std::vector<wire::Delete>&& deletes, Deadline, SendOptions) = 0;
  virtual bool Apply(std::vector<wire::RowMutations>&& single, Deadline, SendOptions) = 0;
};

/// An open table, as the public API and the Thrift handlers use it. Its calls are an
/// EncodedTable's, but lists of requests may be empty. Safe to share between threads.
///
/// It checks each request before sending any of it, and keeps a key's writes in order. Each call
/// uses the leased route, which is confirmed after the reply: if the table or a zone may have
/// changed meanwhile, a read is retried and a write's outcome is unknown. A write to a frozen zone
/// waits for the move.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second base is only for shared_from_this.
class LiveTable final : public WriteTarget, public std::enable_shared_from_this<LiveTable> {
 public:
  /// `given` is the codec that the caller passed to Client::OpenTable, if any.
  static std::shared_ptr<LiveTable> Open(const std::shared_ptr<Cluster>& cluster,
                                         std::string_view name,
                                         const std::optional<keycodec::Codec>& given,
                                         Deadline deadline);

  LiveTable(std::shared_ptr<Cluster> cluster, const std::string& name,
            const std::optional<keycodec::Codec>& given, Deadline deadline);

  const std::string& name() const { return stored_->name(); }
  const std::shared_ptr<Cluster>& cluster() const { return cluster_; }
  const std::shared_ptr<StoredTable>& stored() const override { return stored_; }
  Router& router() const { return *router_; }
  std::shared_ptr<const Route> route() const override { return router_->last(); }

  /// Before it refuses a missing family or zone or a read-only table, it reads the route once more.
  Lease Verified(const std::function<void(const RequestRules&)>& verify,
                 Deadline deadline) override;
  /// A lease on a route that was read just now.
  Lease Refreshed(Deadline deadline);

  Rows Get(const std::vector<wire::Get>& gets, Deadline deadline);
  std::vector<bool> Exists(const std::vector<wire::Get>& gets, Deadline deadline);
  /// A scan that runs to the table's end also fails if a row lies outside every bucket.
  std::unique_ptr<Cursor> Scan(ScanRequest request);

  bool Apply(std::vector<wire::Put>&& puts, Deadline deadline, SendOptions options = {}) override;
  bool Apply(std::vector<wire::Delete>&& deletes, Deadline deadline,
             SendOptions options = {}) override;
  bool Apply(std::vector<wire::RowMutations>&& single, Deadline deadline,
             SendOptions options = {}) override;
  bool Mutate(wire::RowMutations mutations, const std::optional<Check>& check, Deadline deadline);
  /// Takes a wire::Increment or a wire::Append.
  template <typename Request>
  Row Modify(Request write, Deadline deadline);

  /// Runs `send`, which writes to the stored table by the route of `lease`. Like any write, it is
  /// sent only while that route is valid, and confirmed afterwards. `test` is as for CheckRoute.
  void SendUnder(const Lease& lease, const MapTest& test, WriteContext context,
                 const std::function<void(const WriteContext&)>& send);

  /// The cluster's time, if it can be read in this table; else this machine's.
  Timestamp ClusterTime(Deadline deadline);

 private:
  template <typename Answer>
  Answer Read(const std::vector<wire::Get>& gets, Deadline deadline,
              Answer (EncodedTable::*call)(std::vector<wire::Get>, Deadline));
  template <typename Request, typename Call>
  bool Write(std::span<Request> writes, const std::optional<Check>& check, SendOptions options,
             Deadline deadline, Call call);
  template <typename Request>
  std::optional<Timestamp> StampOrWait(std::span<Request> writes, const Route& route, bool wanted,
                                       Deadline deadline);
  template <typename Call>
  auto ExpiringSchemaOnFailure(Call call);

  const std::shared_ptr<Cluster> cluster_;
  const std::shared_ptr<StoredTable> stored_;
  const std::shared_ptr<Router> router_;
};

}  // namespace hbase_client::internal
