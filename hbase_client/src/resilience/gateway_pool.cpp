#include "resilience/gateway_pool.h"

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>

#include "base/errors.h"
#include "gateway/stamped.h"
#include "resilience/backoff.h"
#include "resilience/connection_pool.h"
#include "thrift/call_error.h"

namespace hbase_client::internal {
namespace {

/// Whether a call may be sent again after it may have reached a gateway.
enum Safety { kOnce, kRepeatable };

template <typename Mutation>
Safety IfStamped(const std::vector<Mutation>& mutations) {
  const auto is_stamped = [](const Mutation& mutation) { return IsStamped(mutation); };
  return std::ranges::all_of(mutations, is_stamped) ? kRepeatable : kOnce;
}

bool MayPass(ErrorCode code) {
  return code == ErrorCode::kConnection || code == ErrorCode::kTimeout ||
         code == ErrorCode::kUnavailable;
}

/// The tries of one call.
class Tries {
 public:
  Tries(Safety safety, Deadline deadline) : safety_(safety), deadline_(deadline) {}

  ConnectionPool::Lease Next(ConnectionPool& pool) {
    if (failures_ > 0) {
      const auto resume = After(Backoff(failures_));
      if (resume >= deadline_) GiveUp(last_);
      std::this_thread::sleep_until(resume);
    }
    try {
      return pool.Acquire(deadline_, last_member_);
    } catch (const Error& error) {
      GiveUp(failures_ > 0 && error.code() == ErrorCode::kTimeout ? last_ : error.details());
    }
  }

  /// A gateway that has gone silent must leave time to ask another.
  Deadline DeadlineOn(const ConnectionPool::Lease& lease) const {
    if (safety_ == kOnce || !lease.has_fallback()) return deadline_;
    return After((deadline_ - Clock::now()) / 2);
  }

  /// In a catch block. Returns only if the call is to be tried again.
  void Failed(ConnectionPool::Lease& lease, const Error& error) {
    ErrorDetails failure = error.details();
    if (const auto* write = dynamic_cast<const Unconfirmed*>(&error)) failure.code = write->cause();
    if (!MayPass(failure.code) && !unconfirmed_) throw;
    unconfirmed_ = unconfirmed_ || error.may_have_applied();
    if (!MayPass(failure.code)) GiveUp(failure);

    failure = lease.RecordFailure(std::move(failure));
    // A try that had only the scraps of the deadline says less than the failure before it.
    const bool scraps = failure.code == ErrorCode::kTimeout && lease.elapsed() < kScraps;
    if (failures_++ == 0 || !scraps) last_ = std::move(failure);
    if ((unconfirmed_ && safety_ == kOnce) || Clock::now() >= deadline_) GiveUp(last_);
    last_member_ = lease.member();
    lease.RecordRetry();
  }

 private:
  static constexpr auto kScraps = std::chrono::milliseconds(100);

  /// Whatever ends a write, its outcome is unknown if that of any try was.
  [[noreturn]] void GiveUp(const ErrorDetails& failure) const {
    if (unconfirmed_) throw Unconfirmed(failure);
    Fail(failure);
  }

  Safety safety_;
  Deadline deadline_;
  int failures_ = 0;
  bool unconfirmed_ = false;
  ErrorDetails last_;
  const ConnectionPool::Member* last_member_ = nullptr;
};

template <typename Method, typename... Arguments>
auto Call(ConnectionPool& pool, Safety safety, Deadline deadline, Method method,
          const Arguments&... arguments) {
  Tries tries(safety, deadline);
  while (true) {
    ConnectionPool::Lease lease = tries.Next(pool);
    try {
      return std::invoke(method, lease.gateway(), arguments..., tries.DeadlineOn(lease));
    } catch (const Error& error) {
      tries.Failed(lease, error);
    }
  }
}

}  // namespace

GatewayPool::GatewayPool(const Url& url, Logger logger)
    : pool_(std::make_unique<ConnectionPool>(url, std::move(logger))) {}

GatewayPool::~GatewayPool() = default;

std::vector<GatewayStats> GatewayPool::stats() const { return pool_->stats(); }

Rows GatewayPool::Get(const std::string& table, const std::vector<wire::Get>& gets,
                      Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::Get, table, gets);
}

std::vector<bool> GatewayPool::Exists(const std::string& table, const std::vector<wire::Get>& gets,
                                      Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::Exists, table, gets);
}

Page GatewayPool::ReadPage(const std::string& table, const PageRequest& request,
                           Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::ReadPage, table, request);
}

void GatewayPool::Put(const std::string& table, const std::vector<wire::Put>& puts,
                      Deadline deadline) {
  Call(*pool_, IfStamped(puts), deadline, &Gateway::Put, table, puts);
}

void GatewayPool::Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
                         Deadline deadline) {
  Call(*pool_, IfStamped(deletes), deadline, &Gateway::Delete, table, deletes);
}

bool GatewayPool::Mutate(const std::string& table, const wire::RowMutations& mutations,
                         const std::optional<Check>& check, Deadline deadline) {
  return Call(*pool_, !check && IsStamped(mutations) ? kRepeatable : kOnce, deadline,
              &Gateway::Mutate, table, mutations, check);
}

Row GatewayPool::Increment(const std::string& table, const wire::Increment& increment,
                           Deadline deadline) {
  return Call(*pool_, kOnce, deadline, &Gateway::Increment, table, increment);
}

Row GatewayPool::Append(const std::string& table, const wire::Append& append, Deadline deadline) {
  return Call(*pool_, kOnce, deadline, &Gateway::Append, table, append);
}

std::vector<std::string> GatewayPool::ListTables(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::ListTables);
}

wire::TableDescriptor GatewayPool::Describe(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::Describe, table);
}

bool GatewayPool::IsEnabled(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::IsEnabled, table);
}

std::vector<wire::RegionLocation> GatewayPool::Regions(const std::string& table,
                                                       Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::Regions, table);
}

void GatewayPool::CreateTable(const wire::TableDescriptor& descriptor,
                              const std::vector<std::string>& splits, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::CreateTable, descriptor, splits);
}

void GatewayPool::ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::ModifyTable, descriptor);
}

void GatewayPool::EnableTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::EnableTable, table);
}

void GatewayPool::DisableTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::DisableTable, table);
}

void GatewayPool::TruncateTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::TruncateTable, table);
}

void GatewayPool::DeleteTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::DeleteTable, table);
}

bool GatewayPool::Compact(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::Compact, table);
}

std::vector<wire::NamespaceDescriptor> GatewayPool::ListNamespaces(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::ListNamespaces);
}

void GatewayPool::CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::CreateNamespace, descriptor);
}

void GatewayPool::ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::ModifyNamespace, descriptor);
}

void GatewayPool::DeleteNamespace(const std::string& name, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Gateway::DeleteNamespace, name);
}

std::string GatewayPool::ClusterId(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Gateway::ClusterId);
}

}  // namespace hbase_client::internal
