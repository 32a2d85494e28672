#include <algorithm>
#include <numeric>
#include <utility>

#include <keycodec/escape.h>
#include "check/diagnose.h"
#include "sample/recent_writes.h"
#include "text/wording.h"

namespace hbase_client::internal::tools {
namespace {

using Kind = Diagnosis::Finding::Kind;

constexpr std::size_t kLongestPadding = 256;

/// Whether a region boundary separates the buckets that start at `before` and `start`. Other tools
/// split at a bucket's number without the separator, and Phoenix pads the number with zeros.
bool AreApart(const std::vector<Region>& regions, std::string_view before,
              const std::string& start) {
  const std::string padded = start + std::string(kLongestPadding, '\0');
  const std::string& edge =
      std::prev(std::ranges::upper_bound(regions, padded, {}, &Region::start))->start;
  const std::string_view stem(edge.data(), edge.find_last_not_of('\0') + 1);
  return edge >= start || (start.starts_with(stem) && !before.starts_with(stem));
}

// Each of these four gives its finding's text, or "" if all is well.

std::string UnsplitBuckets(const Survey& survey) {
  if (!survey.codec) return "";
  const std::vector<std::string> starts = survey.codec->SplitPoints();
  std::size_t sharing = 0;
  for (std::string_view before; const std::string& start : starts) {
    if (!AreApart(survey.regions, std::exchange(before, start), start)) ++sharing;
  }
  if (sharing == 0) return "";
  return "The regions don't match the buckets: " + WithCommas(sharing) + " of the " +
         Counted(starts.size() + 1, "bucket") +
         " share a region with the one before, and so a server. Split the table in the HBase shell "
         "at the keys that `hbsalt splits` prints, or copy it to a new table.";
}

std::string SkewedBuckets(const Survey& survey, const RowCounts& counts) {
  const std::vector<double>& buckets = counts.by_bucket;
  const double rows = std::reduce(buckets.begin(), buckets.end());
  if (rows == 0) return "";
  std::vector<const SampledRow*> sampled;
  sampled.reserve(survey.sample.rows.size());
  for (const SampledRow& row : survey.sample.rows) sampled.push_back(&row);
  const auto largest = std::ranges::max_element(buckets);
  const double share = *largest / rows;
  if (JudgeBalance(share, buckets.size(), counts.exact ? rows : EffectiveSampleSize(sampled)) !=
      Balance::kLopsided) {
    return "";
  }
  const bool sharded = survey.codec->kind() == keycodec::Codec::Kind::kDirectory;
  const auto number = largest - buckets.begin() + (sharded ? 1 : 0);
  return (sharded ? "Shard " : "Bucket ") + std::to_string(number) + " holds " + Percent(share) +
         " of the rows, where an even share is " +
         Percent(1 / static_cast<double>(buckets.size())) + ".";
}

std::string MisplacedRows(const Survey& survey, const RowCounts& counts) {
  if (counts.misplaced_rows == 0) return "";
  return (counts.exact ? "" : "At least ") + Counted(counts.misplaced_rows, "row") +
         (counts.misplaced_rows == 1 ? " is" : " are") + " not where " + survey.codec->spec() +
         " puts " + (counts.misplaced_rows == 1 ? "it" : "them") +
         ": something wrote to the table without the codec. Gets miss such a row, and a scan of "
         "the whole table fails at it.";
}

std::string UnevenServers(const Diagnosis& diagnosis) {
  const auto fullest = std::ranges::max(diagnosis.servers, {}, &Diagnosis::ServerLoad::regions);
  const std::size_t regions = diagnosis.regions.size();
  const std::size_t servers = diagnosis.servers.size();
  const std::size_t fair = (regions + servers - 1) / servers;
  if (regions == 1 || (servers > 1 && 2 * fullest.regions <= 3 * fair)) return "";
  return keycodec::Escape(fullest.server) + " holds " + WithCommas(fullest.regions) + " of the " +
         Counted(regions, "region") +
         (servers == 1 ? ". If the cluster has other servers, " : "; ") +
         "`balancer` in the HBase shell moves some away.";
}

std::string NextCommand(const Diagnosis& diagnosis) {
  const auto found = [&](Kind kind) {
    return std::ranges::count(diagnosis.findings, kind, &Diagnosis::Finding::kind) != 0;
  };
  const std::string& table = diagnosis.table;
  if (found(Kind::kUnfinishedMove)) return "hbsalt directory resume " + table;
  if (found(Kind::kMisplacedRows)) return "hbsalt repair " + table;
  if (found(Kind::kUnsplitBuckets))
    return "hbsalt splits --codec " + ShellWord(diagnosis.codec->spec());
  if (!diagnosis.hot() && !found(Kind::kSkewedBuckets)) return "";
  if (diagnosis.codec && diagnosis.codec->kind() == keycodec::Codec::Kind::kDirectory) {
    return "hbsalt directory balance " + table;
  }
  return "hbsalt advise --table " + table;
}

}  // namespace

void AddFindings(const Survey& survey, const RowCounts& counts, Diagnosis& diagnosis) {
  const auto add = [&](Kind kind, std::string text) {
    if (!text.empty()) diagnosis.findings.push_back({kind, std::move(text)});
  };
  if (!survey.marker_error.empty()) {
    add(Kind::kBadMarker, "The table can't be opened: " + survey.marker_error + ".");
  }
  if (counts.moving) {
    add(Kind::kUnfinishedMove,
        "A move of zones is running or was interrupted; its spare copies of rows are not counted. "
        "Unless it is still running, resume it.");
  }
  add(Kind::kUnsplitBuckets, UnsplitBuckets(survey));
  add(Kind::kSkewedBuckets, SkewedBuckets(survey, counts));
  add(Kind::kMisplacedRows, MisplacedRows(survey, counts));
  add(Kind::kUnevenServers, UnevenServers(diagnosis));
  diagnosis.next = NextCommand(diagnosis);
}

}  // namespace hbase_client::internal::tools
