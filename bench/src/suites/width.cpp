#include <algorithm>
#include <iomanip>
#include <iostream>
#include <span>
#include <stdexcept>

#include "contenders/contest.h"
#include "contenders/routes.h"
#include "harness/workload.h"
#include "suites/suites.h"

namespace hbsalt_bench {
namespace {

using keycodec::Codec;

/// There are so many races that each takes a small part of the rows.
constexpr std::uint64_t kRowsDivisor = 24;
constexpr std::uint64_t kMaxRegions = 64;
constexpr std::size_t kGapsShown = 12;

/// A small cluster takes minutes to make hundreds of regions, so several buckets may share one.
hbase_client::TableOptions HashTable(std::uint32_t buckets) {
  const Codec codec = Codec::Hash(buckets);
  const std::vector<std::string> all = codec.SplitPoints();
  const std::size_t step = (buckets + kMaxRegions - 1) / kMaxRegions;
  std::vector<std::string> splits;
  for (std::size_t i = step - 1; i < all.size(); i += step) splits.push_back(all[i]);
  return {.codec = codec, .split_points = splits};
}

/// Each run of 10,000 keys is a zone, and zones take the shards in turn.
Codec Directory(const Setup& setup) {
  constexpr std::uint32_t kShards = 8;
  std::vector<keycodec::DirectoryMap::Entry> entries{{.prefix = ""}};
  for (std::uint32_t zone = 0; zone < 200; ++zone) {
    const std::string key(RowSource(setup, zone * 10'000).key());
    entries.push_back({.prefix = key.substr(0, key.size() - 4), .shard = 1 + zone % kShards});
  }
  return Codec::Directory(kShards).WithMap({kShards, entries});
}

Setup WithScan(Setup setup, ScanKind kind) {
  setup.scan = kind;
  return setup;
}

void RaceRoutesAndScans(const Setup& setup, const Routes& routes) {
  Contest contest(setup, HashTable(setup.buckets), Codec::Hash(setup.buckets).spec());
  for (const auto& [name, kind] : {std::pair{"Reversed", ScanKind::kReversed},
                                   {"Key-filtered", ScanKind::kKeyFiltered},
                                   {"Value-filtered", ScanKind::kValueFiltered}}) {
    const Setup scans = WithScan(setup, kind);
    contest.RaceScanAll(routes.Pick(scans, IsMain), name);
    contest.RaceScanSome(routes.Pick(scans, IsMainInProcess), 100, contest.Scaled(400), name);
  }
  // Thrift has no way to ask for it.
  contest.RaceScanAll(routes.Pick(WithScan(setup, ScanKind::kUnordered),
                                  [](Route route) {
                                    return route.way == Way::kLibrary || route.way == Way::kProgram;
                                  }),
                      "Unordered");

  const Players all = routes.Pick(setup, [](Route) { return true; });
  const Players callers =
      routes.Pick(setup, [](Route route) { return route.way != Way::kProgram; });
  contest.RaceScanAll(all);
  contest.RaceScanSome(callers, 100, contest.Scaled(400));
  contest.RaceGets(callers, 1, contest.Scaled(4000));
  contest.RaceGets(callers, 64, contest.Scaled(500));
  contest.RacePuts(callers, 64, contest.Scaled(400));
  contest.RaceLoad(all);
}

void RaceCodec(const Setup& setup, const Routes& routes, const hbase_client::TableOptions& table) {
  Contest contest(setup, table, table.codec.spec());
  const Players bulk = routes.Pick(setup, IsMain);
  const Players callers = routes.Pick(setup, IsMainInProcess);
  contest.RaceScanAll(bulk);
  contest.RaceScanSome(callers, 100, contest.Scaled(6400 / std::max(table.codec.buckets(), 16U)));
  if (table.codec.kind() != Codec::Kind::kHash) contest.RaceGets(callers, 1, contest.Scaled(2000));
  contest.RaceLoad(bulk);
}

void RaceShape(Setup setup, const Routes& routes, const std::string& label, std::size_t columns,
               std::size_t value_bytes, std::uint64_t rows_divisor) {
  setup.columns = columns;
  setup.value_bytes = value_bytes;
  setup.rows = std::max<std::uint64_t>(2, setup.rows / rows_divisor);
  Contest contest(setup, HashTable(setup.buckets), label);
  const Players bulk = routes.Pick(setup, IsMain);
  contest.RaceScanAll(bulk);
  contest.RaceGets(routes.Pick(setup, IsMainInProcess), 1,
                   std::min<std::uint64_t>(setup.rows, 100));
  contest.RaceLoad(bulk);
}

void RaceStartUp(const Setup& setup, const Routes& routes) {
  constexpr std::uint64_t kRuns = 5;
  const auto runs_of = [](const char* program) {
    return [program](int) {
      for (std::uint64_t run = 0; run < kRuns; ++run) {
        if (!ChildProcess({program, "--version"}).Wait())
          throw std::runtime_error("--version failed");
      }
    };
  };
  Race(setup, {"Start-up: --version", kRuns, Work::Unit::kCall},
       {{"true", runs_of("true")}, {"program", runs_of(kProgram)}});

  Contest contest(setup, HashTable(setup.buckets), "Start-up");
  const Players programs =
      routes.Pick(setup, [](Route route) { return route.way == Way::kProgram; });
  contest.RaceScanSome(programs, 100, kRuns);
  contest.RaceGets(programs, 1, kRuns);
  contest.RacePuts(programs, 1, kRuns);
}

void PrintWidest(std::vector<Gap> gaps) {
  if (gaps.empty()) return;
  std::ranges::sort(gaps, std::greater(), &Gap::ratio);
  std::cout << "The widest gaps\n";
  for (const Gap& gap : std::span(gaps).first(std::min(gaps.size(), kGapsShown))) {
    std::cout << std::setw(9) << gap.ratio << "x  " << gap.race << ": " << gap.entrant << '\n';
  }
}

}  // namespace

void WidthSuite(const Setup& setup) {
  Setup small = setup;
  small.rows = std::max<std::uint64_t>(2000, setup.rows / kRowsDivisor);
  small.value_bytes = std::max<std::size_t>(13, setup.value_bytes);  // The value filter needs it.
  const Routes routes(small);
  small.cluster->gateways.push_back(routes.http_gateway());
  const auto earlier = static_cast<std::ptrdiff_t>(Gaps().size());

  RaceRoutesAndScans(small, routes);
  for (const std::uint32_t buckets : {4, 16, 64, 256, 1024}) {
    if (buckets != small.buckets) RaceCodec(small, routes, HashTable(buckets));
  }
  RaceCodec(small, routes, {.codec = Codec::Salt(small.buckets)});
  RaceCodec(small, routes, {.codec = Directory(small)});
  RaceShape(small, routes, "10-byte values", 1, 10, 1);
  RaceShape(small, routes, "100 columns", 100, 10, 25);
  RaceShape(small, routes, "1 MB values", 1, 1'000'000, 1500);
  RaceStartUp(small, routes);
  PrintWidest({Gaps().begin() + earlier, Gaps().end()});
}

}  // namespace hbsalt_bench
