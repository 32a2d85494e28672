// The `hbsalt` program writes with a clock that is 20 s fast or slow, in turn with a client whose
// clock is right. Whichever of them wrote last must win, though both choose their own timestamps.

#include <array>
#include <ctime>
#include <string>

#include <gtest/gtest.h>

#include "integration/support/shell.h"
#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;

constexpr std::array kSkews = {"+20s", "-20s"};
constexpr std::array kCommands = {"put", "delete", "import"};
/// The value that stands for a row that does not exist.
constexpr const char* kAbsent = "absent";

/// The words to put before a command, so that only its time of day is off by `skew`.
std::string Skewed(const std::string& skew) {
  return "DONT_FAKE_MONOTONIC=1 faketime -f " + skew + " ";
}

/// A table, and both clients' way to it.
struct Subject {
  Subject(const std::string& spec, const std::string& settings)
      : label(spec + settings), shell(Thrift2Url() + settings), handle([&] {
          table.Create(keycodec::Codec::Parse(spec));
          return Client::Connect(shell.url()).OpenTable(table.name());
        }()) {}

  std::string label;
  ScratchTable table{"skewed"};
  Shell shell;
  Table handle;
};

class ClockSkew final : public Workload {
 public:
  ClockSkew() : Workload("clock skew") {}

  void Run(Clock::time_point end) override {
    // Without this, a faketime that has no effect would let every check pass.
    const std::time_t now = std::time(nullptr);
    const Shell::Result date = subjects_.front().shell.Run(Skewed("+20s") + "date +%s");
    ASSERT_EQ(date.status, 0) << date.err;
    ASSERT_GE(std::stoll(date.out), now + 20);

    for (int round = 0; round == 0 || Clock::now() < end; ++round) {
      for (const Subject& subject : subjects_) {
        for (const char* skew : kSkews) {
          for (const char* command : kCommands) TakeTurns(subject, skew, command, round);
        }
      }
    }
    ExpectSome({"skewed puts", "skewed deletes", "skewed imports", "writes checked"});
  }

 private:
  /// Each skew and command has its own key, so that a failure names the pair that caused it.
  void TakeTurns(const Subject& subject, const std::string& skew, const std::string& command,
                 int round) {
    const std::string key = command + skew;
    const auto check = [&](const std::string& write, const std::string& wanted) {
      const Row row = subject.handle.Get(key).value_or(Row());
      const std::string found(row.find("d:v").value_or(kAbsent));
      Count("writes checked");
      if (found == wanted) return;
      Violation("the last write did not win under " + subject.label,
                write + ", in turn with " + command + " at " + skew + ": the value is " + found +
                    ", not " + wanted);
    };
    const std::string number = std::to_string(round);

    subject.handle.Put(key, {{"d:v", "before" + number}});
    check("the put before", "before" + number);
    const std::string value = command == "delete" ? kAbsent : "skewed" + number;
    const Shell::Result result =
        subject.shell.Run(Script(subject.table.name(), skew, command, key, value));
    ASSERT_EQ(result.status, 0) << command << " at " << skew << ": " << result.err;
    Count("skewed " + command + "s");
    check("the skewed write", value);
    subject.handle.Put(key, {{"d:v", "after" + number}});
    check("the put after", "after" + number);
    subject.handle.Delete(key);
    check("the delete after", kAbsent);
    std::this_thread::sleep_for(500ms);
  }

  static std::string Script(const std::string& table, const std::string& skew,
                            const std::string& command, const std::string& key,
                            const std::string& value) {
    const std::string program = Skewed(skew) + "hbsalt " + command + " " + table + " ";
    if (command == "put") return program + key + " d:v=" + value;
    if (command == "delete") return program + key;
    return "printf '%s\\n' id,v " + key + "," + value + " | " + program + "- --key id";
  }

  const std::array<Subject, 2> subjects_ = {Subject("salt:4", ""),
                                            Subject("hash:4", "?timestamps=client")};
};

}  // namespace

std::unique_ptr<Workload> NewClockSkew() { return std::make_unique<ClockSkew>(); }

}  // namespace hbase_client::test
