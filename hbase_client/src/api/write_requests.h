#pragma once

#include <string_view>

#include <hbase_client/mutation.h>
#include "backend/backend.h"

namespace hbase_client::internal {

// These convert the public API's writes to Thrift requests. Each throws kInvalidArgument for input
// that Thrift would misread or drop.

wire::Put ToPut(std::string_view key, ListView<ColumnValue> values, const WriteOptions& options);
/// Like ToPut, but overwrites an existing put and reuses its memory.
void Refill(wire::Put& put, std::string_view key, ListView<ColumnValue> values,
            const WriteOptions& options);
wire::Delete ToRowDelete(std::string_view key, const WriteOptions& options);
wire::Increment ToIncrement(std::string_view key, ListView<ColumnAmount> amounts,
                            const WriteOptions& options);
wire::Append ToAppend(std::string_view key, ListView<ColumnValue> values,
                      const WriteOptions& options);
/// Uses as few parts as it can: one for all the puts, and one for each type of delete.
wire::RowMutations ToMutations(const Mutation& mutation);
Check ToCheck(const Condition& condition);

/// Passes `mutations` to `sink` as a lone wire::Put or wire::Delete if that is all they are, since
/// those can travel in batches; otherwise as they are.
template <typename Sink>
void InSimplestForm(wire::RowMutations mutations, Sink sink) {
  if (mutations.mutations.size() != 1) {
    sink(std::move(mutations));
  } else if (wire::Mutation& only = mutations.mutations.front(); only.__isset.put) {
    sink(std::move(only.put));
  } else {
    sink(std::move(only.deletion));
  }
}

}  // namespace hbase_client::internal
