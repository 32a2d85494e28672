#pragma once

#include <functional>
#include <memory>

#include "directory/map_revision.h"
#include "encoding/encoded_table.h"
#include "routing/request_rules.h"

namespace hbase_client::internal {

/// Where a table's keys are stored, and what may be asked of it: one state of its descriptor and,
/// for a directory, one revision of its map. Immutable; safe to share between threads.
struct Route {
  /// Holds the layout, and the codec with its map.
  RequestRules rules;
  /// Null unless the table is a directory whose map has been read.
  std::shared_ptr<const MapRevision> map{};
  /// Makes calls by this route.
  std::unique_ptr<EncodedTable> table{};

  const Layout& layout() const { return rules.layout(); }
  const keycodec::Codec& codec() const { return rules.codec(); }

  bool any_frozen() const { return map && map->any_frozen(); }
  /// Whether a write to `key` must wait for a zone's move.
  bool Frozen(std::string_view key) const { return map && map->Frozen(key); }

  /// Whether `other` records the same codec and, for a directory, is of the same table.
  bool SameTable(const Route& other) const;
};

/// Gives the route that is under lease now.
using CurrentRoute = std::function<std::shared_ptr<const Route>()>;

/// A route, and how long it can be relied on.
///
/// A mover writes each revision of a map to every map row, and then waits one lease before relying
/// on it. So if any map row holds revision R when asked at time T, R is valid until T + lease.
/// Likewise a descriptor that is read at T is valid until T + kLayoutLease.
struct Lease {
  std::shared_ptr<const Route> route{};
  Clock::time_point layout_until{};
  Clock::time_point map_until = Clock::time_point::max();

  Clock::time_point until() const { return std::min(layout_until, map_until); }
  bool Covers(Clock::time_point moment) const { return moment < until(); }
};

/// Tests whether a revision of a directory's map would have sent a call where it went.
using MapTest = std::function<bool(const MapRevision&)>;

enum class RouteCheck { kGood, kTableChanged, kZoneMoved };

/// Whether a call sent under `used` went to the right place, if it took effect as late as `moment`.
/// `newest` must cover that moment. Does no I/O and reads no clock.
RouteCheck CheckRoute(const Lease& used, const Lease& newest, Clock::time_point moment,
                      const MapTest& test);

}  // namespace hbase_client::internal
