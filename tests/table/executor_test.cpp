#include <atomic>
#include <latch>
#include <stdexcept>

#include <gtest/gtest.h>

#include "base/executor.h"

namespace hbase_client::internal {
namespace {

TEST(InParallel, RunsEachJobOnceAndAsManyAtOnceAsItMay) {
  std::latch all_three(3);
  std::vector<std::atomic<int>> runs(50);
  std::atomic<int> running = 0;
  InParallel(runs.size(), 3, [&](std::size_t index, const std::stop_token&) {
    EXPECT_LE(++running, 3);
    if (index < 3) all_three.arrive_and_wait();
    ++runs[index];
    --running;
  });
  for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 1);
}

TEST(InParallel, AFailureStopsTheOthersAndPassesOnceTheyHaveReturned) {
  std::latch begun(1);
  std::atomic<int> returned = 0;
  const auto job = [&](std::size_t index, const std::stop_token& stop) {
    if (index == 0) {
      begun.wait();
      throw std::domain_error("the first job");
    }
    begun.count_down();
    while (!stop.stop_requested()) std::this_thread::yield();
    ++returned;
  };
  EXPECT_THROW(InParallel(100, 2, job), std::domain_error);
  EXPECT_EQ(returned, 1);
}

}  // namespace

}  // namespace hbase_client::internal
