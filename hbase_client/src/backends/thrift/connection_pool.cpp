#include "backends/thrift/connection_pool.h"

#include <algorithm>
#include <optional>
#include <random>
#include <utility>

#include "backend/retry.h"
#include "backends/thrift/channel.h"
#include "base/errors.h"
#include "base/latency.h"

namespace hbase_client::internal {
namespace {

using std::chrono::seconds;

/// A gateway closes a connection after 60 idle seconds, and a write must not race with the close.
constexpr auto kLongestIdle = seconds(50);
/// How long a new connection may take while a call could use another instead.
constexpr auto kExtraDialTimeout = seconds(2);
/// The longest extra delay before a failed gateway is tried again, while another one works.
constexpr auto kLongestBackoff = seconds(10);

/// Whether the try timed out so quickly that it says little about the gateway's health.
bool WasCutShort(const ErrorDetails& failure, Clock::duration wasted) {
  return failure.code == ErrorCode::kTimeout && wasted < seconds(1);
}

}  // namespace

struct ConnectionPool::Endpoint {
  struct Idle {
    std::unique_ptr<Connection> connection;
    Clock::time_point since;
  };

  std::size_t open() const { return busy + idle.size(); }
  /// The caller's own connection must be counted in `busy`, but not in `dialing`.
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
  /// `warned_down` is reset by the next successful connection. `warned_full` is never reset.
  bool warned_down = false;
  bool warned_full = false;

  GatewayStats counts;
  LatencyRecorder latency;
};

/// Made with the pool's lock held.
class ConnectionPool::BorrowedConnection final : public Borrowed {
 public:
  BorrowedConnection(ConnectionPool& pool, Endpoint& endpoint,
                     std::unique_ptr<Connection> connection)
      : pool_(pool),
        endpoint_(endpoint),
        connection_(std::move(connection)),
        has_fallback_(pool.HasHealthyBesides(endpoint)) {}

  ~BorrowedConnection() override {
    if (!pool_.starting_) endpoint_.latency.Record(Clock::now() - start_);
    pool_.Release(endpoint_, std::move(connection_));
  }

  Backend& backend() override { return *connection_->backend; }
  const void* server() const override { return &endpoint_; }
  bool has_fallback() const override { return has_fallback_; }

  ErrorDetails RecordFailure(ErrorDetails failure) override {
    failure.reason = "gateway " + endpoint_.name + ": " + failure.reason;
    // No warning: either another try cures it, or the caller gets the error.
    pool_.Log(LogLevel::kInfo, Explain(failure));
    const Lock lock(pool_.mutex_);
    ++endpoint_.counts.failures;
    if (connection_->channel.broken() && endpoint_.healthy()) {
      endpoint_.idle.clear();
      pool_.MarkDown(endpoint_, failure, has_fallback_ ? Clock::now() - start_ : Clock::duration());
    }
    return failure;
  }

  void RecordRetry() override {
    const Lock lock(pool_.mutex_);
    ++endpoint_.counts.retries;
  }

