#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace hbase_client::internal {

/// Runs `job` for each index below `count`, on up to `threads` threads of its own, so jobs may wait
/// for the client's executor. The first job to throw raises the token and ends the others' turns;
/// its exception passes to the caller once they have returned.
void InParallel(std::size_t count, std::size_t threads,
                const std::function<void(std::size_t, const std::stop_token&)>& job);

}  // namespace hbase_client::internal
