#include "base/big_endian.h"
#include "base/errors.h"
#include "base/page.h"

namespace hbase_client::internal {

std::int64_t CounterValue(const Row& row, std::string_view column) {
  const std::optional<std::string_view> bytes = row.find(column);
  if (!bytes || bytes->size() != sizeof(std::int64_t)) {
    Fail(ErrorCode::kOutcomeUnknown, "HBase did not answer with the counter's value");
  }
  return FromBigEndian<std::int64_t>(*bytes);
}

}  // namespace hbase_client::internal
