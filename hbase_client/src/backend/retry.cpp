#include "backend/retry.h"

#include <algorithm>
#include <random>

namespace hbase_client::internal {

Clock::duration Backoff(int failures) {
  using std::chrono::milliseconds;
  if (failures <= 1) return {};
  const Clock::duration most =
      std::min(milliseconds(20) * (1 << std::min(failures - 2, 10)), milliseconds(1000));
  std::random_device random;
  return Clock::duration(std::uniform_int_distribution(most.count() / 2, most.count())(random));
}

}  // namespace hbase_client::internal
