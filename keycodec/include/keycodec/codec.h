#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <keycodec/codec_options.h>
#include <keycodec/directory_map.h>
#include <keycodec/error.h>
#include <keycodec/row_range.h>
#include <keycodec/scan_plan.h>

namespace keycodec {

namespace internal {
class Scheme;
}

/// HBase's limit on a stored key, prefix included.
inline constexpr std::size_t kMaxKeySize = 32767;

/// A mapping between the keys that a program uses (logical keys) and those that HBase stores.
/// An immutable value: cheap to copy, and safe to share between threads.
class Codec {
 public:
  enum class Kind {
    kNone,
    kRange,
    kHash,
    kSalt,
    kReverse,
    kPhoenix,
    kHbasewd,
    kOpentsdb,
    kCustom,
    kDirectory,
  };

  /// The codec `none`: keys are stored as they are.
  Codec();

  /// Reads `kind[:buckets][,option=value...]`, such as `hash:16`. Throws Error.
  static Codec Parse(std::string_view spec);

  /// These named constructors match Parse: they give the same codecs and throw the same errors.
  static Codec Hash(std::uint32_t buckets, const HashOptions& options = {});
  static Codec Salt(std::uint32_t buckets, const PrefixOptions& options = {});
  static Codec Reverse(const ReverseOptions& options = {});
  static Codec Range(std::vector<std::string> splits);
  static Codec Phoenix(std::uint32_t buckets, const PhoenixOptions& options = {});
  static Codec Hbasewd(std::uint32_t buckets);
  static Codec Opentsdb(std::uint32_t buckets = 20, const OpentsdbOptions& options = {});
  /// Not complete() until WithMap gives it a map.
  static Codec Directory(std::uint32_t shards);
  /// Buckets by your own function. A table records `name` alone, so give a changed function a new
  /// name. Its spec, `custom:N,name=NAME`, parses to an equal codec that is not complete().
  static Codec Custom(std::string_view name, std::uint32_t buckets, BucketFunction function,
                      const PrefixOptions& options = {});

  /// This directory codec, routing by `map`. Throws Error for another kind, or if the map is for
  /// another number of shards.
  Codec WithMap(const DirectoryMap& map) const;

  /// Whether a column family's name is reserved for markers, of this format or a later one.
  static bool IsMarker(std::string_view family);
  /// The codec that a marker names. Throws Error if the marker can't be read.
  static Codec FromMarker(std::string_view family);
  /// The name of the column family that records this codec in a table. nullopt for `none` and
  /// `range`, which need none. Throws Error if it would pass HBase's limit on a family's name.
  std::optional<std::string> Marker() const;

  Kind kind() const;
  /// The canonical spec. Equal codecs have equal specs.
  const std::string& spec() const;
  /// The number of buckets, shards or ranges; 1 where the codec has none.
  std::uint32_t buckets() const;
  /// How many bytes longer a stored key is than its logical key.
  std::size_t prefix_size() const;
  /// Whether a stored key is a prefix and then the logical key unchanged: all but `reverse`.
  bool keeps_key() const;
  /// Whether keys are stored as they are, as under `none` and `range`.
  bool plain() const;
  /// The byte between a key's fields, if the codec was given one.
  std::optional<char> delimiter() const;
  /// False for a custom codec without its function and a directory without a map. Such a codec
  /// refuses to encode, and Fits and Decode check only the form of the prefix.
  bool complete() const;
  /// The map that WithMap gave a directory, or nullptr. It lives as long as this codec.
  const DirectoryMap* map() const;

  /// The stored key. `draw` matters to `salt` alone, whose bucket is `draw % buckets()`.
  /// Throws Error for an empty key, one with too few fields or bytes, or one that is too long.
  std::string Encode(std::string_view key, std::uint64_t draw = 0) const;
  /// Encode into the caller's buffer; returns the part that was written. Like Bucket and Fits, it
  /// does not allocate, except to join separate hashed pieces of over 512 bytes.
  /// `buffer` must hold `key.size() + prefix_size()` bytes and must not overlap `key`.
  std::string_view EncodeTo(std::string_view key, std::span<char> buffer,
                            std::uint64_t draw = 0) const;
  /// Replaces `key` with its stored key, and returns its bucket. If it throws, `key` is unchanged.
  std::uint32_t EncodeInPlace(std::string& key, std::uint64_t draw = 0) const;
  /// The bucket of `key`, below buckets(). Refuses exactly the keys that Encode refuses.
  std::uint32_t Bucket(std::string_view key, std::uint64_t draw = 0) const;
  /// Throws what Encode would. Where only a key's size matters, it hashes nothing.
  void CheckKey(std::string_view key) const;

  /// Whether Encode gives `stored` for some key. False for a row that bypassed the codec.
  bool Fits(std::string_view stored) const;
  /// The logical key. Throws Error, with the reason, unless Fits(stored).
  std::string Decode(std::string_view stored) const;
  std::optional<std::string> TryDecode(std::string_view stored) const;

  /// The stored ranges that hold the logical keys in `range`. Throws Error for a directory
  /// without a map.
  ScanPlan Plan(const RowRange& range) const;
  /// Where to pre-split a table so that each bucket begins a region: sorted and distinct.
  /// None for `none` and `reverse`.
  std::vector<std::string> SplitPoints() const;
  /// Split points that cut the stored form of `sample` into at most `regions` equal parts.
  /// Throws Error if `regions` is 0 or Encode refuses a key.
  std::vector<std::string> SplitPoints(std::span<const std::string> sample,
                                       std::size_t regions) const;

  /// False for `phoenix` without `write=raw`: a raw write bypasses Phoenix's indexes.
  bool writable() const;
  /// Whether either codec can open the other's table: they are equal but for `write=raw`, or each
  /// is `none` or `range`.
  bool StoresLike(const Codec& other) const;

  /// Compares specs, so a custom function and a directory's map play no part.
  bool operator==(const Codec& other) const;

 private:
  explicit Codec(std::shared_ptr<const internal::Scheme> scheme);

  std::shared_ptr<const internal::Scheme> scheme_;
};

}  // namespace keycodec
