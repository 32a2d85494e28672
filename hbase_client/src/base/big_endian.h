#pragma once

#include <array>
#include <string>
#include <string_view>

#include <boost/endian/conversion.hpp>

namespace hbase_client::internal {

template <typename Integer>
std::string ToBigEndian(Integer number) {
  boost::endian::native_to_big_inplace(number);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

/// Reads the start of `bytes`, which must be long enough.
template <typename Integer>
Integer FromBigEndian(std::string_view bytes) {
  return boost::endian::endian_load<Integer, sizeof(Integer), boost::endian::order::big>(
      reinterpret_cast<const unsigned char*>(bytes.data()));
}

/// A key's first 16 bytes as a number, padded with zeros. Comparing these orders most keys without
/// a call to memcmp, and without a branch that the processor would often mispredict.
using KeyHead = __uint128_t;

inline KeyHead KeyHeadOf(std::string_view key) {
  std::array<unsigned char, sizeof(KeyHead)> bytes{};
  key.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
  return KeyHead{boost::endian::load_big_u64(bytes.data())} << 64 |
         boost::endian::load_big_u64(bytes.data() + 8);
}

}  // namespace hbase_client::internal
