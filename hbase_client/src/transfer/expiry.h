#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <hbase_client/row.h>
#include <hbase_client/wire/thrift2_types.h>

namespace hbase_client::internal {

/// Under a TTL, cells expire between the reads of two copies of a row, however quiet both are. This
/// tells such a difference from a real one.
class Expiry {
 public:
  /// These are the families of the two copies. `now` gives the cluster's time, and is called only
  /// when it matters.
  Expiry(const std::vector<wire::FamilyDescriptor>& left,
         const std::vector<wire::FamilyDescriptor>& right, std::function<Timestamp()> now);

  /// Whether the rows differ in nothing but cells that both families' TTLs end about now.
  bool Explains(std::span<const Cell> left, std::span<const Cell> right) const;

 private:
  /// Of a family that has a TTL on both sides: the larger of each setting.
  struct Retention {
    Timestamp ttl_millis = 0;
    int min_versions = 0;
  };

  std::vector<Cell> Lasting(std::span<const Cell> cells) const;

  std::map<std::string, Retention, std::less<>> families_;
  std::function<Timestamp()> now_;
};

}  // namespace hbase_client::internal
