#include "backend/retry.h"

#include <algorithm>
#include <functional>
#include <random>
#include <utility>

#include "backend/timestamps.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// Whether a call may be sent again after it may have reached HBase.
enum Safety { kOnce, kRepeatable };

template <typename Mutation>
Safety IfStamped(const std::vector<Mutation>& mutations) {
  const auto is_stamped = [](const Mutation& mutation) { return IsStamped(mutation); };
  return std::ranges::all_of(mutations, is_stamped) ? kRepeatable : kOnce;
}

/// The retry state of one call.
class Tries {
 public:
  Tries(Safety safety, const WriteContext& context)
      : repeatable_(context.idempotent || (context.may_resend && safety == kRepeatable)),
        context_(context) {
    context_.calls_made = &calls_made_;
  }

  /// Waits for the next try. Waiting for a connection may outlast the write's permit.
  std::unique_ptr<BackendPool::Borrowed> Next(BackendPool& pool) {
    if (std::exchange(just_failed_, false)) {
      const Deadline resume = After(Backoff(failures_));
      if (resume >= context_.deadline) GiveUp(last_);
      Time().SleepUntil(resume);
    }
    try {
      while (true) {
        if (context_.permit != nullptr) context_.permit->RenewIfExpired(context_.deadline);
        auto borrowed = pool.Borrow(context_.deadline, failed_server_);
        if (context_.permit == nullptr || !context_.permit->expired()) return borrowed;
      }
    } catch (const Error& error) {
      GiveUp(failures_ > 0 && error.code() == ErrorCode::kTimeout ? last_ : error.details());
    }
  }

  WriteContext Begin(BackendPool::Borrowed& borrowed) {
    const std::string_view kind = borrowed.backend().capabilities().name;
    if (std::exchange(kind_, kind) != kind && calls_made_ > 0) {
      // Each kind of back end splits a write differently, so `calls_made_` would be meaningless.
      Fail(ErrorCode::kOutcomeUnknown, "a write can't go on at a gateway of the other Thrift API");
    }
    began_ = Clock::now();
    WriteContext one_try = context_;
    // Leave time to try another server, in case this one never answers.
    if (repeatable_ && borrowed.has_fallback()) one_try.deadline = HalfwayTo(context_.deadline);
    return one_try;
  }

  /// Call this in a catch block. It throws unless the call should be retried.
  void Failed(BackendPool::Borrowed& borrowed, const Error& error) {
    ErrorDetails failure = error.details();
    failure.code = std::exchange(failure.cause, std::nullopt).value_or(failure.code);
    if (!IsTransient(failure.code) && !unconfirmed_) throw;
    unconfirmed_ = unconfirmed_ || error.may_have_applied();
    if (!IsTransient(failure.code)) GiveUp(failure);
    failure = borrowed.RecordFailure(std::move(failure));
    const bool cut_short = failure.code == ErrorCode::kTimeout && Clock::now() - began_ < kShortTry;
    if (failures_++ == 0 || !cut_short) last_ = std::move(failure);
    if ((unconfirmed_ && !repeatable_) || Clock::now() >= context_.deadline) GiveUp(last_);
    failed_server_ = borrowed.server();
    just_failed_ = true;
    calls_made_ = 0;
    borrowed.RecordRetry();
  }

  /// Once a part of the write is applied, any later failure must report an unknown outcome.
  void PermitRanOut() { unconfirmed_ = unconfirmed_ || calls_made_ > 0; }

 private:
  /// A try that times out this quickly started just before the deadline, so the failure before it
  /// is the more useful one to report.
  static constexpr auto kShortTry = std::chrono::milliseconds(100);

  /// Throws `failure`, as kOutcomeUnknown if any try may have been applied.
  [[noreturn]] void GiveUp(const ErrorDetails& failure) const {
    if (unconfirmed_) FailAsUnknown(failure);
    Fail(failure);
  }

  const bool repeatable_;
  WriteContext context_;
  std::size_t calls_made_ = 0;
  std::string_view kind_;
  Clock::time_point began_;
  int failures_ = 0;
  bool just_failed_ = false;
  bool unconfirmed_ = false;
  ErrorDetails last_;
  const void* failed_server_ = nullptr;
};

class RetryingBackend final : public Backend {
  /// The one retry loop. It comes first, since the calls below need its deduced type.
  template <typename Method, typename... Arguments>
  auto Call(Safety safety, const WriteContext& context, Method method,
            const Arguments&... arguments) {
    Tries tries(safety, context);
    while (true) {
      const std::unique_ptr<BackendPool::Borrowed> borrowed = tries.Next(*pool_);
      const WriteContext one_try = tries.Begin(*borrowed);
      try {
        return std::invoke(method, borrowed->backend(), arguments..., one_try);
      } catch (const PermitExpired&) {
        tries.PermitRanOut();
      } catch (const Error& error) {
        tries.Failed(*borrowed, error);
      }
    }
  }

 public:
  explicit RetryingBackend(std::shared_ptr<BackendPool> pool) : pool_(std::move(pool)) {}

