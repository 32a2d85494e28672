#include "integration/tests/faults/suspended_program.h"

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include "integration/support/cluster.h"
#include "integration/support/launcher.h"
#include "integration/support/shell.h"
#include "integration/tests/faults/tables.h"

namespace hbase_client::test {

SuspendedProgram::SuspendedProgram(const std::vector<std::string>& arguments, Relay::Fate fate,
                                   Trigger trigger)
    : fate_(fate),
      trigger_(std::move(trigger)),
      log_(ScratchFolder() / UniqueName("output")),
      relay_(GatewayPort(), [this](std::string_view request) { return OnReply(request); }) {
  constexpr const char* kProgram = HBSALT_BINARY_DIR "/bin/hbsalt";
  // It dies with this thread, so that a test that crashes leaves no suspended process behind.
  std::vector<std::string> command = {
      "setpriv", "--pdeathsig", "KILL", "sh", "-c", R"(exec "$@" >"$0" 2>&1)", log_, kProgram};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"--url", relay_.address()});
  {
    const std::scoped_lock lock(mutex_);
    process_.emplace(std::move(command));
  }
  while (!triggered_) {
    if (process_->HasEnded()) throw std::runtime_error("hbsalt ended too soon: " + output());
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

SuspendedProgram::~SuspendedProgram() {
  if (!resumed_) kill(process_->pid(), SIGKILL);
}

bool SuspendedProgram::Resume() {
  resumed_ = true;
  kill(process_->pid(), SIGCONT);
  return process_->Wait();
}

std::string SuspendedProgram::output() const { return ReadFile(log_); }

Relay::Fate SuspendedProgram::OnReply(std::string_view request) {
  const std::scoped_lock lock(mutex_);
  if (triggered_ || !trigger_(request, output())) return Relay::Fate::kDeliver;
  kill(process_->pid(), SIGSTOP);
  triggered_ = true;
  return fate_;
}

}  // namespace hbase_client::test
