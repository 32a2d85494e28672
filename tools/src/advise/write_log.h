#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <hbase_client/row.h>

namespace hbase_client::internal::tools {

inline constexpr std::size_t kFewestKeys = 10;
/// More would change no share by a percent.
inline constexpr std::size_t kMostKeysReplayed = 100'000;

/// The bytes that may separate a key's fields. Those that seldom mean anything else come first.
inline constexpr std::string_view kDelimiters("#|\0\x1F\t;~^:/,_-. ", 15);

/// Of all the keys it is shown, keeps those that a codec is likeliest to refuse: the shortest, the
/// longest, and one with the fewest of each delimiter.
class ExtremeKeys {
 public:
  void Add(std::string_view key);
  /// Requires that a key has been shown.
  const auto& keys() const { return keys_; }

 private:
  void Keep(std::size_t slot, std::size_t measure, std::string_view key);

  std::array<std::string, kDelimiters.size() + 2> keys_;
  std::array<std::size_t, kDelimiters.size() + 2> least_{};
};

/// An even sample of logical keys, in the order of their writing.
struct WriteLog {
  std::vector<std::string> keys{};
  /// The time of each; none if only their order is known.
  std::vector<Timestamp> times{};
  /// How many keys they stand for.
  std::uint64_t total = 0;
  ExtremeKeys extremes{};
  /// What to tell the user about how the order was found.
  std::vector<std::string> notes{};
};

/// From a file as ReadKeyFile takes it.
WriteLog ReadWriteLog(std::istream& in);

}  // namespace hbase_client::internal::tools
