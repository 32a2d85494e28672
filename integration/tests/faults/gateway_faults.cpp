// Writers, counters and scans run while gateways are killed, replies are lost, and regions move
// and split.

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <hbase_client/client.h>
#include <keycodec/escape.h>
#include "integration/support/cluster.h"
#include "integration/support/launcher.h"
#include "integration/support/relay.h"
#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

using namespace std::chrono_literals;
using keycodec::RowRange;

constexpr auto kDeadline = 4s;
/// For a thread to be scheduled after its deadline on a busy machine.
constexpr auto kGrace = 2s;
constexpr int kScannedRows = 500;
constexpr int kOverwrittenRows = 20;

/// What became of the one write that each key had.
using Ledger = std::map<std::string, Outcome>;

class GatewayFaults final : public Workload {
 public:
  explicit GatewayFaults(std::chrono::seconds period)
      : Workload("gateway faults"), pause_(std::min<std::chrono::milliseconds>(period / 8, 20s)) {
    Writer writer = direct_.NewWriter();
    for (int i = 0; i < kScannedRows; ++i) writer.Put(Key("scan", i), {{"d:v", "1"}});
    writer.Close();
    for (LaunchedServer& gateway : gateways_) gateway.Await();
  }

  void Run(Clock::time_point end) override;

 private:
  Table Open(const std::string& settings) const {
    const std::string url = relays_[0].address() + "," + relays_[1].address() + "?" + settings;
    return Client::Connect(url).OpenTable(table_.name()).WithTimeout(kDeadline);
  }

  Relay::Fate Harm() {
    thread_local std::minstd_rand random(std::random_device{}());
    const auto draw = harming_ ? random() % 1000 : 1000;
    if (draw >= 21) return Relay::Fate::kDeliver;
    if (draw == 20) {
      Count("replies stalled");
      return Relay::Fate::kStall;
    }
    Count(draw < 10 ? "replies dropped" : "replies cut");
    return draw < 10 ? Relay::Fate::kDrop : Relay::Fate::kCut;
  }

  /// Runs one call, which must end by its deadline, and with no error but a fault's.
  static Outcome Try(const std::function<void()>& call) {
    const auto start = Clock::now();
    Outcome outcome = Outcome::kAcknowledged;
    try {
      call();
    } catch (const Error& error) {
      using enum ErrorCode;
      EXPECT_TRUE(error.code() == kOutcomeUnknown || error.code() == kTimeout ||
                  error.code() == kConnection || error.code() == kUnavailable)
          << error.what();
      outcome = OutcomeOf(error);
    }
    EXPECT_LE((Clock::now() - start) / 1ms, (kDeadline + kGrace) / 1ms);
    return outcome;
  }

  void WriteInBatches(const Table& table, int round, Ledger& ledger) {
    Ledger batch;
    Writer writer = table.NewWriter({.client_timestamps = true});
    for (int i = 0; i < 50; ++i) {
      const std::string key = Key("batch", round * 50 + i);
      batch[key] = Try([&] { writer.Put(key, {{"d:v", "1"}}); });
    }
    try {
      writer.Close();
    } catch (const BatchError& error) {
      for (const BatchFailure& failure : error.failures()) {
        for (const std::string& key : failure.keys) {
          batch[key] = failure.outcome_unknown ? Outcome::kUnknown : Outcome::kRefused;
        }
      }
    }
    for (const auto& [key, outcome] : batch) ledger[key] = Count("batched puts", outcome);
  }

  /// A scan that fails goes on from its token.
  void ScanOnce(const Table& table, bool reverse) {
    ScanOptions options{.reverse = reverse, .page_rows = 25};
    int seen = 0;
    for (bool ended = false; !ended;) {
      std::optional<Scanner> scanner;
      const Row* row = nullptr;
      const auto open = [&] { scanner = table.Scan(RowRange::Prefix("scan#"), options); };
      if (Try(open) != Outcome::kAcknowledged) continue;
      while (!ended && Try([&] { row = scanner->Next(); }) == Outcome::kAcknowledged) {
        ended = row == nullptr;
        if (ended) break;
        ASSERT_EQ(row->key(), Key("scan", reverse ? kScannedRows - 1 - seen : seen));
        ++seen;
      }
      if (!ended) Count("scans resumed");
      options.resume_token = scanner->ResumeToken();
    }
    EXPECT_EQ(seen, kScannedRows);
    Count("scans");
  }

