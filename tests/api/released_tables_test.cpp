// Tables that a release stored must read whole for ever. released_tables.tsv holds their bytes.

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include <gmock/gmock.h>

#include <keycodec/escape.h>
#include "api/access.h"
#include "base/names.h"
#include "table/cluster.h"
#include "tests/support/api_fixture.h"

namespace hbase_client::test {
namespace {

using internal::ColumnName;
using keycodec::Codec;
using keycodec::RowRange;

struct FileCell {
  std::string key{};
  std::string column{};
  Timestamp timestamp = 0;
  std::string value{};
};

struct FileTable {
  std::string spec{};
  /// How many versions each family keeps.
  std::map<std::string, int> families{};
  std::vector<FileCell> cells{};
};

struct File {
  std::vector<FileCell> written{};
  std::map<std::string, FileTable> tables{};
};

std::string ReadBytes(std::istream& fields) {
  std::string text;
  fields >> text;
  return keycodec::Unescape(text);
}

FileCell ReadCell(std::istream& fields) {
  FileCell cell{.key = ReadBytes(fields), .column = ReadBytes(fields)};
  fields >> cell.timestamp;
  cell.value = ReadBytes(fields);
  return cell;
}

File ReadFile() {
  std::ifstream lines(HBSALT_SOURCE_DIR "/tests/api/released_tables.tsv");
  if (!lines) throw std::runtime_error("can't read released_tables.tsv");
  File file;
  std::string table;
  for (std::string line; std::getline(lines, line);) {
    if (line.empty() || line.starts_with('#')) continue;
    std::istringstream fields(line);
    const std::string kind = ReadBytes(fields);
    if (kind == "wrote") {
      file.written.push_back(ReadCell(fields));
    } else if (kind == "table") {
      fields >> table;
      fields >> file.tables[table].spec;
    } else if (kind == "family") {
      const std::string family = ReadBytes(fields);
      fields >> file.tables.at(table).families[family];
    } else if (kind == "cell") {
      file.tables.at(table).cells.push_back(ReadCell(fields));
    } else {
      fields.setstate(std::ios::failbit);
    }
    if (!fields) throw std::runtime_error("a bad line in released_tables.tsv: " + line);
  }
  return file;
}

const File& Released() {
  static const File kFile = ReadFile();
  return kFile;
}

std::vector<std::string> TableNames() {
  std::vector<std::string> names;
  for (const auto& [name, table] : Released().tables) names.push_back(name);
  return names;
}

/// A cell's column, timestamp and value.
using Version = std::tuple<std::string, Timestamp, std::string>;
using KeyAndCells = std::pair<std::string, std::vector<Version>>;

KeyAndCells Contents(const Row& row) {
  KeyAndCells contents;
  contents.first = row.key();
  for (const Cell& cell : row.cells()) {
    contents.second.emplace_back(std::string(cell.family) + ":" + std::string(cell.qualifier),
                                 cell.timestamp, cell.value);
  }
  return contents;
}

/// What a plain table with these families would give to a read of `versions`, in key order.
std::vector<KeyAndCells> WrittenRows(const FileTable& table, int versions) {
  std::vector<FileCell> cells = Released().written;
  std::ranges::sort(cells, {},
                    [](const FileCell& cell) { return std::pair(cell.column, -cell.timestamp); });
  std::map<std::string, std::vector<Version>> rows;
  std::map<std::pair<std::string, std::string>, int> seen;
  for (const FileCell& cell : cells) {
    const int kept = table.families.at(std::string(ColumnName(cell.column).family));
    if (++seen[{cell.key, cell.column}] > std::min(versions, kept)) continue;
    rows[cell.key].emplace_back(cell.column, cell.timestamp, cell.value);
  }
  return {rows.begin(), rows.end()};
}

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture a parameter.
class ReleasedTable : public ApiTest, public ::testing::WithParamInterface<std::string> {
 protected:
  /// Creates the table and stores its cells through the gateway, so that no codec has a part in it.
  std::string Load(const FileTable& table) {
    internal::Cluster& cluster = *internal::Access::ClusterOf(client());
    std::string name = NewTableName();
    wire::TableDescriptor descriptor;
    descriptor.name = internal::ToWireName(name);
    descriptor.__isset.families = true;
    for (const auto& [family, versions] : table.families) {
      descriptor.families.emplace_back().name = family;
      descriptor.families.back().__set_max_versions(versions);
    }
    cluster.backend().CreateTable(descriptor, {}, cluster.NewDeadline());

    std::vector<wire::Put> puts;
    for (const FileCell& cell : table.cells) {
      const ColumnName column(cell.column);
      puts.emplace_back().row = cell.key;
      wire::Cell& stored = puts.back().cells.emplace_back();
      stored.family = column.family;
      stored.qualifier = column.qualifier.value();
      stored.value = cell.value;
      stored.__set_timestamp(cell.timestamp);
    }
    cluster.backend().Put(name, puts, cluster.NewDeadline());
    return name;
  }

  /// No codec is given, except that a custom one needs its function.
  Table Open(const std::string& name, Codec::Kind kind) const {
    if (kind != Codec::Kind::kCustom) return client().OpenTable(name);
    const auto last_byte = [](std::string_view key) {
      return static_cast<unsigned char>(key.back()) % 4U;
    };
    return client().OpenTable(name, Codec::Custom("lastbyte", 4, last_byte));
  }
};

TEST_P(ReleasedTable, GivesExactlyTheRowsThatWereWritten) {
  const FileTable& stored = Released().tables.at(GetParam());
  const Codec codec = Codec::Parse(stored.spec);
  const Table table = Open(Load(stored), codec.kind());
  EXPECT_TRUE(table.codec().StoresLike(codec)) << table.codec().spec();

  for (const int versions : {1, kAllVersions}) {
    const std::vector<KeyAndCells> written = WrittenRows(stored, versions);
    ASSERT_THAT(written, ::testing::SizeIs(6));
    // A table of reversed keys has no ordered scan.
    const bool unordered = !codec.keeps_key();
    std::vector<KeyAndCells> scanned;
    for (const Row& row :
         table.Scan(RowRange::All(), {.unordered = unordered, .versions = versions})) {
      scanned.push_back(Contents(row));
    }
    if (unordered) std::ranges::sort(scanned);
    EXPECT_EQ(scanned, written);
    for (const KeyAndCells& row : written) {
      EXPECT_EQ(Contents(table.Get(row.first, {.versions = versions}).value_or(Row())), row);
    }
    EXPECT_EQ(table.Count(), written.size());
  }
  EXPECT_FALSE(table.Get("ZA#ann#0009"));
}

INSTANTIATE_TEST_SUITE_P(Each, ReleasedTable, ::testing::ValuesIn(TableNames()),
                         [](const auto& table) { return table.param; });

}  // namespace
}  // namespace hbase_client::test
