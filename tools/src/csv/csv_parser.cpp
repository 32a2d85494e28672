#include "csv/csv_parser.h"

#include <new>

#include <csv.h>

namespace hbase_client::internal::tools {
namespace {

constexpr unsigned char kLenient = CSV_REPALL_NL | CSV_EMPTY_IS_NULL;
constexpr unsigned char kStrict = kLenient | CSV_STRICT;

}  // namespace

CsvParser::CsvParser(CsvDialect dialect) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), kStrict);
  csv_set_delim(parser_.get(), dialect.separator);
  csv_set_blk_size(parser_.get(), 1 << 16);
  if (!dialect.quotes) csv_set_quote(parser_.get(), '\0');  // LineReader lets no NUL through.
  if (!dialect.padded) csv_set_space_func(parser_.get(), [](unsigned char) { return 0; });
}

CsvParser::~CsvParser() { csv_free(parser_.get()); }

CsvParser::Outcome CsvParser::Parse(LineReader& lines, std::size_t most_bytes) {
  bytes_.clear();
  extents_.clear();
  complete_ = false;
  std::size_t size = 0;
  while (const std::optional<std::string_view> line = lines.Next()) {
    // Inside quotes a line's ending is data, and is kept as it is.
    const std::string_view ending = lines.ending().empty() ? "\n" : lines.ending();
    if (!Feed(*line) || !Feed(ending.substr(0, 1))) return Outcome::kTextAfterQuote;
    if (complete_) {
      ViewFields();
      return Outcome::kRecord;
    }
    Feed(ending.substr(1));
    size += line->size() + ending.size();
    if (size > most_bytes) break;
  }
  return size == 0 ? Outcome::kEnd : Outcome::kUnclosedQuote;
}

/// Parses strictly, because in lenient mode libcsv swallows the rows that follow `"a"b`. A quote
/// inside an unquoted field, as in `5" disk`, is unambiguous and is still accepted.
bool CsvParser::Feed(std::string_view text) {
  const auto on_field = [](void* data, std::size_t size, void* context) {
    auto* self = static_cast<CsvParser*>(context);
    if (data) self->bytes_.append(static_cast<const char*>(data), size);
    self->extents_.push_back({.size = size, .present = data != nullptr});
  };
  const auto on_record = [](int, void* self) { static_cast<CsvParser*>(self)->complete_ = true; };
  const auto consume = [&](std::size_t size) {
    text.remove_prefix(csv_parse(parser_.get(), text.data(), size, on_field, on_record, this));
  };
  for (consume(text.size()); !text.empty(); consume(text.size())) {
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0) return false;
    csv_set_opts(parser_.get(), kLenient);
    consume(1);
    csv_set_opts(parser_.get(), kStrict);
  }
  return true;
}

void CsvParser::ViewFields() {
  fields_.clear();
  const char* at = bytes_.data();
  for (const Extent& extent : extents_) {
    fields_.push_back(extent.present ? CsvField(std::in_place, at, extent.size) : std::nullopt);
    at += extent.size;
  }
}

}  // namespace hbase_client::internal::tools
