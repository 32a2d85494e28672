#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include <boost/endian/conversion.hpp>

namespace hbase_client::internal {

/// A key's first 16 bytes as a number, padded with zeros. It orders most keys with no call and no
/// branch, where a comparison's outcome is a coin toss that the processor can't predict.
using Lead = __uint128_t;

inline Lead LeadOf(std::string_view key) {
  std::array<unsigned char, sizeof(Lead)> bytes{};
  key.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
  return Lead{boost::endian::load_big_u64(bytes.data())} << 64 |
         boost::endian::load_big_u64(bytes.data() + 8);
}

}  // namespace hbase_client::internal
