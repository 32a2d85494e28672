#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace hbase_client::internal {

void InParallel(std::size_t count, std::size_t threads,
                const std::function<void(std::size_t, const std::stop_token&)>& job) {
  std::atomic<std::size_t> next = 0;
  std::stop_source stop;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t i = next++; i < count && !stop.stop_requested(); i = next++) {
        job(i, stop.get_token());
      }
    } catch (...) {
      if (stop.request_stop()) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(count, threads)) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace hbase_client::internal