  /// Each round leaves the table with the regions that it began with.
  void Reshape(Admin& admin, int round) {
    const std::string key = keycodec::Escape(codec_.Encode(Key("scan", round * 37 % kScannedRows)));
    const std::string operands = " " + table_.name() + " " + key;
    for (const std::string verb : {"move", "split", "move", "merge"}) {
      admin.Run(verb + operands);
      Count("region " + verb + "s");
      std::this_thread::sleep_for(pause_ / 8);
    }
  }

  /// Every fourth time, the other gateway is killed before this one is back.
  void KillAndRestart(int round) {
    const std::size_t victims = round % 4 == 3 ? 2 : 1;
    for (std::size_t i = 0; i < victims; ++i) {
      gateways_.at((round + i) % 2).Kill();
      gateways_.at((round + i) % 2).Start();
      Count("gateways killed");
    }
    for (LaunchedServer& gateway : gateways_) gateway.Await();
  }

  /// An acknowledged write is there, a refused one is not, and each has the value of one write.
  void Audit(const std::string& prefix, const Ledger& ledger, std::string_view value) {
    std::map<std::string, std::string> stored;
    for (const Row& row : direct_.Scan(RowRange::Prefix(prefix + "#"))) {
      stored.emplace(row.key(), row.at("d:v"));
      EXPECT_EQ(row.at("d:v"), value) << row.key();
    }
    for (const auto& [key, outcome] : ledger) {
      if (outcome == Outcome::kUnknown) continue;
      EXPECT_EQ(stored.contains(key), outcome == Outcome::kAcknowledged) << key;
    }
  }

  const std::chrono::milliseconds pause_;
  const ScratchTable table_{"faults"};
  const keycodec::Codec codec_ = keycodec::Codec::Parse("hash:4");
  const Table direct_ = table_.Create(codec_);

  std::atomic<bool> harming_ = false;
  std::array<LaunchedServer, 2> gateways_ = {LaunchedServer({"gateway"}),
                                             LaunchedServer({"gateway", "--framed", "--compact"})};
  const Relay::Policy harm_ = [this](std::string_view) { return Harm(); };
  const std::array<Relay, 2> relays_ = {Relay(gateways_[0].port(), harm_),
                                        Relay(gateways_[1].port(), harm_)};
};

void GatewayFaults::Run(Clock::time_point end) {
  const Table plain = Open("timestamps=server");
  const Table stamped = Open("timestamps=client");
  // It has one of its own, since a split or a merge can keep it busy for a long time.
  Admin admin;
  Ledger puts;
  Ledger batches;
  Ledger increments;
  std::map<std::string, int> last_overwrite;

  harming_ = true;
  {
    // Each increment has a counter of its own, so that one counted twice can't hide behind one of
    // unknown outcome that was not counted.
    const std::array workers = {
        Repeat(25ms,
               [&](int round) {
                 const std::string key = Key("put", round);
                 puts[key] = Count("puts", Try([&] { plain.Put(key, {{"d:v", "1"}}); }));
               }),
        Repeat(25ms,
               [&](int round) {
                 const std::string key = Key("count", round);
                 increments[key] =
                     Count("increments", Try([&] { EXPECT_EQ(plain.Increment(key, "d:v"), 1); }));
               }),
        Repeat(25ms,
               [&](int round) {
                 const std::string key = Key("over", round % kOverwrittenRows);
                 const auto put = [&] { stamped.Put(key, {{"d:v", std::to_string(round)}}); };
                 if (Count("stamped overwrites", Try(put)) == Outcome::kAcknowledged) {
                   last_overwrite[key] = round;
                 }
               }),
        Repeat(250ms, [&](int round) { WriteInBatches(plain, round, batches); }),
        Repeat(500ms, [&](int round) { ScanOnce(plain, round % 2 == 1); }),
        Repeat(0ms, [&](int round) { Reshape(admin, round); }),
    };
    for (int round = 0; round == 0 || Clock::now() < end; ++round) {
      KillAndRestart(round);
      std::this_thread::sleep_for(pause_);
    }
  }

  Audit("put", puts, "1");
  Audit("batch", batches, "1");
  Audit("count", increments, std::string_view("\0\0\0\0\0\0\0\1", 8));
  for (const auto& [key, round] : last_overwrite) {
    EXPECT_GE(std::stoi(std::string(direct_.Get(key).value().at("d:v"))), round) << key;
  }
  ExpectSome({"puts acknowledged", "batched puts acknowledged", "increments acknowledged",
              "stamped overwrites acknowledged", "scans", "region splits"});
  EXPECT_GT(CountOf("replies dropped") + CountOf("replies cut"), 0);
}

}  // namespace

std::unique_ptr<Workload> NewGatewayFaults(std::chrono::seconds period) {
  return std::make_unique<GatewayFaults>(period);
}

}  // namespace hbase_client::test
