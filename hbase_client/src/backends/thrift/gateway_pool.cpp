#include "backends/thrift/gateway_pool.h"

#include <algorithm>
#include <functional>
#include <thread>
#include <utility>

#include "backend/retry.h"
#include "backend/timestamps.h"
#include "backends/thrift/call_error.h"
#include "backends/thrift/connection_pool.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// Whether a call may be sent again after it may have reached a gateway.
enum Safety { kOnce, kRepeatable };

template <typename Mutation>
Safety IfStamped(const std::vector<Mutation>& mutations) {
  const auto is_stamped = [](const Mutation& mutation) { return IsStamped(mutation); };
  return std::ranges::all_of(mutations, is_stamped) ? kRepeatable : kOnce;
}

/// The tries of one call.
class Tries {
 public:
  Tries(Safety safety, Deadline deadline) : safety_(safety), deadline_(deadline) {}

  ConnectionPool::Lease Next(ConnectionPool& pool, SendPermit* permit = nullptr) {
    if (std::exchange(just_failed_, false)) {
      const auto resume = After(Backoff(failures_));
      if (resume >= deadline_) GiveUp(last_);
      std::this_thread::sleep_until(resume);
    }
    try {
      if (permit != nullptr) permit->RenewIfExpired(deadline_);
      return pool.Acquire(deadline_, last_endpoint_);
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
    if (!IsTransient(failure.code) && !unconfirmed_) throw;
    unconfirmed_ = unconfirmed_ || error.may_have_applied();
    if (!IsTransient(failure.code)) GiveUp(failure);

    failure = lease.RecordFailure(std::move(failure));
    // A try that had only the scraps of the deadline says less than the failure before it.
    const bool scraps = failure.code == ErrorCode::kTimeout && lease.elapsed() < kScraps;
    if (failures_++ == 0 || !scraps) last_ = std::move(failure);
    if ((unconfirmed_ && safety_ == kOnce) || Clock::now() >= deadline_) GiveUp(last_);
    last_endpoint_ = lease.endpoint();
    just_failed_ = true;
    lease.RecordRetry();
  }

  /// A part of the write is applied, so from now on no failure can say that none was.
  void NotePartApplied() { unconfirmed_ = true; }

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
  bool just_failed_ = false;
  bool unconfirmed_ = false;
  ErrorDetails last_;
  const ConnectionPool::Endpoint* last_endpoint_ = nullptr;
};

template <typename Method, typename... Arguments>
auto Call(ConnectionPool& pool, Safety safety, Deadline deadline, Method method,
          const Arguments&... arguments) {
  Tries tries(safety, deadline);
  while (true) {
    ConnectionPool::Lease lease = tries.Next(pool);
    try {
      return std::invoke(method, lease.backend(), arguments..., tries.DeadlineOn(lease));
    } catch (const Error& error) {
      tries.Failed(lease, error);
    }
  }
}

/// Call, for a write to rows. Waiting for a connection may outlast the write's permit.
template <typename Method, typename... Arguments>
auto Write(ConnectionPool& pool, Safety safety, const WriteContext& context, Method method,
           const Arguments&... arguments) {
  Tries tries(context.may_resend ? safety : kOnce, context.deadline);
  std::size_t calls_made = 0;
  Api api{};
  while (true) {
    ConnectionPool::Lease lease = tries.Next(pool, context.permit);
    if (context.permit != nullptr && context.permit->expired()) continue;
    if (std::exchange(api, lease.api()) != lease.api() && calls_made > 0) {
      // The two APIs cut a write into different calls.
      Fail(ErrorCode::kOutcomeUnknown, "a write can't go on at a gateway of the other Thrift API");
    }
    WriteContext one_try = context;
    one_try.deadline = tries.DeadlineOn(lease);
    one_try.calls_made = &calls_made;
    try {
      return std::invoke(method, lease.backend(), arguments..., one_try);
    } catch (const PermitExpired&) {
      if (calls_made > 0) tries.NotePartApplied();
    } catch (const Error& error) {
      tries.Failed(lease, error);
      calls_made = 0;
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
  return Call(*pool_, kRepeatable, deadline, &Backend::Get, table, gets);
}

std::vector<bool> GatewayPool::Exists(const std::string& table, const std::vector<wire::Get>& gets,
                                      Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::Exists, table, gets);
}

Page GatewayPool::ReadPage(const std::string& table, const PageRequest& request,
                           Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::ReadPage, table, request);
}

void GatewayPool::Put(const std::string& table, const std::vector<wire::Put>& puts,
                      const WriteContext& context) {
  Write(*pool_, IfStamped(puts), context, &Backend::Put, table, puts);
}

void GatewayPool::Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
                         const WriteContext& context) {
  Write(*pool_, IfStamped(deletes), context, &Backend::Delete, table, deletes);
}

void GatewayPool::CheckCarries(const std::vector<wire::Delete>& deletes, Deadline deadline) {
  Call(*pool_, kRepeatable, deadline, &Backend::CheckCarries, deletes);
}

bool GatewayPool::Mutate(const std::string& table, const wire::RowMutations& mutations,
                         const std::optional<Check>& check, const WriteContext& context) {
  return Write(*pool_, !check && IsStamped(mutations) ? kRepeatable : kOnce, context,
               &Backend::Mutate, table, mutations, check);
}

Row GatewayPool::Increment(const std::string& table, const wire::Increment& increment,
                           const WriteContext& context) {
  return Write(*pool_, kOnce, context, &Backend::Increment, table, increment);
}

Row GatewayPool::Append(const std::string& table, const wire::Append& append,
                        const WriteContext& context) {
  return Write(*pool_, kOnce, context, &Backend::Append, table, append);
}

std::vector<std::string> GatewayPool::ListTables(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::ListTables);
}

wire::TableDescriptor GatewayPool::Describe(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::Describe, table);
}

bool GatewayPool::IsEnabled(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::IsEnabled, table);
}

std::vector<wire::RegionLocation> GatewayPool::Regions(const std::string& table,
                                                       Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::Regions, table);
}

void GatewayPool::CreateTable(const wire::TableDescriptor& descriptor,
                              const std::vector<std::string>& splits, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::CreateTable, descriptor, splits);
}

void GatewayPool::ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::ModifyTable, descriptor);
}

void GatewayPool::AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                            Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::AddFamily, table, family);
}

void GatewayPool::ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                               Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::ModifyFamily, table, family);
}

void GatewayPool::DeleteFamily(const std::string& table, const std::string& family,
                               Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::DeleteFamily, table, family);
}

void GatewayPool::EnableTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::EnableTable, table);
}

void GatewayPool::DisableTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::DisableTable, table);
}

void GatewayPool::TruncateTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::TruncateTable, table);
}

void GatewayPool::DeleteTable(const std::string& table, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::DeleteTable, table);
}

bool GatewayPool::Compact(const std::string& table, Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::Compact, table);
}

std::vector<wire::NamespaceDescriptor> GatewayPool::ListNamespaces(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::ListNamespaces);
}

void GatewayPool::CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::CreateNamespace, descriptor);
}

void GatewayPool::ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::ModifyNamespace, descriptor);
}

void GatewayPool::DeleteNamespace(const std::string& name, Deadline deadline) {
  Call(*pool_, kOnce, deadline, &Backend::DeleteNamespace, name);
}

std::string GatewayPool::ClusterId(Deadline deadline) {
  return Call(*pool_, kRepeatable, deadline, &Backend::ClusterId);
}

}  // namespace hbase_client::internal
