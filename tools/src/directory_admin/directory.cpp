#include <hbase_client/directory.h>

#include "api/access.h"
#include "base/errors.h"
#include "directory_admin/balance.h"
#include "directory_admin/shard_servers.h"
#include "mover/zone_mover.h"
#include "table/live_table.h"

namespace hbase_client::inline tools {
namespace {

using namespace internal::tools;
using internal::Access;
using internal::ClusterOf;
using internal::DeadlineOf;
using internal::InContext;
using internal::LiveOf;
using internal::ZoneMover;
using keycodec::DirectoryMap;

void CheckIsDirectory(const internal::Route& route) {
  if (route.codec().kind() != keycodec::Codec::Kind::kDirectory) {
    internal::Fail(ErrorCode::kCodecMismatch,
                   "it is not a directory: its codec is " + route.codec().spec());
  }
}

ShardServers ShardServersOf(const Table& table) {
  return ShardServers(ClusterOf(table).backend().Regions(table.name(), DeadlineOf(table)));
}

template <typename Move>
MoveReport WithMover(const Table& table, const MoveOptions& options, Move move) {
  return InContext("move zones of", table.name(), "", [&] {
    internal::LiveTable& live = LiveOf(table);
    // A move must know how many versions the families keep now.
    const auto route = live.Refreshed(DeadlineOf(table)).route;
    if (!options.dry_run) route->rules.VerifyWritable();
    CheckIsDirectory(*route);
    ZoneMover mover({live.stored(), route->codec()}, route->layout().families,
                    live.cluster()->key_clock()->cluster(), Access::TimeoutOf(table), options);
    MoveReport report = move(mover);
    // Refresh the route, so that Table::codec() returns the new map.
    live.router().AcquireFreshMap({}, DeadlineOf(table));
    return report;
  });
}

}  // namespace

Directory::Directory(Table table) : table_(std::move(table)) {
  InContext("open", table_.name(), "", [&] { CheckIsDirectory(*LiveOf(table_).route()); });
}

std::uint32_t Directory::shards() const { return table_.codec().buckets(); }

DirectoryState Directory::State() const {
  return InContext("read the map of", table_.name(), "", [&] {
    const auto route = LiveOf(table_).router().AcquireFreshMap({}, DeadlineOf(table_)).route;
    CheckIsDirectory(*route);
    const internal::StoredMap& stored = route->map->stored();
    return DirectoryState{.map = route->map->map(),
                          .lease = stored.lease,
                          .moves = internal::MovesOf(stored),
                          .frozen = stored.frozen()};
  });
}

DirectorySurvey Directory::Survey(const SurveyOptions& options) const {
  return InContext("survey", table_.name(), "", [&] {
    DirectorySurvey survey{.state = State()};
    const DirectoryMap& map = survey.state.map;
    const auto counts = CountRows(table_, map, std::nullopt, options);
    auto servers = ShardServersOf(table_).ServersOf(map);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      survey.zones.push_back({.entry = map.entries()[i],
                              .servers = std::move(servers[i]),
                              .rows = counts[i].all.rows,
                              .recent_rows = counts[i].all.recent_rows});
    }
    return survey;
  });
}

BalanceProposal Directory::Balance(const BalanceOptions& options) const {
  return InContext("balance", table_.name(), "", [&] {
    const DirectoryMap map = State().map;
    const auto delimiter = options.delimiter ? options.delimiter : CommonDelimiter(map);
    BalanceProposal proposal =
        ProposeBalance(map, CountRows(table_, map, delimiter, options.survey),
                       options.by_recent ? &RowCount::recent_rows : &RowCount::rows);
    proposal.crowded =
        ShardServersOf(table_).Crowded(proposal.after, [this](const wire::Region& region) {
          return EncodedNameOf(ClusterOf(table_).backend(), region, DeadlineOf(table_));
        });
    return proposal;
  });
}

MoveReport Directory::Set(std::string_view prefix, std::uint32_t shard,
                          const MoveOptions& options) const {
  return WithMover(table_, options, [&](ZoneMover& mover) {
    return mover.Apply(DirectoryMap(shards(), {{.prefix = std::string(prefix), .shard = shard}}));
  });
}

MoveReport Directory::Apply(const DirectoryMap& wanted, const MoveOptions& options) const {
  return WithMover(table_, options, [&](ZoneMover& mover) {
    // The map that was given may be for more shards than the table has.
    return mover.Apply(DirectoryMap(shards(), wanted.entries()));
  });
}

MoveReport Directory::Resume(const MoveOptions& options) const {
  return WithMover(table_, options, [](ZoneMover& mover) { return mover.Resume(); });
}

}  // namespace hbase_client::inline tools
