#pragma once

#include <algorithm>
#include <cstddef>

#include <hbase_client/advise.h>
#include "advise/write_log.h"
#include "sample/survey.h"

namespace hbase_client::internal::tools {

/// Assumes at least 4 servers: a hot table often uses only a few, and Thrift can't list the rest.
inline std::size_t DefaultServers(std::size_t in_use) {
  return std::clamp<std::size_t>(in_use, 4, AdviseOptions::kMostServers);
}

/// Tries the codecs that keep reads cheap for keys of this shape, best first. Recommends the first
/// that spreads the replayed writes nearly as well as a hash of the whole key. `log` must have at
/// least kMinKeys keys.
Advice Advise(const WriteLog& log, std::size_t servers);

/// Advises on all of a table's rows, or only on the recent ones if older rows would hide a hot
/// spot. `survey` must have a codec, and `log` must have at least kMinKeys keys.
Advice AdviseOnSurvey(const Survey& survey, const WriteLog& log, std::size_t servers);

}  // namespace hbase_client::internal::tools
