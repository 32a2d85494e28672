#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include <hbase_client/error.h>
#include "integration/tests/faults/tables.h"

namespace hbase_client::test {

using Clock = std::chrono::steady_clock;

enum class Outcome { kAcknowledged, kUnknown, kRefused };

Outcome OutcomeOf(const Error& error);
/// Runs a call that is free to fail with any Error.
Outcome Attempt(const std::function<void()>& call);

/// Calls `step` with 0, 1, 2... until it is destroyed. An exception fails the test and ends it.
std::jthread Repeat(std::chrono::milliseconds pause, std::function<void(int)> step);

/// Calls that run while one kind of fault is caused, and the checks on what they were told. The
/// protected members are safe to call from any thread.
class Workload {
 public:
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  /// Prints the counts.
  virtual ~Workload();

  /// Causes faults until `end`, and at least one of each sort. It then audits its tables.
  virtual void Run(Clock::time_point end) = 0;

  const std::string& name() const { return name_; }

 protected:
  explicit Workload(std::string name) : name_(std::move(name)) {}

  /// Returns the new count.
  std::int64_t Count(const std::string& what);
  /// Counts "WHAT acknowledged", "WHAT unknown" or "WHAT refused", and returns `outcome`.
  Outcome Count(const std::string& what, Outcome outcome);
  std::int64_t CountOf(const std::string& what);
  /// Fails the test unless each of these has happened.
  void ExpectSome(std::initializer_list<const char*> happenings);
  /// Fails the test. Only the first few of a `kind` are printed, and all are counted.
  void Violation(const std::string& kind, const std::string& detail);

 private:
  const std::string name_;
  std::mutex mutex_;
  std::map<std::string, std::int64_t> counts_;
};

/// Each creates its tables and starts its servers, and is described in a file of its own.
std::unique_ptr<Workload> NewGatewayFaults(std::chrono::seconds period);
std::unique_ptr<Workload> NewRecreations();
std::unique_ptr<Workload> NewRestores(Admin& admin);
std::unique_ptr<Workload> NewSuspensions(Admin& admin);
std::unique_ptr<Workload> NewClockSkew();

}  // namespace hbase_client::test
