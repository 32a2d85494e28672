#pragma once

#include <algorithm>
#include <cstddef>

#include <hbase_client/advise.h>
#include "advise/write_log.h"
#include "sample/survey.h"

namespace hbase_client::internal::tools {

/// A hot table is often on fewer servers than its cluster has, and Thrift can't list those.
inline std::size_t DefaultServers(std::size_t in_use) {
  return std::clamp<std::size_t>(in_use, 4, AdviseOptions::kMostServers);
}

/// The keys' shape says which codecs would keep their reads cheap, and in what order to prefer
/// them. The first that spreads the replayed writes nearly as well as a hash of the whole key wins.
/// `log` has at least kFewestKeys.
Advice Advise(const WriteLog& log, std::size_t servers);

/// Advice on all of a table's rows, or on its recent ones alone if the others would hide their
/// hot spot. Requires a survey with a codec, and its `log` with at least kFewestKeys.
Advice AdviseOnSurvey(const Survey& survey, const WriteLog& log, std::size_t servers);

}  // namespace hbase_client::internal::tools
