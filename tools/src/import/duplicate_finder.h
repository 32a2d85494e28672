#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <hbase_client/import.h>
#include "text/spool.h"

namespace hbase_client::internal::tools {

/// Finds every repeated key, exactly, in a few megabytes however many keys there are.
///
/// Keys are hashed into 256 partitions on disk, so equal keys share a partition and each can be
/// searched alone. A partition that is too large is split again by other bits of the hash.
class DuplicateFinder {
 public:
  /// `partition_limit` is the most bytes of keys to search at once.
  explicit DuplicateFinder(std::size_t partition_limit = 2 << 20, std::size_t depth = 0);

  /// `line` must increase from call to call.
  void Add(std::string_view key, std::uint64_t line);
  /// Adds to the report's `duplicate_rows` and `duplicates`.
  void Report(ImportReport& report) const;

 private:
  void Search(std::size_t partition, ImportReport& report) const;

  std::size_t partition_limit_;
  std::size_t depth_;
  Spool partitions_;
};

}  // namespace hbase_client::internal::tools
