#include "resilience/connection_pool.h"

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "base/errors.h"
#include "base/latency.h"
#include "resilience/backoff.h"

namespace hbase_client::internal {
namespace {

using std::chrono::seconds;

/// A gateway closes a connection after 60 idle seconds, and a write must not cross with that.
constexpr auto kLongestIdle = seconds(50);
/// How long a new connection may take while a call could use another instead.
constexpr auto kDialPatience = seconds(2);
/// The longest that a gateway is left alone while another works.
constexpr auto kLongestRest = seconds(10);

/// Such a try says little about the gateway.
bool WasCutShort(const ErrorDetails& failure, Clock::duration wasted) {
  return failure.code == ErrorCode::kTimeout && wasted < seconds(1);
}

}  // namespace

struct ConnectionPool::Member {
  struct Idle {
    std::unique_ptr<Connection> connection;
    Clock::time_point since;
  };

  std::size_t open() const { return busy + idle.size(); }
  /// For a caller that `busy` counts and `dialing` does not.
  bool HasOtherConnections() const { return open() > dialing + 1; }
  bool healthy() const { return !failure; }
  /// Until a gateway has answered, one caller at a time tries it.
  bool MayDial(Clock::time_point now) const {
    return now >= retry_at && (dialing == 0 || (healthy() && mode));
  }

  Address address;
  std::string name;
  std::optional<Mode> mode;
  /// The most recently used is last.
  std::vector<Idle> idle;
  /// Connections that are lent or being dialled.
  std::size_t busy = 0;
  std::size_t dialing = 0;

  /// Set from a failure until the next connection is made.
  std::optional<ErrorDetails> failure;
  int failures_in_a_row = 0;
  Clock::time_point retry_at;
  /// The first lasts until the next connection is made, and the second for good.
  bool warned_down = false;
  bool warned_full = false;

  GatewayStats counts;
  LatencyRecorder latency;
};

ConnectionPool::ConnectionPool(Url url, Logger logger)
    : url_(std::move(url)), logger_(std::move(logger)), turn_(std::random_device()()) {
  for (const Address& address : url_.gateways) {
    Member& member = *members_.emplace_back(std::make_unique<Member>());
    member.address = address;
    member.name = ToString(address);
  }
  Acquire(After(url_.settings.timeout));
  starting_ = false;
}

ConnectionPool::~ConnectionPool() = default;

ConnectionPool::Lease ConnectionPool::Acquire(Deadline deadline, const Member* avoid) {
  fork_guard_.Check();
  Lock lock(mutex_);
  while (Member* member = AwaitTurn(lock, deadline, avoid)) {
    ++member->busy;
    auto connection =
        member->idle.empty() ? TryDial(*member, lock, deadline) : TakeIdle(*member, lock);
    if (connection) return {*this, *member, std::move(connection)};
    --member->busy;
    WakeNext();
    if (IsHopeless()) break;
  }
  GiveUp();
}

/// Null at the deadline, or once another caller's dial has shown that waiting is of no use.
ConnectionPool::Member* ConnectionPool::AwaitTurn(Lock& lock, Deadline deadline,
                                                  const Member* avoid) {
  if (Clock::now() >= deadline) return nullptr;
  Member* member = waiters_.empty() ? Choose(avoid) : nullptr;
  if (member) return member;

  const std::size_t failed_before = failed_dials_;
  std::condition_variable woken;
  waiters_.push_back(&woken);
  while (Clock::now() < deadline && (failed_dials_ == failed_before || !IsHopeless())) {
    const bool first = waiters_.front() == &woken;
    const Deadline until = first ? NextRetry(deadline) : deadline;
    member = first ? Choose(avoid) : nullptr;
    if (member) break;
    woken.wait_until(lock, until);
  }
  std::erase(waiters_, &woken);
  WakeNext();
  return member;
}

void ConnectionPool::WakeNext() {
  if (!waiters_.empty()) waiters_.front()->notify_one();
}

/// The least busy gateway that has a connection to lend or may be dialled; they take turns at a
/// tie.
ConnectionPool::Member* ConnectionPool::Choose(const Member* avoid) {
  const auto now = Clock::now();
  const auto rank = [&](const Member* member) { return std::pair(member == avoid, member->busy); };
  Member* best = nullptr;
  std::size_t busy = 0;
  std::size_t open = 0;
  ++turn_;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    Member* member = members_[(turn_ + i) % members_.size()].get();
    busy += member->busy;
    open += member->open();
    if (member->idle.empty() && !member->MayDial(now)) continue;
    if (best == nullptr || rank(member) < rank(best)) best = member;
  }
  if (best == nullptr || busy >= url_.settings.connections) return nullptr;
  return best->idle.empty() && open >= url_.settings.connections ? MakeRoom(*best, avoid) : best;
}

