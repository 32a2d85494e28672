#include "backends/memory/memory_table.h"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include <keycodec/codec.h>
#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

void Erase(MemoryColumn& column, Timestamp timestamp, bool and_older) {
  auto& versions = column.versions;
  versions.erase(versions.lower_bound(timestamp),
                 and_older ? versions.end() : versions.upper_bound(timestamp));
}

constexpr std::int32_t kForever = std::numeric_limits<std::int32_t>::max();

void CheckFamilyName(const std::string& name) {
  const auto is_reserved = [](unsigned char c) {
    return c < ' ' || c == 0x7F || c == ':' || c == '/' || c == '\\';
  };
  Require(
      !name.empty() && name.size() <= 127 && !name.starts_with('.') &&
          std::ranges::none_of(name, is_reserved),
      "the family name " + keycodec::Quote(name) +
          " must have 1 to 127 bytes, no leading dot, and no colon, slash or control character");
}

void Complete(wire::FamilyDescriptor& family) {
  CheckFamilyName(family.name);
  RefuseInMemory(family.keep_deleted_cells != wire::KeepDeletedCells::kNo, "KEEP_DELETED_CELLS");
  if (!family.__isset.max_versions) family.__set_max_versions(1);
  if (!family.__isset.min_versions) family.__set_min_versions(0);
  if (!family.__isset.ttl_seconds) family.__set_ttl_seconds(kForever);
  if (!family.__isset.compression) family.__set_compression(wire::Compression::kNone);
  if (!family.__isset.bloom_filter) family.__set_bloom_filter(wire::BloomFilter::kRow);
  if (!family.__isset.block_cache) family.__set_block_cache(true);
  if (!family.__isset.block_size) family.__set_block_size(65536);
  Require(family.max_versions >= std::max(1, family.min_versions),
          "a family must keep at least 1 version, and at least its MIN_VERSIONS");
  Require(family.ttl_seconds > 0, "a family's TTL must be positive");
}

}  // namespace

void Tombstones::Add(Timestamp timestamp, bool and_older) {
  if (and_older) {
    up_to_ = std::max(up_to_, timestamp);
    exact_.erase(exact_.begin(), exact_.upper_bound(up_to_));
  } else {
    exact_.insert(timestamp);
  }
}

void MemoryFamily::Put(const std::string& qualifier, Timestamp timestamp, const std::string& value,
                       std::size_t max_versions) {
  if (tombstones_.Hide(timestamp)) return;
  MemoryColumn& column = columns_[qualifier];
  if (column.tombstones.Hide(timestamp)) return;
  column.versions.insert_or_assign(timestamp, value);
  while (column.versions.size() > max_versions) {
    column.versions.erase(std::prev(column.versions.end()));
  }
}

void MemoryFamily::Delete(const std::optional<std::string>& qualifier, Timestamp timestamp,
                          bool and_older) {
  if (qualifier) {
    MemoryColumn& column = columns_[*qualifier];
    column.tombstones.Add(timestamp, and_older);
    Erase(column, timestamp, and_older);
  } else {
    tombstones_.Add(timestamp, and_older);
    for (auto& [name, column] : columns_) Erase(column, timestamp, and_older);
  }
}

MemoryTable::MemoryTable(const wire::TableDescriptor& descriptor, std::vector<std::string> splits)
    : splits_(std::move(splits)) {
  SetDescriptor(descriptor);
  std::ranges::sort(splits_);
  std::ranges::for_each(splits_, CheckStoredKey);
  Require(std::ranges::adjacent_find(splits_) == splits_.end(), "split keys must be distinct");
}

void MemoryTable::SetDescriptor(const wire::TableDescriptor& descriptor) {
  wire::TableDescriptor next = descriptor;
  auto& families = next.families;
  constexpr auto kName = &wire::FamilyDescriptor::name;
  std::ranges::for_each(families, Complete);
  std::ranges::sort(families, {}, kName);
  Require(!families.empty(), "a table needs a column family");
  Require(std::ranges::adjacent_find(families, {}, kName) == families.end(),
          "a table's families must have distinct names");
  for (auto& [key, row] : rows) {
    std::erase_if(row, [&](const auto& family) {
      return !std::ranges::binary_search(families, family.first, {}, kName);
    });
  }
  descriptor_ = std::move(next);
}

const wire::FamilyDescriptor& MemoryTable::Family(const std::string& name) const {
  const auto found = std::ranges::find(descriptor_.families, name, &wire::FamilyDescriptor::name);
  if (found == descriptor_.families.end()) {
    Fail(ErrorCode::kFamilyNotFound, "the table " + FromWireName(descriptor_.name) +
                                         " has no column family " + keycodec::Quote(name));
  }
  return *found;
}

std::size_t MemoryTable::RegionOf(const std::string& key) const {
  return std::ranges::upper_bound(splits_, key) - splits_.begin();
}

bool HasExpired(const wire::FamilyDescriptor& family, Timestamp timestamp, int newer,
                Timestamp now) {
  return family.ttl_seconds != kForever && newer >= family.min_versions &&
         timestamp < now - Timestamp{family.ttl_seconds} * 1000;
}

void RefuseInMemory(bool used, std::string_view feature) {
  if (used) Fail(ErrorCode::kUnsupported, "mem:// does not implement " + std::string(feature));
}

void Require(bool holds, std::string_view rule) {
  if (!holds) Fail(ErrorCode::kInvalidArgument, std::string(rule));
}

void CheckStoredKey(std::string_view key) {
  Require(!key.empty() && key.size() <= keycodec::kMaxKeySize, "a key must have 1 to 32767 bytes");
}

void CheckAttributes(const std::map<std::string, std::string>& attributes) {
  for (const auto& [name, value] : attributes) {
    const bool heeded = name.starts_with('_') || name.starts_with("acl") || name == "VISIBILITY";
    RefuseInMemory(heeded, "the attribute " + keycodec::Quote(name));
  }
}

}  // namespace hbase_client::internal
