#include "import/row_builder.h"

#include <algorithm>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/names.h"
#include "csv/csv_reader.h"
#include "text/line_reader.h"

namespace hbase_client::internal::tools {
namespace {

using keycodec::Quote;

bool Holds(const auto& items, const auto& item) {
  return std::ranges::find(items, item) != items.end();
}

/// Whether `name` is like "firstName", whose case is deliberate, unlike that of "NAME" or "Name".
bool IsCamelCase(const std::string& name) {
  const auto hump = [](char a, char b) { return a >= 'a' && a <= 'z' && b >= 'A' && b <= 'Z'; };
  return std::ranges::adjacent_find(name, hump) != name.end();
}

}  // namespace

RowBuilder::RowBuilder(const RowSource& source, const ImportOptions& options,
                       const TableDescription& table)
    : source_(source), options_(options) {
  std::ranges::transform(table.families, std::back_inserter(families_), &Family::name);
  if (options.family && !Holds(families_, *options.family)) {
    Fail(ErrorCode::kFamilyNotFound,
         "the table has no family " + Quote(*options.family) + "; it has " + QuoteAll(families_));
  }
  const std::optional<char> delimiter = table.codec.delimiter();
  if (options.key_columns.size() > 1 && !options.join && !delimiter) {
    Fail(ErrorCode::kInvalidArgument, "the codec " + table.codec.spec() +
                                          " has no delimiter, so say what goes between the parts "
                                          "of the key (--join)");
  }
  join_ = options.join.value_or(std::string(1, delimiter.value_or('\0')));
  join_is_delimiter_ = delimiter && join_ == std::string(1, *delimiter);
  if (!source.names().empty()) MapNames();
}

void RowBuilder::MapNames() {
  const bool lower = MapKeyNames();
  lowered_names_ = lowered_names_ || lower;
  const std::vector<std::string>& names = source_.names();
  columns_.clear();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (Holds(key_fields_, i)) continue;
    if (Holds(options_.key_columns, names[i])) {
      FailAtLine(source_.line(), Quote(names[i]) + " is there twice");
    }
    if (names[i].empty()) continue;
    columns_.push_back({.field = i, .name = ColumnFor(lower ? LowerCase(names[i]) : names[i])});
  }
  std::ranges::sort(columns_, {}, &Column::name);
  const auto twice = std::ranges::adjacent_find(columns_, {}, &Column::name);
  if (twice != columns_.end()) {
    FailAtLine(source_.line(), "two fields would both be stored in " + Quote(twice->name));
  }
}

/// Finds the key columns, and returns whether the other names must be put in lower case. HBase's
/// qualifiers are case-sensitive, so this matters if a key column matched only by ignoring case.
bool RowBuilder::MapKeyNames() {
  const std::vector<std::string>& names = source_.names();
  bool lower = false;
  key_fields_.clear();
  for (const std::string& wanted : options_.key_columns) {
    const std::optional<std::size_t> field = FindName(names, wanted, source_.line());
    if (!field) {
      FailAtLine(source_.line(), "the key needs " + Quote(wanted) + ", and this row has " +
                                     (names.empty() ? "nothing" : QuoteAll(names)));
    }
    key_fields_.push_back(*field);
    if (names[*field] == wanted) continue;
    if (wanted != LowerCase(wanted) || options_.escaped ||
        std::ranges::any_of(names, IsCamelCase)) {
      FailAtLine(source_.line(),
                 "the file spells " + Quote(wanted) + " as " + Quote(names[*field]) +
                     ", and letter case matters in HBase's column names; name the key column as "
                     "the file does to store its names as they are");
    }
    lower = true;
  }
  return lower;
}

std::string RowBuilder::ColumnFor(const std::string& name) const {
  std::string storage;
  std::string column(Decoded(name, storage));
  const ColumnName parts(column);
  if (parts.qualifier && Holds(families_, parts.family)) return column;
  if (options_.family) return *options_.family + ':' + column;
  if (!parts.qualifier && families_.size() == 1) return families_.front() + ':' + column;
  FailAtLine(source_.line(),
             Quote(column) + " does not begin with one of the table's families, " +
                 QuoteAll(families_) +
                 "; name it FAMILY:QUALIFIER, or choose a family for such columns (--family)",
             ErrorCode::kFamilyNotFound);
}

void RowBuilder::Build() {
  if (source_.names_changed()) MapNames();
  BuildKey();
  cells_.clear();
  for (Column& column : columns_) {
    if (const std::optional<std::string_view> text = source_.field(column.field)) {
      cells_.push_back({.column = column.name, .value = Decoded(*text, column.unescaped_value)});
    }
  }
  if (cells_.empty()) {
    FailAtLine(source_.line(), "the row " + Quote(key_) +
                                   " has only a key, and HBase keeps no row without a value");
  }
}

void RowBuilder::BuildKey() {
  key_.clear();
  for (std::size_t i = 0; i < key_fields_.size(); ++i) {
    const auto fail = [&](const std::string& fault) {
      FailAtLine(source_.line(), "the key column " + Quote(options_.key_columns[i]) + fault);
    };
    const std::string_view part =
        Decoded(source_.field(key_fields_[i]).value_or(""), unescaped_key_part_);
    if (part.empty()) fail(" is empty");
    key_ += part;
    if (i + 1 == key_fields_.size()) break;
    if (join_is_delimiter_ && part.find(join_) != std::string_view::npos) {
      fail(" holds " + Quote(part) + ", which the codec's delimiter would cut in two");
    }
    key_ += join_;
  }
}

std::string_view RowBuilder::Decoded(std::string_view text, std::string& storage) const try {
  if (!options_.escaped || text.find('\\') == std::string_view::npos) return text;
  return storage = keycodec::Unescape(text);
} catch (const keycodec::Error& error) {
  FailAtLine(source_.line(), error.what());
}

}  // namespace hbase_client::internal::tools
