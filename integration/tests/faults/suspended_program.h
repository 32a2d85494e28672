#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "integration/support/child_process.h"
#include "integration/support/relay.h"

namespace hbase_client::test {

/// A run of the `hbsalt` program that is suspended, as by Ctrl-Z, at a chosen point. A relay sends
/// the signal just before it passes on a reply. So the point does not depend on timing, and the
/// program is never caught between checking a table and sending the request that it checked for.
class SuspendedProgram {
 public:
  /// Is given each answered request and all that the program has printed, until it returns true.
  using Trigger = std::function<bool(std::string_view request, const std::string& output)>;

  /// Returns once the program is suspended, or throws with its output if it ends first. `fate` is
  /// that of the reply at which it stops: if a read's reply is lost, it reads again when resumed.
  SuspendedProgram(const std::vector<std::string>& arguments, Relay::Fate fate, Trigger trigger);
  SuspendedProgram(const SuspendedProgram&) = delete;
  SuspendedProgram& operator=(const SuspendedProgram&) = delete;
  ~SuspendedProgram();

  /// Lets it run to its end, and returns whether it exited with 0. Call this once at most.
  bool Resume();
  /// Both its standard output and its standard error.
  std::string output() const;

 private:
  Relay::Fate OnReply(std::string_view request);

  const Relay::Fate fate_;
  const Trigger trigger_;
  const std::filesystem::path log_;
  std::mutex mutex_;
  std::optional<ChildProcess> process_;
  std::atomic<bool> triggered_ = false;
  bool resumed_ = false;
  const Relay relay_;
};

}  // namespace hbase_client::test