 private:
  ConnectionPool& pool_;
  Endpoint& endpoint_;
  std::unique_ptr<Connection> connection_;
  const bool has_fallback_;
  const Clock::time_point start_ = Clock::now();
};

ConnectionPool::ConnectionPool(Url url, Logger logger)
    : url_(std::move(url)), logger_(std::move(logger)), turn_(std::random_device()()) {
  for (const Address& address : url_.gateways) {
    Endpoint& endpoint = *endpoints_.emplace_back(std::make_unique<Endpoint>());
    endpoint.address = address;
    endpoint.name = ToString(address);
  }
  ConnectionPool::Borrow(After(url_.settings.timeout), nullptr);
  starting_ = false;
}

ConnectionPool::~ConnectionPool() = default;

std::unique_ptr<BackendPool::Borrowed> ConnectionPool::Borrow(Deadline deadline,
                                                              const void* avoid) {
  fork_guard_.Check();
  Lock lock(mutex_);
  while (Endpoint* endpoint = AwaitTurn(lock, deadline, avoid)) {
    ++endpoint->busy;
    auto connection =
        endpoint->idle.empty() ? TryDial(*endpoint, lock, deadline) : TakeIdle(*endpoint, lock);
    if (connection)
      return std::make_unique<BorrowedConnection>(*this, *endpoint, std::move(connection));
    --endpoint->busy;
    WakeNext();
    if (AllFailedForGood()) break;
  }
  GiveUp();
}

/// Null at the deadline, or once another caller's dial has shown that waiting is of no use.
ConnectionPool::Endpoint* ConnectionPool::AwaitTurn(Lock& lock, Deadline deadline,
                                                    const void* avoid) {
  if (Clock::now() >= deadline) return nullptr;
  Endpoint* endpoint = waiters_.empty() ? Choose(avoid) : nullptr;
  if (endpoint) return endpoint;

  const std::size_t failed_before = failed_dials_;
  std::condition_variable woken;
  waiters_.push_back(&woken);
  while (Clock::now() < deadline && (failed_dials_ == failed_before || !AllFailedForGood())) {
    const bool first = waiters_.front() == &woken;
    const Deadline until = first ? NextRetry(deadline) : deadline;
    endpoint = first ? Choose(avoid) : nullptr;
    if (endpoint) break;
    Time().WaitUntil(woken, lock, until);
  }
  std::erase(waiters_, &woken);
  WakeNext();
  return endpoint;
}

void ConnectionPool::WakeNext() {
  if (!waiters_.empty()) waiters_.front()->notify_one();
}

/// Picks the least busy gateway that has an idle connection or may be dialled. Ties rotate.
ConnectionPool::Endpoint* ConnectionPool::Choose(const void* avoid) {
  const auto now = Clock::now();
  const auto rank = [&](const Endpoint* endpoint) {
    return std::pair(endpoint == avoid, endpoint->busy);
  };
  Endpoint* best = nullptr;
  std::size_t busy = 0;
  std::size_t open = 0;
  ++turn_;
  for (std::size_t i = 0; i < endpoints_.size(); ++i) {
    Endpoint* endpoint = endpoints_[(turn_ + i) % endpoints_.size()].get();
    busy += endpoint->busy;
    open += endpoint->open();
    if (endpoint->idle.empty() && !endpoint->MayDial(now)) continue;
    if (best == nullptr || rank(endpoint) < rank(best)) best = endpoint;
  }
  if (best == nullptr || busy >= url_.settings.connections) return nullptr;
  return best->idle.empty() && open >= url_.settings.connections ? MakeRoom(*best, avoid) : best;
}

/// Called at the connection limit. Closes an idle connection of the fullest gateway and returns
/// `chosen` if that evens them out or the fullest is `avoid`. Otherwise returns the fullest.
ConnectionPool::Endpoint* ConnectionPool::MakeRoom(Endpoint& chosen, const void* avoid) {
  Endpoint& fullest = **std::ranges::max_element(endpoints_, {}, [](const auto& endpoint) {
    return endpoint->idle.empty() ? 0 : endpoint->open();
  });
  if (&fullest != avoid && fullest.open() <= chosen.open() + 1) return &fullest;
  fullest.idle.erase(fullest.idle.begin());
  return &chosen;
}

Deadline ConnectionPool::NextRetry(Deadline limit) const {
  const auto now = Clock::now();
  for (const auto& endpoint : endpoints_) {
    if (endpoint->retry_at > now) limit = std::min(limit, endpoint->retry_at);
  }
  return limit;
}

std::unique_ptr<Connection> ConnectionPool::TakeIdle(Endpoint& endpoint, Lock& lock) {
  Endpoint::Idle idle = std::move(endpoint.idle.back());
  endpoint.idle.pop_back();
  const auto too_old = Clock::now() - kLongestIdle;
  if (!endpoint.idle.empty() && endpoint.idle.front().since < too_old) {
    endpoint.idle.erase(endpoint.idle.begin());
  }
  lock.unlock();
  if (idle.since < too_old || !idle.connection->channel.IsAlive()) idle.connection.reset();
  lock.lock();
  return std::move(idle.connection);
}

Deadline ConnectionPool::DialDeadline(const Endpoint& endpoint, Deadline deadline) const {
  const bool has_connections = endpoint.HasOtherConnections();
  if (endpoints_.size() == 1 && !has_connections) return deadline;
  // With nothing else working, a gateway that is merely slow gets longer each time.
  const bool last_resort = !has_connections && !HasHealthyBesides(endpoint);
  const int doublings = last_resort ? std::min(endpoint.failures_in_a_row, 4) : 0;
  return HalfwayTo(deadline, kExtraDialTimeout * (1 << doublings));
}

std::unique_ptr<Connection> ConnectionPool::TryDial(Endpoint& endpoint, Lock& lock,
                                                    Deadline deadline) {
  const auto start = Clock::now();
  deadline = DialDeadline(endpoint, deadline);
  const std::optional<Mode> known = endpoint.mode;
  const bool recovering = !endpoint.healthy();
  ++endpoint.dialing;
  lock.unlock();

  std::unique_ptr<Connection> connection;
  ErrorDetails failure;
  try {
    connection = Dial(endpoint.address, url_.connect, known, deadline);
    Log(recovering ? LogLevel::kInfo : LogLevel::kDebug,
        "gateway " + endpoint.name + (recovering ? " is back" : ": connected"));
  } catch (const Error& error) {
    failure = error.details();
  } catch (const std::exception& error) {
    failure = {.code = ErrorCode::kConnection, .reason = error.what()};
  }
  if (!connection) {
    failure.reason = "gateway " + endpoint.name + ": " + failure.reason;
    LogFailedDial(endpoint, failure, Clock::now() - start);
  }

  lock.lock();
  --endpoint.dialing;
  if (!connection) {
    ++endpoint.counts.failures;
    ++failed_dials_;
    if (recovering || endpoint.healthy()) MarkDown(endpoint, failure, Clock::now() - start);
    return nullptr;
  }
  ++endpoint.counts.connections_made;
  endpoint.mode = connection->channel.mode();
  least_api_ = std::min(least_api_.load(), connection->api);
  endpoint.failure.reset();
  endpoint.warned_down = false;
  endpoint.failures_in_a_row = 0;
  endpoint.retry_at = {};
  WakeNext();
  return connection;
}

/// Warns once, however many callers dial. Call it unlocked, while `dialing` counts the caller.
void ConnectionPool::LogFailedDial(Endpoint& endpoint, const ErrorDetails& failure,
                                   Clock::duration wasted) {
  Lock lock(mutex_);
  const std::size_t working = endpoint.open() - endpoint.dialing;
  const bool full = failure.code == ErrorCode::kTimeout && working > 0;
  bool& warned = full ? endpoint.warned_full : endpoint.warned_down;
  const bool warn = !WasCutShort(failure, wasted) && !std::exchange(warned, true);
  lock.unlock();

  std::string message = Explain(failure);
  if (full) {
    message = "gateway " + endpoint.name +
              " did not answer on a further connection, so calls share those that are open. Its "
              "thread pool is probably full: give it more workers, or put connections=" +
              std::to_string(working) + " in the URL";
  }
  Log(warn ? LogLevel::kWarning : LogLevel::kDebug, message);
}

/// Records a failure and schedules the next dial. If calls can be served without that dial, it is
/// delayed further, in proportion to the time that the failure `wasted`.
void ConnectionPool::MarkDown(Endpoint& endpoint, const ErrorDetails& failure,
                              Clock::duration wasted) {
  const auto now = Clock::now();
  // Keep the earlier failure if this try was only cut short by the caller's deadline.
  if (endpoint.healthy() || !WasCutShort(failure, wasted)) endpoint.failure = failure;
  endpoint.retry_at = now + Backoff(++endpoint.failures_in_a_row);
  const bool maybe_full = failure.code == ErrorCode::kTimeout && endpoint.HasOtherConnections();
  if (HasHealthyBesides(endpoint) || maybe_full) {
    endpoint.retry_at += std::min<Clock::duration>(4 * wasted, kLongestBackoff);
    return;
  }
  for (const auto& other : endpoints_) {
    other->retry_at = std::min(other->retry_at, now + Backoff(other->failures_in_a_row));
  }
}

void ConnectionPool::Release(Endpoint& endpoint, std::unique_ptr<Connection> connection) {
  if (connection->channel.broken()) connection.reset();
  const Lock lock(mutex_);
  --endpoint.busy;
  if (connection) endpoint.idle.push_back({std::move(connection), Clock::now()});
  // With no connection left to wait for, there is nothing to lose by dialling.
  if (endpoint.open() == 0 && !HasHealthyBesides(endpoint)) {
    endpoint.retry_at = std::min(endpoint.retry_at, After(Backoff(endpoint.failures_in_a_row)));
  }
  WakeNext();
}

bool ConnectionPool::HasHealthyBesides(const Endpoint& endpoint) const {
  return std::ranges::any_of(
      endpoints_, [&](const auto& other) { return other.get() != &endpoint && other->healthy(); });
}

/// Whether waiting is useless because every gateway has failed for good. At startup that is any
/// failure but a timeout. Later it is only failed authentication, since a gateway may restart.
bool ConnectionPool::AllFailedForGood() const {
  return std::ranges::all_of(endpoints_, [&](const auto& endpoint) {
    if (endpoint->healthy() || endpoint->open() > 0) return false;
    const ErrorCode code = endpoint->failure->code;
    return starting_ ? code != ErrorCode::kTimeout : code == ErrorCode::kAuthentication;
  });
}

void ConnectionPool::GiveUp() const {
  ErrorDetails all{.code = ErrorCode::kTimeout};
  for (const auto& endpoint : endpoints_) {
    if (endpoint->healthy()) {
      Fail(ErrorCode::kTimeout, "timed out waiting for one of the client's " +
                                    std::to_string(url_.settings.connections) + " connections");
    }
    if (all.code != ErrorCode::kAuthentication && endpoint->failure->code != ErrorCode::kTimeout) {
      all.code = endpoint->failure->code;
    }
    all.reason = Explain(all) + (all.reason.empty() ? "" : "; ") + endpoint->failure->reason;
    all.remedy = endpoint->failure->remedy;
  }
  Fail(std::move(all));
}

void ConnectionPool::Log(LogLevel level, const std::string& message) const {
  if (logger_) logger_(level, message);
}

Capabilities ConnectionPool::capabilities() const { return CapabilitiesOf(least_api_); }

std::vector<GatewayStats> ConnectionPool::stats() const {
  const Lock lock(mutex_);
  std::vector<GatewayStats> all;
  for (const auto& endpoint : endpoints_) {
    GatewayStats& stats = all.emplace_back(endpoint->counts);
    stats.address = endpoint->name;
    stats.available = endpoint->healthy();
    stats.open_connections = endpoint->open() - endpoint->dialing;
    stats.latency = endpoint->latency.Summary();
  }
  return all;
}

}  // namespace hbase_client::internal
