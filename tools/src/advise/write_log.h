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

inline constexpr std::size_t kMinKeys = 10;
/// Replaying more keys than this would change no share by as much as one percent.
inline constexpr std::size_t kMaxKeysReplayed = 100'000;

/// The bytes that may separate a key's fields. Those that seldom mean anything else come first.
inline constexpr std::string_view kDelimiters("#|\0\x1F\t;~^:/,_-. ", 15);

/// Keeps the added keys that a codec is most likely to refuse: the shortest, the longest, and for
/// each delimiter the key that has the fewest of it.
class ExtremeKeys {
 public:
  void Add(std::string_view key);
  /// Requires at least one call to Add.
  const auto& keys() const { return keys_; }

 private:
  void Keep(std::size_t slot, std::size_t measure, std::string_view key);

  std::array<std::string, kDelimiters.size() + 2> keys_;
  std::array<std::size_t, kDelimiters.size() + 2> least_{};
};

/// An even sample of logical keys, in the order of their writing.
struct WriteLog {
  std::vector<std::string> keys{};
  /// The write time of each key; empty if only the order is known.
  std::vector<Timestamp> times{};
  /// The number of keys that the sample represents.
  std::uint64_t total = 0;
  ExtremeKeys extremes{};
  /// What to tell the user about how the order was found.
  std::vector<std::string> notes{};
};

/// Reads a file in the format of ReadKeyFile.
WriteLog ReadWriteLog(std::istream& in);

}  // namespace hbase_client::internal::tools