/// At the limit, another gateway gives up an idle connection if that evens them out. Otherwise it
/// serves the call itself.
ConnectionPool::Member* ConnectionPool::MakeRoom(Member& chosen, const Member* avoid) {
  Member& fullest = **std::ranges::max_element(
      members_, {}, [](const auto& member) { return member->idle.empty() ? 0 : member->open(); });
  if (&fullest != avoid && fullest.open() <= chosen.open() + 1) return &fullest;
  fullest.idle.erase(fullest.idle.begin());
  return &chosen;
}

Deadline ConnectionPool::NextRetry(Deadline limit) const {
  const auto now = Clock::now();
  for (const auto& member : members_) {
    if (member->retry_at > now) limit = std::min(limit, member->retry_at);
  }
  return limit;
}

std::unique_ptr<Connection> ConnectionPool::TakeIdle(Member& member, Lock& lock) {
  Member::Idle idle = std::move(member.idle.back());
  member.idle.pop_back();
  const auto too_old = Clock::now() - kLongestIdle;
  if (!member.idle.empty() && member.idle.front().since < too_old) {
    member.idle.erase(member.idle.begin());
  }
  lock.unlock();
  if (idle.since < too_old || !idle.connection->IsAlive()) idle.connection.reset();
  lock.lock();
  return std::move(idle.connection);
}

Deadline ConnectionPool::DialDeadline(const Member& member, Deadline deadline) const {
  const bool has_connections = member.HasOtherConnections();
  if (members_.size() == 1 && !has_connections) return deadline;
  // With nothing else working, a gateway that is merely slow gets longer each time.
  const bool last_hope = !has_connections && !HasHealthyBesides(member);
  const int doublings = last_hope ? std::min(member.failures_in_a_row, 4) : 0;
  return After(
      std::min<Clock::duration>(kDialPatience * (1 << doublings), (deadline - Clock::now()) / 2));
}

std::unique_ptr<Connection> ConnectionPool::TryDial(Member& member, Lock& lock, Deadline deadline) {
  const auto start = Clock::now();
  deadline = DialDeadline(member, deadline);
  const std::optional<Mode> known = member.mode;
  const bool recovering = !member.healthy();
  ++member.dialing;
  lock.unlock();

  std::unique_ptr<Connection> connection;
  ErrorDetails failure;
  try {
    connection = Dial(member.address, url_.connect, known, deadline);
    Log(recovering ? LogLevel::kInfo : LogLevel::kDebug,
        "gateway " + member.name + (recovering ? " is back" : ": connected"));
  } catch (const Error& error) {
    failure = error.details();
  } catch (const std::exception& error) {
    failure = {.code = ErrorCode::kConnection, .reason = error.what()};
  }
  if (!connection) {
    failure.reason = "gateway " + member.name + ": " + failure.reason;
    LogFailedDial(member, failure, Clock::now() - start);
  }

  lock.lock();
  --member.dialing;
  if (!connection) {
    ++member.counts.failures;
    ++failed_dials_;
    if (recovering || member.healthy()) MarkDown(member, failure, Clock::now() - start);
    return nullptr;
  }
  ++member.counts.connections_made;
  member.mode = connection->mode();
  member.failure.reset();
  member.warned_down = false;
  member.failures_in_a_row = 0;
  member.retry_at = {};
  WakeNext();
  return connection;
}

/// Warns once, however many callers dial. For a caller that `dialing` counts, without the lock.
void ConnectionPool::LogFailedDial(Member& member, const ErrorDetails& failure,
                                   Clock::duration wasted) {
  Lock lock(mutex_);
  const std::size_t working = member.open() - member.dialing;
  const bool full = failure.code == ErrorCode::kTimeout && working > 0;
  bool& warned = full ? member.warned_full : member.warned_down;
  const bool warn = !WasCutShort(failure, wasted) && !std::exchange(warned, true);
  lock.unlock();

  std::string message = failure.reason;
  if (full) {
    message = "gateway " + member.name +
              " did not answer on a further connection, so calls share those that are open. Its "
              "thread pool is probably full: give it more workers, or put connections=" +
              std::to_string(working) + " in the URL";
  }
  Log(warn ? LogLevel::kWarning : LogLevel::kDebug, message);
}

