#pragma once

#include <future>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "base/clock.h"
#include "base/errors.h"

namespace hbase_client::internal {

/// Gives a deadline to a library call that has none. `call` runs on a thread of its own, and must
/// own all that it uses, since it is left to finish alone if the deadline passes.
template <typename Call>
auto RunBlocking(std::string_view what, Deadline deadline, Call call) {
  std::packaged_task<decltype(call())()> task(std::move(call));
  auto result = task.get_future();
  std::thread thread(std::move(task));
  if (result.wait_until(deadline) == std::future_status::timeout) {
    thread.detach();
    Fail(ErrorCode::kTimeout, "timed out " + std::string(what));
  }
  thread.join();
  return result.get();
}

}  // namespace hbase_client::internal
