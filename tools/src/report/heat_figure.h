#pragma once

#include <string_view>

#include <hbase_client/heat_map.h>
#include "report/markup.h"

namespace hbase_client::internal::tools {

/// A heat map with its axes and, below it, the busiest server's share in each window.
Markup HeatFigure(std::string_view title, const HeatMap& map);

/// Sets figures side by side, and says how to read them.
Markup HeatFigures(const Markup& figures);

}  // namespace hbase_client::internal::tools
