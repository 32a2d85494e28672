#include <charconv>
#include <ostream>

#include <boost/algorithm/hex.hpp>

#include <hbase_client/directory.h>
#include <keycodec/escape.h>
#include "base/errors.h"
#include "csv/csv_reader.h"
#include "text/line_reader.h"

namespace hbase_client::inline tools {
namespace {

using namespace internal::tools;
using keycodec::DirectoryMap;

/// Returns the trimmed field. A prefix that begins or ends with a space must spell it \x20.
std::string FieldIn(const CsvReader& csv, std::size_t column) {
  return std::string(Trimmed(csv.field(column).value_or("")));
}

std::uint32_t NumberIn(const CsvReader& csv, std::size_t column, const std::string& what) {
  const std::string text = FieldIn(csv, column);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view rest(end);
  // A spreadsheet may give a whole number decimal places.
  const bool whole = rest.empty() || rest == ".0" || rest == ".00" || rest == ",0" || rest == ",00";
  if (error != std::errc() || !whole) {
    FailAtLine(csv.line(), "the " + what + " must be a whole number from 1, not " +
                               (text.empty() ? "empty" : keycodec::Quote(text)));
  }
  return number;
}

std::string PrefixIn(const CsvReader& csv, std::size_t column) try {
  return DirectoryMap::ParsePrefix(FieldIn(csv, column));
} catch (const keycodec::Error& error) {
  FailAtLine(csv.line(), error.what());
}

/// Uses \xNN escapes, since quotes would not stop a spreadsheet from running a prefix as a formula.
std::string AsField(const std::string& prefix) {
  const std::string typed = DirectoryMap::FormatPrefix(prefix);
  std::string field;
  for (const char& byte : typed) {
    // Spreadsheets in much of the world begin a cell after a semicolon too.
    const bool first = field.empty() || field.back() == ';';
    const std::string_view special = first ? ",\" =+-@" : ",\"";
    const bool escape =
        special.find(byte) != std::string_view::npos || (byte == ' ' && &byte == &typed.back());
    field += escape ? "\\x" + boost::algorithm::hex(std::string(1, byte)) : std::string(1, byte);
  }
  return field;
}

}  // namespace

DirectoryMap ReadDirectoryMap(std::istream& csv, std::uint32_t shards) {
  LineReader lines(csv);
  CsvReader reader(lines, {.required = {"prefix", "shard"},
                           .assumed_header = {"prefix", "shard", "generation"}});
  const std::size_t prefix = *reader.Find("prefix");
  const std::size_t shard = *reader.Find("shard");
  const std::optional<std::size_t> generation = reader.Find("generation");

  std::vector<DirectoryMap::Entry> entries;
  std::vector<std::uint64_t> line_of;
  while (entries.size() <= DirectoryMap::kMaxEntries && reader.Next()) {
    const bool has_generation = generation && !FieldIn(reader, *generation).empty();
    entries.push_back(
        {.prefix = PrefixIn(reader, prefix),
         .shard = NumberIn(reader, shard, "shard"),
         .generation = has_generation ? NumberIn(reader, *generation, "generation") : 1});
    line_of.push_back(reader.line());
  }
  if (entries.empty()) {
    internal::Fail(ErrorCode::kInvalidArgument,
                   "the map has no entries; each is a line such as ZA#,1");
  }
  try {
    return {shards, std::move(entries)};
  } catch (const keycodec::MapError& error) {
    FailAtLine(line_of[error.entry()], error.what());
  }
}

void WriteDirectoryMap(std::ostream& csv, const DirectoryMap& map, bool with_generations) {
  csv << (with_generations ? "prefix,shard,generation\n" : "prefix,shard\n");
  for (const DirectoryMap::Entry& entry : map.entries()) {
    csv << AsField(entry.prefix) << ',' << std::to_string(entry.shard);
    if (with_generations) csv << ',' << std::to_string(entry.generation);
    csv << '\n';
  }
}

}  // namespace hbase_client::inline tools
