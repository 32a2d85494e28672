#include <algorithm>
#include <iostream>
#include <stdexcept>

#include "harness/race.h"
#include "harness/workload.h"
#include "suites/suites.h"

namespace hbsalt_bench {
namespace {

constexpr std::uint64_t kServers = 4;
constexpr std::uint64_t kCap = 1000;
constexpr std::uint64_t kMaxRows = 16'000;

/// Caps the rows that each server writes in a second, for as long as this object and process live.
class Throttle {
 public:
  Throttle()
      : script_(
            {"setsid", HBSALT_SOURCE_DIR "/bench/throttle.sh", kLauncher, std::to_string(kCap)}) {
    if (script_.ReadLine() != "ok") throw std::runtime_error("the servers could not be throttled");
  }

  ~Throttle() {
    if (!script_.Wait()) std::cerr << "the throttle may still hold: ./dev hbase admin unthrottle\n";
  }

 private:
  ChildProcess script_;
};

/// A table that takes sequential keys.
class Log {
 public:
  Log(const Setup& setup, const keycodec::Codec& codec)
      : table_(PatientClient(setup), codec), row_(setup, 0) {}

  void Append(std::uint64_t rows) {
    // A batch that is larger than the cap never passes.
    hbase_client::Writer writer = table_.table().NewWriter({.batch_rows = kCap / 10});
    for (std::uint64_t i = 0; i < rows; ++i, row_.Next()) {
      writer.Put(row_.key(), {{"d:v", row_.value()}});
    }
    writer.Close();
    written_ += rows;
  }

  void Check() const { ExpectCount(table_.table().Count(), written_); }

 private:
  ScratchTable table_;
  RowSource row_;
  std::uint64_t written_ = 0;
};

}  // namespace

void HotspotSuite(const Setup& setup) {
  RequireCluster(setup);
  const auto codec = keycodec::Codec::Hash(setup.buckets);
  Log hashed(setup, codec);
  Log plain(setup, keycodec::Codec());
  const std::uint64_t rows = std::min(setup.rows, kMaxRows);
  const Throttle throttle;
  Race(setup,
       {.title = "Sequential keys, each of 4 servers capped at 1,000 writes a second",
        .amount = rows,
        // An idle server saves up a second's writes, which would take the ratio past 4.
        .prepare = [&] { hashed.Append(2 * kServers * kCap); }},
       {{codec.spec(), [&](int) { hashed.Append(rows); }},
        {"plain", [&](int) { plain.Append(rows); }}});
  hashed.Check();
  plain.Check();
}

}  // namespace hbsalt_bench
