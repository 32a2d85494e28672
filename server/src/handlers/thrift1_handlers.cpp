// HBase's Thrift1 API. Many of its calls are variants that differ only in their arguments, so one
// function serves each group of variants.

#include <algorithm>
#include <array>

#include <hbase_client/wire/Thrift1.h>
#include <keycodec/escape.h>
#include "backend/requests.h"
#include "base/errors.h"
#include "base/names.h"
#include "base/page.h"
#include "handlers/handler.h"
#include "handlers/thrift1_batch.h"
#include "handlers/thrift1_requests.h"
#include "protocol/thrift1_forms.h"

namespace hbase_client::internal::server {
namespace {

using enum Effect;

template <typename Call>
Timestamp TimestampIn(const Call& call) {
  if constexpr (requires { call.timestamp; }) return call.timestamp;
  return kLatest;
}

template <typename Call>
std::vector<std::string> ColumnsIn(const Call& call) {
  if constexpr (requires { call.columns; }) return call.columns;
  if constexpr (requires { call.column; }) return {call.column};
  return {};
}

template <typename Call>
Cells GetCells(Session& session, Call& call) {
  wire::Get get = LiftGet(std::move(call.row), ColumnsIn(call), TimestampIn(call), call.attributes);
  if constexpr (requires { call.versions; }) get.__set_max_versions(call.versions);
  return {session.Get(call.table, std::move(get))};
}

template <typename Call>
RowResults GetRows(Session& session, Call& call) {
  std::vector<std::string> keys;
  if constexpr (requires { call.rows; }) {
    keys = std::move(call.rows);
  } else {
    keys.push_back(std::move(call.row));
  }
  const wire::Get pattern = LiftGet("", ColumnsIn(call), TimestampIn(call), call.attributes);
  session.ExpectCopies(keys.size(), WireSize(pattern));
  std::vector<wire::Get> gets(keys.size(), pattern);
  for (std::size_t i = 0; i < keys.size(); ++i) gets[i].row = std::move(keys[i]);
  return {session.Get(call.table, std::move(gets))};
}

template <typename First, typename Second>
void ApplyInTurn(Session& session, const std::string& name, std::vector<First>&& first,
                 std::vector<Second>&& second) {
  const std::shared_ptr<LiveTable> table = session.Open(name);
  const Deadline deadline = session.deadline();
  const bool one_step = first.empty() || second.empty();
  if (!one_step) {
    table->Verified([&](const auto& rules) { rules.VerifyEach(std::span(second)); }, deadline);
  }
  if (!first.empty()) table->Apply(std::move(first), deadline);
  if (!second.empty()) WritePart(one_step, [&] { table->Apply(std::move(second), deadline); });
}

// For a single row, HBase applies the deletes before the puts, and skips a put with no qualifier.
template <typename Call>
void MutateRow(Session& session, Call& call) {
  Writes writes;
  writes.Add(call.row, call.mutations);
  writes.SetForAll(TimestampIn(call), call.attributes);
  if (writes.unqualified_puts != 0) {
    session.cluster().Log(LogLevel::kWarning, "mutateRow in table " + keycodec::Quote(call.table) +
                                                  ": as in HBase, a put that names a family and no "
                                                  "qualifier was passed over");
  }
  ApplyInTurn(session, call.table, std::move(writes.deletes), std::move(writes.puts));
}

// In a batch, HBase refuses a put with no qualifier. It also applies puts before deletes, which
// loses a put that follows a delete of its row. This handler keeps the caller's order instead.
template <typename Call>
void MutateRows(Session& session, Call& call) {
  session.ExpectCopies(call.rows, WireSize(LiftRowDelete("", kLatest, call.attributes)));
  Writes& writes = call.writes;
  writes.SetForAll(call.timestamp, call.attributes);
  if (writes.unqualified_puts != 0) FailWithoutQualifier();
  ApplyInTurn(session, call.table, std::move(writes.deletes), std::move(writes.puts));
}

bool CheckAndPut(Session& session, wire1::Thrift1_checkAndPut_args& call) {
  call.put.is_delete = false;  // HBase ignores it.
  Writes writes;
  writes.Add(call.row, std::span(&call.put, 1));
  writes.SetForAll(kLatest, call.attributes);
  if (writes.puts.empty()) FailWithoutQualifier();
  wire::RowMutations mutations;
  mutations.row = call.row;
  mutations.mutations.emplace_back().__set_put(writes.puts.front());
  return session.Open(call.table)
      ->Mutate(std::move(mutations), LiftCheck(call.column, call.value), session.deadline());
}

template <typename Call>
void DeleteAll(Session& session, Call& call) {
  wire::Delete deletion;
  if constexpr (requires { call.column; }) {
    deletion = LiftColumnDelete(call.row, call.column, TimestampIn(call), call.attributes);
  } else {
    deletion = LiftRowDelete(call.row, TimestampIn(call), call.attributes);
  }
  session.Open(call.table)->Apply(One(std::move(deletion)), session.deadline());
}

template <typename Call>
Row Increment(Session& session, const Call& call) {
  return session.Open(call.table)
      ->Modify(LiftIncrement(call.row, call.column, call.amount), session.deadline());
}

std::int64_t AtomicIncrement(Session& session, wire1::Thrift1_atomicIncrement_args& call) {
  if (!ColumnName(call.column).qualifier) call.column += ':';
  return CounterValue(Increment(session, call), call.column);
}

void IncrementEach(Session& session, const std::vector<wire1::Increment>& increments) {
  for (const wire1::Increment& increment : increments) {
    InContext("increment", increment.table, increment.row, [&] {
      WritePart(&increment == &increments.front(), [&] { Increment(session, increment); });
    });
  }
}

Cells Append(Session& session, wire1::Thrift1_append_args& call) {
  const std::string table = call.append.table;
  return InContext("append", table, "", [&] {
    return Cells{
        session.Open(table)->Modify(LiftAppend(std::move(call.append)), session.deadline())};
  });
}

template <typename Call>
std::int32_t OpenScanner(Session& session, Call& call) {
  wire1::Scan scan;
  scan.columns = std::move(call.columns);
  scan.__set_timestamp(TimestampIn(call));
  if constexpr (requires { call.start; }) scan.start = std::move(call.start);
  if constexpr (requires { call.stop; }) scan.stop = std::move(call.stop);
  if constexpr (requires { call.prefix; }) {
    scan.stop = keycodec::RowRange::Prefix(call.prefix).stop().value_or("");
    scan.start = std::move(call.prefix);
  }
  return session.OpenScanner(call.table, LiftScan(std::move(scan), call.attributes));
}

RowResults Fetch(Session& session, std::int32_t scanner, std::int32_t count) {
  OpenScanners::Fetched fetched = session.Fetch(scanner, count);
  return {std::move(fetched.results.rows), fetched.sorted};
}

/// A region's name is "TABLE,START,ID"; the hash that HBase adds is not known here.
wire1::Region LowerRegion(const wire::RegionLocation& location) {
  const wire::Region& region = location.region;
  wire1::Region lowered;
  lowered.start = region.start;
  lowered.stop = region.stop;
  lowered.id = region.id;
  lowered.name = region.table + "," + region.start + "," + std::to_string(region.id);
  lowered.version = 1;
  lowered.host = location.server.host;
  lowered.port = location.server.port;
  return lowered;
}

std::string TableOfRegion(const std::string& name) { return name.substr(0, name.find(',')); }

wire1::Region FindRegion(Session& session, wire1::Thrift1_getRegionInfo_args& call) {
  const std::string& key = call.meta_key;
  const std::size_t first = key.find(',');
  const std::size_t last = key.rfind(',');
  if (first == last) Fail(ErrorCode::kInvalidArgument, "give the row as TABLE,KEY,ID");
  const std::string row = key.substr(first + 1, last - first - 1);
  return LowerRegion(session.catalog().RegionOf(TableOfRegion(key), row));
}

void CreateTable(Session& session, wire1::Thrift1_createTable_args& call) {
  wire::TableDescriptor descriptor;
  descriptor.name = ToWireName(call.table);
  descriptor.families.resize(call.families.size());
  descriptor.__isset.families = true;
  std::ranges::transform(call.families, descriptor.families.begin(), thrift1::LiftFamily);
  for (const wire::FamilyDescriptor& family : descriptor.families) {
    if (family.attributes.empty()) continue;
    const auto& [setting, name] = *family.attributes.begin();
    Fail(ErrorCode::kInvalidArgument,
         keycodec::Quote(name) + " is not a " + setting + " that Thrift can give a new table");
  }
  session.catalog().Create(descriptor, {});
}

template <typename Call>
void Compact(Session& session, Call& call) {
  session.catalog().Compact(TableOfRegion(call.table_or_region));
}

std::vector<Handler> RowHandlers() {
  return {
      {"get", kNone, GetCells<wire1::Thrift1_get_args>},
      {"getVer", kNone, GetCells<wire1::Thrift1_getVer_args>},
      {"getVerTs", kNone, GetCells<wire1::Thrift1_getVerTs_args>},
      {"getRow", kNone, GetRows<wire1::Thrift1_getRow_args>},
      {"getRowTs", kNone, GetRows<wire1::Thrift1_getRowTs_args>},
      {"getRowWithColumns", kNone, GetRows<wire1::Thrift1_getRowWithColumns_args>},
      {"getRowWithColumnsTs", kNone, GetRows<wire1::Thrift1_getRowWithColumnsTs_args>},
      {"getRows", kNone, GetRows<wire1::Thrift1_getRows_args>},
      {"getRowsTs", kNone, GetRows<wire1::Thrift1_getRowsTs_args>},
      {"getRowsWithColumns", kNone, GetRows<wire1::Thrift1_getRowsWithColumns_args>},
      {"getRowsWithColumnsTs", kNone, GetRows<wire1::Thrift1_getRowsWithColumnsTs_args>},

      {"mutateRow", kRows, MutateRow<wire1::Thrift1_mutateRow_args>},
      {"mutateRowTs", kRows, MutateRow<wire1::Thrift1_mutateRowTs_args>},
      {"mutateRows", kRows, MutateRows<RowBatchArguments<false>>},
      {"mutateRowsTs", kRows, MutateRows<RowBatchArguments<true>>},
      {"checkAndPut", kRows, CheckAndPut},
      {"deleteAll", kRows, DeleteAll<wire1::Thrift1_deleteAll_args>},
      {"deleteAllTs", kRows, DeleteAll<wire1::Thrift1_deleteAllTs_args>},
      {"deleteAllRow", kRows, DeleteAll<wire1::Thrift1_deleteAllRow_args>},
      {"deleteAllRowTs", kRows, DeleteAll<wire1::Thrift1_deleteAllRowTs_args>},
      {"atomicIncrement", kRows, AtomicIncrement},
      {"increment", kRows,
       [](Session& s, wire1::Thrift1_increment_args& call) { IncrementEach(s, {call.increment}); }},
      {"incrementRows", kRows,
       [](Session& s, wire1::Thrift1_incrementRows_args& call) {
         IncrementEach(s, call.increments);
       }},
      {"append", kRows, Append},

      {"scannerOpen", kNone, OpenScanner<wire1::Thrift1_scannerOpen_args>},
      {"scannerOpenTs", kNone, OpenScanner<wire1::Thrift1_scannerOpenTs_args>},
      {"scannerOpenWithStop", kNone, OpenScanner<wire1::Thrift1_scannerOpenWithStop_args>},
      {"scannerOpenWithStopTs", kNone, OpenScanner<wire1::Thrift1_scannerOpenWithStopTs_args>},
      {"scannerOpenWithPrefix", kNone, OpenScanner<wire1::Thrift1_scannerOpenWithPrefix_args>},
      {"scannerOpenWithScan", kNone,
       [](Session& s, wire1::Thrift1_scannerOpenWithScan_args& call) {
         const bool sorted = call.scan.sort_columns;
         return s.OpenScanner(call.table, LiftScan(std::move(call.scan), call.attributes), sorted);
       }},
      {"scannerGet", kNone,
       [](Session& s, wire1::Thrift1_scannerGet_args& call) { return Fetch(s, call.scanner, 1); }},
      {"scannerGetList", kNone,
       [](Session& s, wire1::Thrift1_scannerGetList_args& call) {
         return Fetch(s, call.scanner, call.rows);
       }},
      {"scannerClose", kNone,
       [](Session& s, wire1::Thrift1_scannerClose_args& call) {
         if (!s.CloseScanner(call.scanner)) throw NoSuchScanner();
       }},
  };
}

std::vector<Handler> TableHandlers() {
  return {
      {"getTableNames", kNone, [](Session& s, SkippedArguments&) { return s.catalog().List(); }},
      {"getTableNamesWithIsTableEnabled", kNone,
       [](Session& s, SkippedArguments&) {
         std::map<std::string, bool> tables;
         for (const std::string& name : s.catalog().List()) {
           if (const auto enabled = s.catalog().EnabledIfExists(name)) tables[name] = *enabled;
         }
         return tables;
       }},
      {"isTableEnabled", kNone,
       [](Session& s, wire1::Thrift1_isTableEnabled_args& call) {
         return s.catalog().IsEnabled(call.table);
       }},
      {"getColumnDescriptors", kNone,
       [](Session& s, wire1::Thrift1_getColumnDescriptors_args& call) {
         std::map<std::string, wire1::FamilyDescriptor> families;
         for (const wire::FamilyDescriptor& family : s.catalog().Describe(call.table).families) {
           families[family.name + ":"] = thrift1::LowerFamily(family);
         }
         return families;
       }},
      {"getTableRegions", kNone,
       [](Session& s, wire1::Thrift1_getTableRegions_args& call) {
         const std::vector<wire::RegionLocation> locations = s.catalog().Regions(call.table);
         std::vector<wire1::Region> regions(locations.size());
         std::ranges::transform(locations, regions.begin(), LowerRegion);
         return regions;
       }},
      {"getRegionInfo", kNone, FindRegion},
      {"getThriftServerType", kNone,
       [](Session&, SkippedArguments&) -> std::int32_t { return wire1::ServerType::kThrift1; }},
      {"getClusterId", kNone,
       [](Session& s, SkippedArguments&) { return s.cluster().backend().ClusterId(s.deadline()); }},

      {"createTable", kSchema, CreateTable},
      {"enableTable", kSchema,
       [](Session& s, wire1::Thrift1_enableTable_args& call) {
         s.catalog().SetEnabled(call.table, true);
       }},
      {"disableTable", kSchema,
       [](Session& s, wire1::Thrift1_disableTable_args& call) {
         s.catalog().SetEnabled(call.table, false);
       }},
      {"deleteTable", kSchema,
       [](Session& s, wire1::Thrift1_deleteTable_args& call) { s.catalog().Delete(call.table); }},
      {"compact", kSchema, Compact<wire1::Thrift1_compact_args>},
      {"majorCompact", kSchema, Compact<wire1::Thrift1_majorCompact_args>},
  };
}

// Thrift1's exceptions are Thrift2's on the wire, and AlreadyExists is like IllegalArgument.
void FailCall(std::string_view method, const Error& error, ReplyWriter& out) {
  constexpr std::int16_t kAlreadyExists = 3;
  constexpr auto kDeclareIllegalArgument =
      std::to_array<std::string_view>({"mutateRow", "mutateRowTs", "mutateRows", "mutateRowsTs",
                                       "checkAndPut", "atomicIncrement", "createTable"});
  wire::IllegalArgument illegal;
  illegal.__set_message(error.what());
  if (error.code() == ErrorCode::kTableExists && method == "createTable") {
    out.Return(illegal, kAlreadyExists);
  } else if (error.code() == ErrorCode::kInvalidArgument &&
             std::ranges::count(kDeclareIllegalArgument, method) != 0) {
    out.Return(illegal, kIllegalArgument);
  } else {
    out.Return(ToIoError(error), kIoError);
  }
}

}  // namespace

const Handlers& Thrift1Handlers() {
  static const Handlers handlers{"Thrift1", {RowHandlers(), TableHandlers()}, FailCall};
  return handlers;
}

}  // namespace hbase_client::internal::server
