#pragma once

#include <functional>

#include "copy/whole_rows.h"

namespace hbase_client::internal::tools {

/// Receives what two tables hold under one key. One of the rows may be null.
using PairVisitor = std::function<void(const Row* left, const Row* right)>;

enum class Keys { kOfLeft, kOfBoth };

/// Visits each of those keys once, on the caller's thread and in bounded memory. Tables that both
/// have a key order are merged; otherwise each one's rows are looked up in the other. Rows that
/// differ only by expiring are visited as equal.
void PairRows(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit);

}  // namespace hbase_client::internal::tools
