#pragma once

#include <cstddef>
#include <string_view>

#include <hbase_client/error.h>
#include "base/clock.h"

namespace hbase_client::internal {

/// The facts about a call that are needed to interpret its failure.
struct CallInfo {
  /// Needed because HBase may report a missing table with only the table's name as the message.
  std::string_view table{};
  /// It changes rows or schema.
  bool write = false;
  /// It changes schema. The master detects a retried change by its nonce; row writes have none.
  bool schema = false;
  /// The gets or mutations in it, if it is a batch. HBase may apply a part of one.
  std::size_t mutations = 1;
  /// It has a filter, which the gateway refuses without a reason if it can't parse it.
  bool filtered = false;
};

inline CallInfo WriteTo(std::string_view table, std::size_t mutations = 1) {
  return {.table = table, .write = true, .mutations = mutations};
}

inline CallInfo SchemaChangeOf(std::string_view table) {
  return {.table = table, .write = true, .schema = true};
}

/// Throws what `text`, the message of one of HBase's exceptions, means for a call that was answered
/// after `elapsed`: an Error with a short reason, or kOutcomeUnknown for a write unless the answer
/// shows that none of it was applied.
[[noreturn]] void FailFromServer(std::string_view text, const CallInfo& call,
                                 Clock::duration elapsed);

}  // namespace hbase_client::internal
