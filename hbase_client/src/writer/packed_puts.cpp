#include "writer/packed_puts.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "backend/requests.h"
#include "backend/timestamps.h"

namespace hbase_client::internal {
namespace {

constexpr std::size_t kLargestPacked = 1024;
constexpr std::size_t kLargestBlock = 32 << 10;
constexpr std::size_t kCacheLine = 64;

using Size = std::uint16_t;

/// A put is its key, durability and number of cells, then each cell's three strings and its
/// timestamp.
struct Packer {
  template <typename Number>
  void Write(Number number) {
    std::memcpy(at, &number, sizeof number);
    at += sizeof number;
  }
  void Write(const std::string& bytes) {
    Write(static_cast<Size>(bytes.size()));
    at = std::ranges::copy(bytes, at).out;
  }
  void Write(const wire::Put& put) {
    Write(put.row);
    Write(static_cast<std::uint8_t>(DurabilityOf(put)));
    Write(static_cast<Size>(put.cells.size()));
    for (const wire::Cell& cell : put.cells) {
      Write(cell.family);
      Write(cell.qualifier);
      Write(cell.value);
      Write(TimestampOf(put, cell).value_or(kLatest));
    }
  }

  char* at;
};

struct Unpacker {
  template <typename Number>
  Number Read() {
    Number number{};
    std::memcpy(&number, at, sizeof number);
    at += sizeof number;
    return number;
  }
  void Read(std::string& bytes) {
    bytes.resize(Read<Size>());
    std::memcpy(bytes.data(), at, bytes.size());
    at += bytes.size();
  }
  void Read(wire::Put& put) {
    put.__isset = {};
    Read(put.row);
    put.durability = static_cast<wire::Durability::type>(Read<std::uint8_t>());
    put.__isset.durability = put.durability != wire::Durability::kDefault;
    put.cells.resize(Read<Size>());
    for (wire::Cell& cell : put.cells) {
      Read(cell.family);
      Read(cell.qualifier);
      Read(cell.value);
      cell.timestamp = Read<Timestamp>();
      cell.__isset.timestamp = cell.timestamp != kLatest;
    }
  }

  const char* at;
};

}  // namespace

bool PackedPuts::Takes(const wire::Put& put, std::size_t wire_size) {
  return wire_size <= kLargestPacked && IsBatchable(put);
}

// A packed put is below its wire size. The first block is that small, as a batch may have one put.
void PackedPuts::Add(const wire::Put& put, std::size_t wire_size) {
  if (blocks_.empty()) {
    blocks_.emplace_back(wire_size);
  } else if (const Block& last = blocks_.back(); last.used + wire_size > last.size) {
    blocks_.emplace_back(std::clamp(4 * last.size, wire_size, kLargestBlock));
  }
  Block& block = blocks_.back();
  Packer packer{block.end()};
  packer.Write(put);
  block.used = packer.at - block.bytes.get();
  ++count_;
  // Many lanes are filled in turn, which the processor's own prefetching can't follow.
  for (std::size_t ahead = kCacheLine; ahead <= 3 * kCacheLine; ahead += kCacheLine) {
    __builtin_prefetch(&block.bytes[std::min(block.used + ahead, block.size - 1)], 1);
  }
}

bool PackedPuts::AnyKey(const std::function<bool(std::string_view)>& predicate) const {
  wire::Put put;
  for (const auto& block : blocks_) {
    for (Unpacker unpacker{block.bytes.get()}; unpacker.at != block.end();) {
      unpacker.Read(put);
      if (predicate(put.row)) return true;
    }
  }
  return false;
}

void PackedPuts::UnpackInto(std::vector<wire::Put>& puts) {
  puts.resize(std::exchange(count_, 0));
  for (auto put = puts.begin(); const auto& block : std::exchange(blocks_, {})) {
    for (Unpacker unpacker{block.bytes.get()}; unpacker.at != block.end();) {
      unpacker.Read(*put++);
    }
  }
}

}  // namespace hbase_client::internal
