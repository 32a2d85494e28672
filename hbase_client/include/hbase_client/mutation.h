#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hbase_client/row.h>

namespace hbase_client {

/// A value for a column, which is named "family:qualifier".
struct ColumnValue {
  std::string_view column{};
  std::string_view value{};
};

/// An amount to add to a counter column.
struct ColumnAmount {
  std::string_view column{};
  std::int64_t amount = 1;
};

/// A parameter that views a braced list, a vector or a span for the length of one call.
template <typename T>
class ListView : public std::span<const T> {
 public:
  ListView(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.size()) {}
  ListView(const std::vector<T>& items) : std::span<const T>(items) {}
  ListView(std::span<const T> items) : std::span<const T>(items) {}
};

/// How far a write gets into the write-ahead log before it is acknowledged.
enum class Durability { kTableDefault, kSkipWal, kAsyncWal, kSyncWal, kFsyncWal };

struct WriteOptions {
  /// The version that a put writes, or the newest that a delete removes. Unset means now.
  /// Increments and appends refuse it.
  std::optional<Timestamp> timestamp{};
  Durability durability = Durability::kTableDefault;
  /// A visibility label expression, such as "secret&!probation".
  std::string visibility{};
  std::map<std::string, std::string> attributes{};
};

/// Puts and deletes on one row, applied all together or not at all.
///
/// HBase gives them one timestamp, and a delete hides a put of the same timestamp. A mutation whose
/// delete would hide its own put in this way is refused: to replace a row, delete it first.
class Mutation {
 public:
  struct Change {
    enum class Kind {
      kPut,
      kDeleteRow,
      kDeleteFamily,
      kDeleteFamilyVersion,
      kDeleteColumn,
      kDeleteVersion,
    };
    Kind kind = Kind::kPut;
    std::string column{};
    std::string value{};
    std::optional<Timestamp> timestamp{};
  };

  /// `options.timestamp` applies to every change that has no timestamp of its own.
  explicit Mutation(std::string_view key, WriteOptions options = {})
      : key_(key), options_(std::move(options)) {}

  Mutation& Put(std::string_view column, std::string_view value,
                std::optional<Timestamp> timestamp = {});
  /// These three delete every version up to and including `up_to`.
  Mutation& DeleteRow(std::optional<Timestamp> up_to = {});
  Mutation& DeleteFamily(std::string_view family, std::optional<Timestamp> up_to = {});
  Mutation& DeleteColumn(std::string_view column, std::optional<Timestamp> up_to = {});
  /// Deletes one version of a column: the newest, if no timestamp is given.
  Mutation& DeleteVersion(std::string_view column, std::optional<Timestamp> timestamp = {});
  /// Deletes that version of every column in the family.
  Mutation& DeleteFamilyVersion(std::string_view family, Timestamp timestamp);

  const std::string& key() const { return key_; }
  const WriteOptions& options() const { return options_; }
  const std::vector<Change>& changes() const { return changes_; }

 private:
  Mutation& Add(Change::Kind kind, std::string_view column, std::optional<Timestamp> timestamp,
                std::string_view value = {});

  std::string key_;
  WriteOptions options_;
  std::vector<Change> changes_;
};

/// A test of a column's newest value. Values compare as unsigned bytes.
struct Condition {
  /// Read as "the stored value is ... `value`".
  enum class Is { kLess, kLessOrEqual, kEqual, kNotEqual, kGreaterOrEqual, kGreater };

  std::string column{};
  Is is = Is::kEqual;
  /// HBase can't tell an empty value from an absent one, so only kEqual takes "".
  std::string value{};

  static Condition Equals(std::string_view column, std::string_view value) {
    return {.column = std::string(column), .value = std::string(value)};
  }
  /// The column is absent or empty.
  static Condition Absent(std::string_view column) { return Equals(column, ""); }
};

}  // namespace hbase_client
