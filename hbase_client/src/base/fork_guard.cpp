#include "base/fork_guard.h"

#include <pthread.h>

#include <atomic>
#include <mutex>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

/// How many forks lie between this process and the first one that made a guard.
std::atomic<int> forks = 0;

int CountForks() {
  static std::once_flag registered;
  std::call_once(registered, [] { pthread_atfork(nullptr, nullptr, [] { ++forks; }); });
  return forks;
}

}  // namespace

ForkGuard::ForkGuard() : forks_(CountForks()) {}

bool ForkGuard::forked() const { return forks_ != forks; }

void ForkGuard::Check() const {
  if (!forked()) return;
  Fail(ErrorCode::kUnsupported,
       "this client was connected before fork(), so its connections belong to the parent process; "
       "call Client::Connect again in the child");
}

}  // namespace hbase_client::internal