  Capabilities capabilities() const override { return pool_->capabilities(); }
  std::vector<GatewayStats> stats() const override { return pool_->stats(); }

  Rows Get(const std::string& table, const std::vector<wire::Get>& gets,
           Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::Get, table, gets);
  }
  std::vector<bool> Exists(const std::string& table, const std::vector<wire::Get>& gets,
                           Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::Exists, table, gets);
  }
  Page ReadPage(const std::string& table, const PageRequest& request, Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::ReadPage, table, request);
  }
  void Put(const std::string& table, const std::vector<wire::Put>& puts,
           const WriteContext& context) override {
    Call(IfStamped(puts), context, &Backend::Put, table, puts);
  }
  void Delete(const std::string& table, const std::vector<wire::Delete>& deletes,
              const WriteContext& context) override {
    Call(IfStamped(deletes), context, &Backend::Delete, table, deletes);
  }
  bool Mutate(const std::string& table, const wire::RowMutations& mutations,
              const std::optional<Check>& check, const WriteContext& context) override {
    return Call(!check && IsStamped(mutations) ? kRepeatable : kOnce, context, &Backend::Mutate,
                table, mutations, check);
  }
  Row Increment(const std::string& table, const wire::Increment& increment,
                const WriteContext& context) override {
    return Call(kOnce, context, &Backend::Increment, table, increment);
  }
  Row Append(const std::string& table, const wire::Append& append,
             const WriteContext& context) override {
    return Call(kOnce, context, &Backend::Append, table, append);
  }
  std::vector<std::string> ListTables(Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::ListTables);
  }
  wire::TableDescriptor Describe(const std::string& table, Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::Describe, table);
  }
  bool IsEnabled(const std::string& table, Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::IsEnabled, table);
  }
  std::vector<wire::RegionLocation> Regions(const std::string& table, Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::Regions, table);
  }
  void CreateTable(const wire::TableDescriptor& descriptor, const std::vector<std::string>& splits,
                   Deadline deadline) override {
    Call(kOnce, deadline, &Backend::CreateTable, descriptor, splits);
  }
  void ModifyTable(const wire::TableDescriptor& descriptor, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::ModifyTable, descriptor);
  }
  void AddFamily(const std::string& table, const wire::FamilyDescriptor& family,
                 Deadline deadline) override {
    Call(kOnce, deadline, &Backend::AddFamily, table, family);
  }
  void ModifyFamily(const std::string& table, const wire::FamilyDescriptor& family,
                    Deadline deadline) override {
    Call(kOnce, deadline, &Backend::ModifyFamily, table, family);
  }
  void DeleteFamily(const std::string& table, const std::string& family,
                    Deadline deadline) override {
    Call(kOnce, deadline, &Backend::DeleteFamily, table, family);
  }
  void EnableTable(const std::string& table, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::EnableTable, table);
  }
  void DisableTable(const std::string& table, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::DisableTable, table);
  }
  void TruncateTable(const std::string& table, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::TruncateTable, table);
  }
  void DeleteTable(const std::string& table, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::DeleteTable, table);
  }
  bool Compact(const std::string& table, Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::Compact, table);
  }
  std::vector<wire::NamespaceDescriptor> ListNamespaces(Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::ListNamespaces);
  }
  void CreateNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::CreateNamespace, descriptor);
  }
  void ModifyNamespace(const wire::NamespaceDescriptor& descriptor, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::ModifyNamespace, descriptor);
  }
  void DeleteNamespace(const std::string& name, Deadline deadline) override {
    Call(kOnce, deadline, &Backend::DeleteNamespace, name);
  }
  std::string ClusterId(Deadline deadline) override {
    return Call(kRepeatable, deadline, &Backend::ClusterId);
  }

 private:
  const std::shared_ptr<BackendPool> pool_;
};

class PoolOfOne final : public BackendPool {
 public:
  explicit PoolOfOne(std::shared_ptr<Backend> backend) : backend_(std::move(backend)) {}

  std::unique_ptr<Borrowed> Borrow(Deadline, const void*) override {
    return std::make_unique<Shared>(*backend_);
  }
  Capabilities capabilities() const override { return backend_->capabilities(); }

 private:
  struct Shared final : Borrowed {
    explicit Shared(Backend& shared) : shared(shared) {}
    Backend& backend() override { return shared; }
    Backend& shared;
  };

  const std::shared_ptr<Backend> backend_;
};

}  // namespace

std::shared_ptr<Backend> WithRetries(std::shared_ptr<BackendPool> pool) {
  return std::make_shared<RetryingBackend>(std::move(pool));
}

std::shared_ptr<Backend> WithRetries(std::shared_ptr<Backend> backend) {
  return WithRetries(std::make_shared<PoolOfOne>(std::move(backend)));
}

Clock::duration Backoff(int failures) {
  using std::chrono::milliseconds;
  if (failures <= 1) return {};
  const Clock::duration most =
      std::min(milliseconds(20) * (1 << std::min(failures - 2, 10)), milliseconds(1000));
  std::random_device random;
  return Clock::duration(std::uniform_int_distribution(most.count() / 2, most.count())(random));
}

}  // namespace hbase_client::internal
