// All the workloads run at once, each on tables of its own, for HBSALT_FAULT_SECONDS. Each then
// ends the round that it is in, and goes on if it has not yet caused every one of its faults.

#include <chrono>
#include <cstdlib>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

TEST(Faults, NothingIsLostDoubledSkippedOrLate) {
  const char* const seconds = std::getenv("HBSALT_FAULT_SECONDS");
  const std::chrono::seconds period(seconds ? std::stoi(seconds) : 20);
  Admin admin;
  std::vector<std::unique_ptr<Workload>> workloads;
  workloads.push_back(NewGatewayFaults(period));
  workloads.push_back(NewRecreations());
  workloads.push_back(NewRestores(admin));
  workloads.push_back(NewSuspensions(admin));
  workloads.push_back(NewClockSkew());

  const Clock::time_point end = Clock::now() + period;
  std::vector<std::future<void>> runs;
  runs.reserve(workloads.size());
  for (std::unique_ptr<Workload>& workload : workloads) {
    runs.push_back(std::async(std::launch::async, [&workload, end] {
      EXPECT_NO_THROW(workload->Run(end)) << workload->name();
      workload.reset();
    }));
  }
  for (std::future<void>& run : runs) run.get();
}

}  // namespace
}  // namespace hbase_client::test
