// HBase's Thrift2 API. Its structs are the library's own, so most calls only pass them on.

#include <algorithm>

#include <hbase_client/wire/Thrift2.h>
#include "backend/requests.h"
#include "handlers/handler.h"

namespace hbase_client::internal::server {
namespace {

using enum Effect;
using Names = std::vector<std::string>;

/// HBase's gateway fails on these too, without saying why.
void RefuseExistenceOnly(const wire::Get& get) {
  if (get.existence_only) {
    Fail(ErrorCode::kUnsupported, "existence_only has no result to give; call exists or existsAll");
  }
}

wire::RowMutations Alone(std::string row, wire::Mutation mutation) {
  wire::RowMutations mutations;
  mutations.row = std::move(row);
  mutations.mutations.push_back(std::move(mutation));
  return mutations;
}

template <typename Arguments>
bool CheckAndMutate(Session& session, Arguments& call, wire::CompareOp::type op,
                    wire::RowMutations mutations) {
  if (mutations.row != call.row) {
    Fail(ErrorCode::kInvalidArgument, "the row that is checked must be the row that is changed");
  }
  const Check check{std::move(call.family), std::move(call.qualifier), op, std::move(call.value)};
  return session.Open(call.table)->Mutate(std::move(mutations), check, session.deadline());
}

[[noreturn]] void RefuseSystemTables() {
  Fail(ErrorCode::kUnsupported, "HBase's own tables are not listed here");
}

template <typename Arguments>
Names Matching(Session& session, const Arguments& call) {
  if (call.with_system) RefuseSystemTables();
  return session.catalog().ListMatching(call.__isset.regex ? std::optional(call.regex)
                                                           : std::nullopt);
}

std::vector<wire::NamespaceDescriptor> Namespaces(Session& session) {
  return session.cluster().backend().ListNamespaces(session.deadline());
}

wire::NamespaceDescriptor FindNamespace(Session& session, const std::string& name) {
  for (wire::NamespaceDescriptor& descriptor : Namespaces(session)) {
    if (descriptor.name == name) return std::move(descriptor);
  }
  Fail(ErrorCode::kNamespaceNotFound, "the namespace does not exist");
}

Names InNamespace(Session& session, const std::string& name_space) {
  if (name_space == "hbase") RefuseSystemTables();
  Names names = session.catalog().ListIn(name_space);
  if (names.empty() && name_space != "default") FindNamespace(session, name_space);
  return names;
}

std::vector<wire::TableName> ToWireNames(const Names& names) {
  std::vector<wire::TableName> parts(names.size());
  std::ranges::transform(names, parts.begin(), ToWireName);
  return parts;
}

/// Leaves out the tables that do not exist.
std::vector<wire::TableDescriptor> DescribeAll(Session& session, const Names& names) {
  std::vector<wire::TableDescriptor> descriptors;
  for (const std::string& name : names) {
    try {
      descriptors.push_back(session.catalog().Describe(name));
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kTableNotFound) throw;
    }
  }
  return descriptors;
}

void RefuseSlowLog(Session&, SkippedArguments&) {
  Fail(ErrorCode::kUnsupported, "the slow log is not served, since it shows stored keys");
}

std::vector<Handler> RowHandlers() {
  return {
      {"exists", kNone,
       [](Session& s, wire::Thrift2_exists_args& call) -> bool {
         return s.Open(call.table)->Exists(One(std::move(call.get)), s.deadline()).front();
       }},
      {"existsAll", kNone,
       [](Session& s, wire::Thrift2_existsAll_args& call) {
         return s.Open(call.table)->Exists(call.gets, s.deadline());
       }},
      {"get", kNone,
       [](Session& s, wire::Thrift2_get_args& call) {
         RefuseExistenceOnly(call.get);
         return Result{s.Get(call.table, std::move(call.get))};
       }},
      {"getMultiple", kNone,
       [](Session& s, wire::Thrift2_getMultiple_args& call) {
         std::ranges::for_each(call.gets, RefuseExistenceOnly);
         return Results{s.Get(call.table, std::move(call.gets))};
       }},

      {"put", kRows,
       [](Session& s, wire::Thrift2_put_args& call) {
         s.Open(call.table)->Apply(One(std::move(call.put)), s.deadline());
       }},
      {"putMultiple", kRows,
       [](Session& s, wire::Thrift2_putMultiple_args& call) {
         s.Open(call.table)->Apply(std::move(call.puts), s.deadline());
       }},
      {"deleteSingle", kRows,
       [](Session& s, wire::Thrift2_deleteSingle_args& call) {
         s.Open(call.table)->Apply(One(std::move(call.deletion)), s.deadline());
       }},
      {"deleteMultiple", kRows,
       [](Session& s, wire::Thrift2_deleteMultiple_args& call) {
         s.Open(call.table)->Apply(std::move(call.deletions), s.deadline());
         return std::vector<wire::Delete>();
       }},
      {"increment", kRows,
       [](Session& s, wire::Thrift2_increment_args& call) {
         return Result{s.Open(call.table)->Modify(std::move(call.increment), s.deadline())};
       }},
      {"append", kRows,
       [](Session& s, wire::Thrift2_append_args& call) {
         return Result{s.Open(call.table)->Modify(std::move(call.append), s.deadline())};
       }},
      {"mutateRow", kRows,
       [](Session& s, wire::Thrift2_mutateRow_args& call) {
         s.Open(call.table)->Mutate(std::move(call.mutations), std::nullopt, s.deadline());
       }},

      {"checkAndPut", kRows,
       [](Session& s, wire::Thrift2_checkAndPut_args& call) {
         wire::Mutation put;
         put.__set_put(call.put);
         return CheckAndMutate(s, call, wire::CompareOp::kEqual,
                               Alone(call.put.row, std::move(put)));
       }},
      {"checkAndDelete", kRows,
       [](Session& s, wire::Thrift2_checkAndDelete_args& call) {
         wire::Mutation deletion;
         deletion.__set_deletion(call.deletion);
         return CheckAndMutate(s, call, wire::CompareOp::kEqual,
                               Alone(call.deletion.row, std::move(deletion)));
       }},
      {"checkAndMutate", kRows,
       [](Session& s, wire::Thrift2_checkAndMutate_args& call) {
         return CheckAndMutate(s, call, call.op, std::move(call.mutations));
       }},

      {"getScannerResults", kNone,
       [](Session& s, wire::Thrift2_getScannerResults_args& call) {
         return s.ScanOnce(call.table, std::move(call.scan), call.rows);
       }},
      {"openScanner", kNone,
       [](Session& s, wire::Thrift2_openScanner_args& call) {
         return s.OpenScanner(call.table, std::move(call.scan));
       }},
      {"getScannerRows", kNone,
       [](Session& s, wire::Thrift2_getScannerRows_args& call) {
         return s.Fetch(call.scanner, call.rows).results;
       }},
      {"closeScanner", kNone,
       [](Session& s, wire::Thrift2_closeScanner_args& call) { s.CloseScanner(call.scanner); }},
  };
}

std::vector<Handler> LookupHandlers() {
  return {
      {"getRegionLocation", kNone,
       [](Session& s, wire::Thrift2_getRegionLocation_args& call) {
         return s.catalog().RegionOf(call.table, call.row);
       }},
      {"getAllRegionLocations", kNone,
       [](Session& s, wire::Thrift2_getAllRegionLocations_args& call) {
         return s.catalog().Regions(call.table);
       }},

      {"tableExists", kNone,
       [](Session& s, wire::Thrift2_tableExists_args& call) {
         return s.catalog().EnabledIfExists(FromWireName(call.table)).has_value();
       }},
      {"isTableEnabled", kNone,
       [](Session& s, wire::Thrift2_isTableEnabled_args& call) {
         return s.catalog().IsEnabled(FromWireName(call.table));
       }},
      {"isTableDisabled", kNone,
       [](Session& s, wire::Thrift2_isTableDisabled_args& call) {
         return !s.catalog().IsEnabled(FromWireName(call.table));
       }},
      {"isTableAvailable", kNone,
       [](Session& s, wire::Thrift2_isTableAvailable_args& call) {
         return s.catalog().IsAvailable(FromWireName(call.table), {});
       }},
      {"isTableAvailableWithSplit", kNone,
       [](Session& s, wire::Thrift2_isTableAvailableWithSplit_args& call) {
         return s.catalog().IsAvailable(FromWireName(call.table), call.splits);
       }},

      {"getTableDescriptor", kNone,
       [](Session& s, wire::Thrift2_getTableDescriptor_args& call) {
         return s.catalog().Describe(FromWireName(call.table));
       }},
      {"getTableDescriptors", kNone,
       [](Session& s, wire::Thrift2_getTableDescriptors_args& call) {
         Names names(call.tables.size());
         std::ranges::transform(call.tables, names.begin(), FromWireName);
         return DescribeAll(s, names.empty() ? s.catalog().List() : names);
       }},
      {"getTableDescriptorsByPattern", kNone,
       [](Session& s, wire::Thrift2_getTableDescriptorsByPattern_args& call) {
         return DescribeAll(s, Matching(s, call));
       }},
      {"getTableDescriptorsByNamespace", kNone,
       [](Session& s, wire::Thrift2_getTableDescriptorsByNamespace_args& call) {
         return DescribeAll(s, InNamespace(s, call.name_space));
       }},
      {"getTableNamesByPattern", kNone,
       [](Session& s, wire::Thrift2_getTableNamesByPattern_args& call) {
         return ToWireNames(Matching(s, call));
       }},
      {"getTableNamesByNamespace", kNone,
       [](Session& s, wire::Thrift2_getTableNamesByNamespace_args& call) {
         return ToWireNames(InNamespace(s, call.name_space));
       }},

      {"listNamespaces", kNone,
       [](Session& s, SkippedArguments&) {
         Names names;
         for (const auto& descriptor : Namespaces(s)) names.push_back(descriptor.name);
         return names;
       }},
      {"listNamespaceDescriptors", kNone,
       [](Session& s, SkippedArguments&) { return Namespaces(s); }},
      {"getNamespaceDescriptor", kNone,
       [](Session& s, wire::Thrift2_getNamespaceDescriptor_args& call) {
         return FindNamespace(s, call.name);
       }},

      {"getThriftServerType", kNone,
       [](Session&, SkippedArguments&) -> std::int32_t { return wire::ServerType::kThrift2; }},
      {"getClusterId", kNone,
       [](Session& s, SkippedArguments&) { return s.cluster().backend().ClusterId(s.deadline()); }},
      {"getSlowLogResponses", kNone, RefuseSlowLog},
      {"clearSlowLogResponses", kNone, RefuseSlowLog},
  };
}

std::vector<Handler> SchemaHandlers() {
  return {
      {"createTable", kSchema,
       [](Session& s, wire::Thrift2_createTable_args& call) {
         s.catalog().Create(call.descriptor, call.splits);
       }},
      {"modifyTable", kSchema,
       [](Session& s, wire::Thrift2_modifyTable_args& call) {
         s.catalog().Modify(call.descriptor);
       }},
      {"enableTable", kSchema,
       [](Session& s, wire::Thrift2_enableTable_args& call) {
         s.catalog().SetEnabled(FromWireName(call.table), true);
       }},
      {"disableTable", kSchema,
       [](Session& s, wire::Thrift2_disableTable_args& call) {
         s.catalog().SetEnabled(FromWireName(call.table), false);
       }},
      {"truncateTable", kSchema,
       [](Session& s, wire::Thrift2_truncateTable_args& call) {
         s.catalog().Truncate(FromWireName(call.table));
       }},
      {"deleteTable", kSchema,
       [](Session& s, wire::Thrift2_deleteTable_args& call) {
         s.catalog().Delete(FromWireName(call.table));
       }},
      {"addColumnFamily", kSchema,
       [](Session& s, wire::Thrift2_addColumnFamily_args& call) {
         s.catalog().AddFamily(FromWireName(call.table), call.family);
       }},
      {"modifyColumnFamily", kSchema,
       [](Session& s, wire::Thrift2_modifyColumnFamily_args& call) {
         s.catalog().ModifyFamily(FromWireName(call.table), call.family);
       }},
      {"deleteColumnFamily", kSchema,
       [](Session& s, wire::Thrift2_deleteColumnFamily_args& call) {
         s.catalog().DeleteFamily(FromWireName(call.table), call.family);
       }},

      {"createNamespace", kSchema,
       [](Session& s, wire::Thrift2_createNamespace_args& call) {
         CheckNamespaceName(call.descriptor.name);
         s.cluster().backend().CreateNamespace(call.descriptor, s.deadline());
       }},
      {"modifyNamespace", kSchema,
       [](Session& s, wire::Thrift2_modifyNamespace_args& call) {
         s.cluster().backend().ModifyNamespace(call.descriptor, s.deadline());
       }},
      {"deleteNamespace", kSchema,
       [](Session& s, wire::Thrift2_deleteNamespace_args& call) {
         s.cluster().backend().DeleteNamespace(call.name, s.deadline());
       }},
  };
}

void FailCall(std::string_view /*method*/, const Error& error, ReplyWriter& out) {
  out.Return(ToIoError(error), kIoError);
}

}  // namespace

const Handlers& Thrift2Handlers() {
  static const Handlers handlers{
      "Thrift2", {RowHandlers(), LookupHandlers(), SchemaHandlers()}, FailCall};
  return handlers;
}

}  // namespace hbase_client::internal::server
