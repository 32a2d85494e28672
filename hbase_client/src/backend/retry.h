#pragma once

#include "base/clock.h"

namespace hbase_client::internal {

/// How long to wait after `failures` in a row: nothing after the first, then from 20 ms doubling up
/// to a second. It is cut at random by up to half, so that clients don't all come back together.
Clock::duration Backoff(int failures);

}  // namespace hbase_client::internal
