#include "integration/tests/faults/workload.h"

#include <array>
#include <iostream>
#include <sstream>

#include <gtest/gtest.h>

namespace hbase_client::test {

Outcome OutcomeOf(const Error& error) {
  return error.may_have_applied() ? Outcome::kUnknown : Outcome::kRefused;
}

Outcome Attempt(const std::function<void()>& call) try {
  call();
  return Outcome::kAcknowledged;
} catch (const Error& error) {
  return OutcomeOf(error);
}

std::jthread Repeat(std::chrono::milliseconds pause, std::function<void(int)> step) {
  return std::jthread([pause, step = std::move(step)](const std::stop_token& stop) {
    for (int round = 0; round == 0 || !stop.stop_requested(); ++round) {
      ASSERT_NO_THROW(step(round));
      std::this_thread::sleep_for(pause);
    }
  });
}

Workload::~Workload() {
  std::ostringstream text;
  text << name_ << '\n';
  for (const auto& [what, count] : counts_) text << "  " << what << ": " << count << '\n';
  std::cout << text.str() << std::flush;
}

std::int64_t Workload::Count(const std::string& what) {
  const std::scoped_lock lock(mutex_);
  return ++counts_[what];
}

Outcome Workload::Count(const std::string& what, Outcome outcome) {
  constexpr std::array kNames = {" acknowledged", " unknown", " refused"};
  Count(what + kNames.at(static_cast<std::size_t>(outcome)));
  return outcome;
}

std::int64_t Workload::CountOf(const std::string& what) {
  const std::scoped_lock lock(mutex_);
  return counts_[what];
}

void Workload::ExpectSome(std::initializer_list<const char*> happenings) {
  for (const char* what : happenings) EXPECT_GT(CountOf(what), 0) << name_ << ": " << what;
}

void Workload::Violation(const std::string& kind, const std::string& detail) {
  constexpr std::int64_t kMaxPrinted = 3;
  if (Count("VIOLATION: " + kind) > kMaxPrinted) return;
  ADD_FAILURE() << name_ << ": " << kind << ": " << detail;
}

}  // namespace hbase_client::test
