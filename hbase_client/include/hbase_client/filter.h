#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <hbase_client/row.h>

/// Builds text in HBase's filter language from any bytes, with no quoting left to the caller:
///
///     using namespace hbase_client::filter;
///     table.Scan(range, {.filter = KeyPrefix(user) && ColumnIs("d:kind", Equals("click"))});
///
/// docs/filters.md says which filters each codec takes.
namespace hbase_client::filter {

/// Read as "the stored bytes are ... the given ones", in unsigned byte order.
enum class Op { kLess, kLessOrEqual, kEqual, kNotEqual, kGreaterOrEqual, kGreater };

/// A test of a key, a family, a qualifier or a value.
struct Match {
  Op op = Op::kEqual;
  /// "type:bytes", unquoted.
  std::string comparator{};
};

Match Compare(Op op, std::string_view bytes);
Match Equals(std::string_view bytes);
/// Compares only as many of the stored bytes as `prefix` has.
Match ComparePrefix(Op op, std::string_view prefix);
Match StartsWith(std::string_view prefix);
/// These three read the stored bytes as UTF-8. Contains ignores case. The regex is Java's, and may
/// match anywhere.
Match Contains(std::string_view text);
Match Regex(std::string_view pattern);
Match RegexIgnoringCase(std::string_view pattern);
/// The opposite test.
Match operator!(Match match);

/// A filter expression. It converts to the string that GetOptions and ScanOptions take.
class Filter {
 public:
  /// The empty filter. Combining it by && or || gives the other operand, so a loop can start here.
  Filter() = default;
  /// Text in the filter language, made safe to combine. Throws Error if it is malformed.
  static Filter Parse(std::string_view text);

  const std::string& text() const { return text_; }
  operator std::string() const { return text_; }

  friend Filter operator&&(Filter left, const Filter& right);
  friend Filter operator||(Filter left, const Filter& right);

 private:
  friend struct Composer;
  Filter(std::string text, std::string outermost)
      : text_(std::move(text)), outermost_(std::move(outermost)) {}

  std::string text_;
  /// The outermost operator; "" for a single filter.
  std::string outermost_;
};

// Rows, by key.

Filter Key(const Match& match);
Filter KeyPrefix(std::string_view prefix);
/// Ends the scan after `last_key`, in the scan's direction.
Filter InclusiveStop(std::string_view last_key);
/// At most this many rows.
Filter Page(std::int64_t rows);

// Rows, by a column, which is named "family:qualifier". The read must include that column.

struct ColumnIsOptions {
  /// Pass rows that lack the column. HBase's own default is true.
  bool keep_if_missing = false;
  /// Pass a row if any version matches, not only the newest.
  bool any_version = false;
  /// Leave the column itself out of the rows returned.
  bool omit_column = false;
};

/// Whole rows whose `column` matches: SingleColumnValueFilter.
Filter ColumnIs(std::string_view column, const Match& match, ColumnIsOptions options = {});

// Cells. A row is returned with only its matching cells, and is left out if it has none.

Filter FamilyName(const Match& match);
Filter Qualifier(const Match& match);
Filter QualifierPrefix(std::string_view prefix);
/// Qualifiers with any of these prefixes, of which there must be at least one.
Filter QualifierPrefixes(std::vector<std::string> prefixes);
/// An empty bound is open.
Filter QualifierRange(std::string_view min, bool min_included, std::string_view max,
                      bool max_included);
Filter Value(const Match& match);
/// The cells of `column` that match, and no others.
Filter ColumnCells(std::string_view column, const Match& match);
Filter Timestamps(const std::vector<Timestamp>& timestamps);
/// Cells that share a timestamp with a version of `column`, or with one that matches.
Filter WrittenWith(std::string_view column, bool omit_column = false);
Filter WrittenWith(std::string_view column, const Match& match, bool omit_column = false);
/// The newest cell of `limit` columns of each row, after the first `offset`.
Filter ColumnPage(int limit, int offset = 0);
Filter FirstCellOnly();
/// Cells with their values emptied.
Filter WithoutValues();

/// Drops a whole row if `filter` rejects any of its cells.
Filter Skip(const Filter& filter);
/// Ends the read where `filter` first rejects something.
Filter While(const Filter& filter);

}  // namespace hbase_client::filter
