// What the client itself costs for a row, in CPU time over all its threads and in allocations. It
// needs no server.

#include <array>
#include <atomic>
#include <cstdlib>
#include <ctime>
#include <map>
#include <mutex>
#include <new>

#include <benchmark/benchmark.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/transport/TBufferTransports.h>

#include <hbase_client/testing/mock_gateway.h>
#include <hbase_client/wire/Thrift2.h>
#include "backends/thrift/channel.h"
#include "backends/thrift/dialer.h"

namespace {

std::atomic<std::uint64_t> allocations;

}  // namespace

// They are not inlined, since GCC would then take the free for a mismatch.
[[gnu::noinline]] void* operator new(std::size_t size) {
  allocations.fetch_add(1, std::memory_order_relaxed);
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace {

namespace internal = hbase_client::internal;
namespace wire = hbase_client::wire;
using apache::thrift::protocol::TBinaryProtocol;
using apache::thrift::transport::TMemoryBuffer;
using hbase_client::testing::MockGateway;
using internal::Deadline;

constexpr std::int32_t kPageRows = 1000;
constexpr std::size_t kTableRows = 100'000;
const std::string kValue(100, 'v');

std::string Key(std::size_t row) { return "evt" + std::to_string(100'000'000'000 + row); }

/// Times `work`, which returns how many rows it handled, after once to warm up.
void Measure(benchmark::State& state, const auto& work) {
  work();
  const std::uint64_t allocations_before = allocations;
  const std::clock_t start = std::clock();
  double rows = 0;
  for ([[maybe_unused]] auto iteration : state) rows += static_cast<double>(work());
  state.counters["cpu_ns/row"] =
      static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC / rows;
  state.counters["allocations/row"] = static_cast<double>(allocations - allocations_before) / rows;
}

/// A page of wire::Result or wire::Put.
template <typename Struct>
std::vector<Struct> PageOf() {
  std::vector<Struct> rows(kPageRows);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].__set_row(Key(i));
    wire::Cell& cell = rows[i].cells.emplace_back();
    cell.family = "d";
    cell.qualifier = "v";
    cell.value = kValue;
    if constexpr (std::is_same_v<Struct, wire::Result>) {
      cell.__set_timestamp(1'800'000'000'000);
      cell.__set_type(4);
    }
  }
  return rows;
}

/// A gateway's reply to `method`, from the generated struct of its result.
std::string Reply(const std::string& method, const auto& result) {
  const auto buffer = std::make_shared<TMemoryBuffer>();
  TBinaryProtocol out(buffer);
  out.writeMessageBegin(method, apache::thrift::protocol::T_REPLY, 0);
  result.write(&out);
  return buffer->getBufferAsString();
}

std::string PageReply() {
  wire::Thrift2_getScannerResults_result result;
  result.success = PageOf<wire::Result>();
  result.__isset.success = true;
  return Reply("getScannerResults", result);
}

/// Answers every request with the same reply.
class CannedLink final : public internal::Link {
 public:
  explicit CannedLink(std::string reply) : reply_(std::move(reply)) {}

  void Send(std::string_view, Deadline) override {}
  std::string_view Receive(Deadline) override { return reply_; }
  bool IsAlive() const override { return true; }
  bool sent() const override { return true; }

 private:
  std::string reply_;
};

void DecodePage(benchmark::State& state) {
  internal::Channel channel(std::make_unique<CannedLink>(PageReply()), {}, {});
  const auto gateway = internal::NewThrift2Backend(channel);
  Measure(state,
          [&] { return gateway->ReadPage("t", {.rows = kPageRows}, Deadline::max()).rows.size(); });
}

void DecodePageByGeneratedCode(benchmark::State& state) {
  std::string reply = PageReply();
  Measure(state, [&] {
    wire::Thrift2Client client(std::make_shared<TBinaryProtocol>(std::make_shared<TMemoryBuffer>(
        reinterpret_cast<std::uint8_t*>(reply.data()), reply.size())));
    std::vector<wire::Result> rows;
    client.recv_getScannerResults(rows);
    return rows.size();
  });
}

void EncodePuts(benchmark::State& state) {
  internal::Channel channel(
      std::make_unique<CannedLink>(Reply("putMultiple", wire::Thrift2_putMultiple_result())), {},
      {});
  const auto gateway = internal::NewThrift2Backend(channel);
  const auto puts = PageOf<wire::Put>();
  Measure(state, [&] {
    gateway->Put("t", puts, Deadline::max());
    return puts.size();
  });
}

void EncodePutsByGeneratedCode(benchmark::State& state) {
  const auto buffer = std::make_shared<TMemoryBuffer>();
  wire::Thrift2Client client(std::make_shared<TBinaryProtocol>(buffer));
  const auto puts = PageOf<wire::Put>();
  Measure(state, [&] {
    buffer->resetBuffer();
    client.send_putMultiple("t", puts);
    return puts.size();
  });
}

/// A table with as many buckets as the benchmark's argument.
hbase_client::Table TableOn(std::shared_ptr<MockGateway> gateway, const benchmark::State& state) {
  const auto codec = keycodec::Codec::Hash(static_cast<std::uint32_t>(state.range()));
  return Connect(std::move(gateway)).CreateTable("t", {.families = {"d"}, .codec = codec});
}

std::size_t Fill(const hbase_client::Table& table, const std::vector<std::string>& keys) {
  hbase_client::Writer writer = table.NewWriter();
  for (const std::string& key : keys) writer.Put(key, {{"d:v", kValue}});
  writer.Close();
  return writer.applied();
}

std::vector<std::string> Keys() {
  std::vector<std::string> keys(kTableRows);
  for (std::size_t row = 0; row < keys.size(); ++row) keys[row] = Key(row);
  return keys;
}

/// A whole scan above the gateway: checking and stripping keys, fetching ahead, and the merge.
void Merge(benchmark::State& state) {
  std::mutex mutex;
  std::map<std::pair<std::string, std::int32_t>, internal::Page> pages;
  const auto gateway = MockGateway::Create();
  ON_CALL(*gateway, ReadPage).WillByDefault([&](auto& table, auto& request, auto deadline) {
    const std::scoped_lock lock(mutex);
    const auto [page, added] = pages.try_emplace({request.scan.start, request.rows});
    if (added) page->second = gateway->backing().ReadPage(table, request, deadline);
    return page->second;
  });
  const hbase_client::Table table = TableOn(gateway, state);
  Fill(table, Keys());
  Measure(state, [&] { return std::ranges::distance(table.Scan()); });
}

/// From Writer::Put to a gateway that drops the batches.
void WriterPut(benchmark::State& state) {
  const auto gateway = MockGateway::Create();
  ON_CALL(*gateway, Put).WillByDefault(testing::Return());
  const hbase_client::Table table = TableOn(gateway, state);
  const std::vector<std::string> keys = Keys();
  Measure(state, [&] { return Fill(table, keys); });
}

using benchmark::RegisterBenchmark;

// The last two take a number of buckets.
[[maybe_unused]] const std::array kBenchmarks{
    RegisterBenchmark("DecodePage", DecodePage),
    RegisterBenchmark("DecodePageByGeneratedCode", DecodePageByGeneratedCode),
    RegisterBenchmark("EncodePuts", EncodePuts),
    RegisterBenchmark("EncodePutsByGeneratedCode", EncodePutsByGeneratedCode),
    RegisterBenchmark("Merge", Merge)->Arg(4)->Arg(16)->Arg(256)->UseRealTime(),
    RegisterBenchmark("WriterPut", WriterPut)->Arg(16)->Arg(256)->UseRealTime()};

}  // namespace
