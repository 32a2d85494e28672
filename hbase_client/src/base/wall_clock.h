#pragma once

#include <chrono>

#include <hbase_client/row.h>

namespace hbase_client::internal {

/// How far apart two region servers' clocks may be, in milliseconds.
inline constexpr Timestamp kClockSlack = 5000;

inline Timestamp WallClockNow() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

}  // namespace hbase_client::internal
