#include "routing/route.h"

namespace hbase_client::internal {

bool Route::SameTable(const Route& other) const {
  return layout().marker == other.layout().marker &&
         (!map || (other.map && map->table_id() == other.map->table_id()));
}

RouteCheck CheckRoute(const Lease& used, const Lease& newest, Moment moment, const MapTest& test) {
  const Route& now = *newest.route;
  if (!used.route->SameTable(now)) return RouteCheck::kTableChanged;
  if (!now.map || now.map == used.route->map || test(*now.map)) return RouteCheck::kGood;
  // A mover honours the lease that the call left under. Whoever restores a snapshot does not.
  const bool honoured =
      moment < used.map_until && now.map->revision() > used.route->map->revision();
  return honoured ? RouteCheck::kGood : RouteCheck::kZoneMoved;
}

}  // namespace hbase_client::internal