/// While there is another way to serve calls, this one rests for longer, the more of a call's time
/// it `wasted`.
void ConnectionPool::MarkDown(Member& member, const ErrorDetails& failure, Clock::duration wasted) {
  const auto now = Clock::now();
  // A try that the caller's deadline cut short says less than the refusal before it.
  if (member.healthy() || !WasCutShort(failure, wasted)) member.failure = failure;
  member.retry_at = now + Backoff(++member.failures_in_a_row);
  const bool maybe_full = failure.code == ErrorCode::kTimeout && member.HasOtherConnections();
  if (HasHealthyBesides(member) || maybe_full) {
    member.retry_at += std::min<Clock::duration>(4 * wasted, kLongestRest);
    return;
  }
  for (const auto& other : members_) {
    other->retry_at = std::min(other->retry_at, now + Backoff(other->failures_in_a_row));
  }
}

void ConnectionPool::Release(Member& member, std::unique_ptr<Connection> connection) {
  if (connection->broken()) connection.reset();
  const Lock lock(mutex_);
  --member.busy;
  if (connection) member.idle.push_back({std::move(connection), Clock::now()});
  // With no connection left to wait for, there is nothing to lose by dialling.
  if (member.open() == 0 && !HasHealthyBesides(member)) {
    member.retry_at = std::min(member.retry_at, After(Backoff(member.failures_in_a_row)));
  }
  WakeNext();
}

bool ConnectionPool::HasHealthyBesides(const Member& member) const {
  return std::ranges::any_of(
      members_, [&](const auto& other) { return other.get() != &member && other->healthy(); });
}

/// Waiting mends a restart but not a missing ticket, nor a wrong address at the start.
bool ConnectionPool::IsHopeless() const {
  return std::ranges::all_of(members_, [&](const auto& member) {
    if (member->healthy() || member->open() > 0) return false;
    const ErrorCode code = member->failure->code;
    return starting_ ? code != ErrorCode::kTimeout : code == ErrorCode::kAuthentication;
  });
}

void ConnectionPool::GiveUp() const {
  ErrorDetails all{.code = ErrorCode::kTimeout};
  for (const auto& member : members_) {
    if (member->healthy()) {
      Fail(ErrorCode::kTimeout, "timed out waiting for one of the client's " +
                                    std::to_string(url_.settings.connections) + " connections");
    }
    if (all.code != ErrorCode::kAuthentication && member->failure->code != ErrorCode::kTimeout) {
      all.code = member->failure->code;
    }
    all.reason += (all.reason.empty() ? "" : "; ") + member->failure->reason;
  }
  Fail(std::move(all));
}

void ConnectionPool::Log(LogLevel level, const std::string& message) const {
  if (logger_) logger_(level, message);
}

std::vector<GatewayStats> ConnectionPool::stats() const {
  const Lock lock(mutex_);
  std::vector<GatewayStats> all;
  for (const auto& member : members_) {
    GatewayStats& stats = all.emplace_back(member->counts);
    stats.address = member->name;
    stats.available = member->healthy();
    stats.open_connections = member->open() - member->dialing;
    stats.latency = member->latency.Summary();
  }
  return all;
}

// Made with the pool's lock held.
ConnectionPool::Lease::Lease(ConnectionPool& pool, Member& member,
                             std::unique_ptr<Connection> connection)
    : pool_(pool),
      member_(member),
      connection_(std::move(connection)),
      has_fallback_(pool.HasHealthyBesides(member)) {}

ConnectionPool::Lease::~Lease() {
  if (!pool_.starting_) member_.latency.Record(elapsed());
  pool_.Release(member_, std::move(connection_));
}

ErrorDetails ConnectionPool::Lease::RecordFailure(ErrorDetails failure) {
  failure.reason = "gateway " + member_.name + ": " + failure.reason;
  // No warning: either another try cures it, or the caller gets the error.
  pool_.Log(LogLevel::kInfo, failure.reason);
  const Lock lock(pool_.mutex_);
  ++member_.counts.failures;
  if (connection_->broken() && member_.healthy()) {
    member_.idle.clear();
    pool_.MarkDown(member_, failure, has_fallback_ ? elapsed() : Clock::duration());
  }
  return failure;
}

void ConnectionPool::Lease::RecordRetry() {
  const Lock lock(pool_.mutex_);
  ++member_.counts.retries;
}

}  // namespace hbase_client::internal
