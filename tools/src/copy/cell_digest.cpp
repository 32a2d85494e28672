#include "copy/cell_digest.h"

#include <algorithm>
#include <bit>

#include <keycodec/salt_draw.h>
#include "base/clock.h"
#include "schema/descriptors.h"

namespace hbase_client::internal::tools {
namespace {

/// Uses SaltDraw (seeded XXH3) because digests are stored and its output never changes.
std::uint64_t HashOf(std::string_view key, const Cell& cell) {
  auto hash = static_cast<std::uint64_t>(cell.timestamp);
  for (const std::string_view part : {key, cell.family, cell.qualifier, cell.value}) {
    hash = keycodec::SaltDraw(part, static_cast<Timestamp>(hash));
  }
  return hash;
}

}  // namespace

CellDigest::CellDigest(const std::vector<wire::FamilyDescriptor>& families, Timestamp base)
    : base_(base) {
  for (const wire::FamilyDescriptor& family : families) {
    if (TtlOf(family) < FamilySettings::kForever) ttls_[family.name] = TtlOf(family).count();
  }
}

void CellDigest::Add(std::string_view key, std::span<const Cell> cells) {
  for (const Cell& cell : cells) {
    sums_.at(GroupOf(cell)) += HashOf(key, cell);
    Timestamp newest = newest_;
    while (newest < cell.timestamp && !newest_.compare_exchange_weak(newest, cell.timestamp)) {
    }
  }
}

CellDigest::Sums CellDigest::sums() const {
  Sums sums{};
  std::ranges::copy(sums_, sums.begin());
  return sums;
}

bool CellDigest::Matches(const Sums& earlier, Timestamp now) const {
  const Timestamp seconds = std::max<Timestamp>(now + kClockSlack - base_, 0) / 1000 + 1;
  const auto first_whole =
      std::min<std::size_t>(std::bit_width<std::uint64_t>(seconds) + 1, kGroups - 1);
  return std::equal(earlier.begin() + first_whole, earlier.end(), sums().begin() + first_whole);
}

std::size_t CellDigest::GroupOf(const Cell& cell) const {
  const auto ttl = ttls_.find(cell.family);
  if (ttl == ttls_.end()) return kGroups - 1;
  const Timestamp seconds_left =
      std::max<Timestamp>((cell.timestamp - base_) / 1000 + ttl->second, 0);
  return std::min<std::size_t>(std::bit_width<std::uint64_t>(seconds_left), kGroups - 2);
}

}  // namespace hbase_client::internal::tools
