#pragma once

#include <vector>

#include <hbase_client/directory.h>
#include "directory_admin/zone_counts.h"

namespace hbase_client::internal::tools {

/// All of a proposal but `crowded`. `counts` has an element for each entry of `map`, and `load`
/// says which of its numbers to even out.
///
/// It takes one zone or subzone at a time from the fullest shard to the emptiest: the one that
/// narrows their gap most, if that is worth the rows.
BalanceProposal ProposeBalance(const keycodec::DirectoryMap& map,
                               const std::vector<ZoneCount>& counts,
                               std::uint64_t RowCount::* load);

}  // namespace hbase_client::internal::tools
