#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <hbase_client/row.h>
#include "base/errors.h"
#include "base/page.h"
#include "serving/memory_pool.h"

namespace hbase_client::internal::server {

// Rows as handlers return them. They are written from their pages, with no object for each cell.

/// Thrift2's TResult.
struct Result {
  Row row{};
};

/// Thrift2's list<TResult>.
struct Results {
  Rows rows{};
  /// Whether more cells of each row follow. Empty if the rows are whole.
  std::vector<bool> partial{};
};

/// Thrift1's list<TCell>.
struct Cells {
  Row row{};
};

/// Thrift1's list<TRowResult>, which leaves out the misses.
struct RowResults {
  Rows rows{};
  /// Whether to write the cells as `sortedColumns` instead of `columns`.
  bool sorted = false;
};

/// Accounts for the rows that are gathered for one reply.
class ReplyBudget {
 public:
  ReplyBudget(CallMemory& memory, std::size_t limit) : memory_(memory), limit_(limit) {}

  /// Throws kTooLarge once the reply is over the limit.
  void Add(const Row& row) {
    std::size_t size = kOverhead + row.key().size();
    for (const Cell& cell : row.cells()) {
      size += kOverhead + cell.family.size() + cell.qualifier.size() + cell.value.size();
    }
    size_ += size;
    if (size_ > limit_) {
      Fail(ErrorCode::kTooLarge, "the reply would be over the limit of " + std::to_string(limit_) +
                                     " bytes; ask for fewer rows at a time");
    }
    memory_.Take(2 * size);  // In its page, and in the reply.
  }

 private:
  /// The field headers and fixed-size fields of a row or a cell.
  static constexpr std::size_t kOverhead = 40;

  CallMemory& memory_;
  const std::size_t limit_;
  std::size_t size_ = 0;
};

}  // namespace hbase_client::internal::server
