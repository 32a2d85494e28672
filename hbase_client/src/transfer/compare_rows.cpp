#include "transfer/compare_rows.h"

#include <algorithm>

#include "base/clock.h"
#include "salt/merge_buckets.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {

Expiry::Expiry(const std::vector<wire::FamilyDescriptor>& left,
               const std::vector<wire::FamilyDescriptor>& right, std::function<Timestamp()> now)
    : now_(std::move(now)) {
  for (const wire::FamilyDescriptor& family : left) {
    const auto* other = FindFamily(right, family.name);
    if (other == nullptr) continue;
    const std::chrono::seconds ttl = std::max(TtlOf(family), TtlOf(*other));
    if (ttl == FamilySettings::kForever) continue;
    families_[family.name] = {ttl / std::chrono::milliseconds(1),
                              std::max(family.min_versions, other->min_versions)};
  }
}

bool Expiry::Explains(std::span<const Cell> left, std::span<const Cell> right) const {
  return !families_.empty() && !std::ranges::equal(left, right) &&
         Unexpired(left) == Unexpired(right);
}

std::vector<Cell> Expiry::Unexpired(std::span<const Cell> cells) const {
  const Timestamp soon = now_() + kClockSlack;
  std::vector<Cell> lasting;
  int newer = 0;
  for (const Cell& cell : cells) {
    newer = &cell != cells.data() && InOneColumn(cell, *(&cell - 1)) ? newer + 1 : 0;
    const auto family = families_.find(cell.family);
    // MIN_VERSIONS keeps a column's newest cells however old they are.
    if (family == families_.end() || newer < family->second.min_versions ||
        cell.timestamp >= soon - family->second.ttl_millis) {
      lasting.push_back(cell);
    }
  }
  return lasting;
}

}  // namespace hbase_client::internal
