#pragma once

#include <memory>
#include <utility>

namespace hbase_client::internal {

/// Detects that the current process is a fork() of the one that made the guard. Such a child shares
/// its parent's sockets and has none of its threads, so it must not use or destroy a client.
class ForkGuard {
 public:
  ForkGuard();

  bool forked() const;
  /// Throws kUnsupported in a child.
  void Check() const;

 private:
  int forks_;
};

/// Like make_shared, but a child process leaves the object undestroyed.
template <typename T, typename... Arguments>
std::shared_ptr<T> MakeSharedInProcess(Arguments&&... arguments) {
  return std::shared_ptr<T>(new T(std::forward<Arguments>(arguments)...),
                            [guard = ForkGuard()](T* object) {
                              if (!guard.forked()) delete object;
                            });
}

}  // namespace hbase_client::internal
