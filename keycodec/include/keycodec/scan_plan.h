#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <keycodec/row_range.h>

namespace keycodec {

/// One range of stored keys that a scan reads.
struct StoredRange {
  /// The bucket, or a directory's shard less one. 0 where the codec has neither. Two ranges can
  /// share a bucket: under `directory`, and in the last bucket of `hbasewd`.
  std::uint32_t bucket = 0;
  /// What the codec puts before each key in this range; "" where it adds nothing.
  std::string prefix{};
  /// Never empty.
  RowRange keys = RowRange::All();

  bool operator==(const StoredRange&) const = default;
};

/// How to read a range of logical keys from an encoded table.
struct ScanPlan {
  /// How the ranges give the rows in key order.
  enum class Order {
    kSequential,  ///< Read one range after the other.
    kMerged,      ///< Merge the ranges by logical key.
    kNone,        ///< Key order is not possible; `reason` says why.
  };

  /// Disjoint, with no bound longer than a stored key. None where the logical range can hold no
  /// row.
  std::vector<StoredRange> ranges{};
  Order order = Order::kSequential;
  /// The ranges are the whole table though fewer keys were asked for, so the reader must decode
  /// every row and keep those in range.
  bool full_scan = false;
  std::string reason{};
};

}  // namespace keycodec
