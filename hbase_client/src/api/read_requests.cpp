#include "api/read_requests.h"

#include <algorithm>

#include <boost/algorithm/hex.hpp>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

using keycodec::RowRange;

std::string_view TokenPrefix(bool reversed) { return reversed ? "below-" : "above-"; }

/// Copies the options that gets and scans have in common.
template <typename Options, typename Read>
void SetSelection(const Options& options, Read& read) {
  for (const std::string& name : options.columns) {
    const ColumnName parts(name);
    wire::Column& column = read.columns.emplace_back();
    column.family = parts.family;
    if (parts.qualifier) column.__set_qualifier(std::string(*parts.qualifier));
    read.__isset.columns = true;
  }
  // Whole families go last: a later entry for one column would narrow the read to that column.
  std::ranges::partition(read.columns, [](const wire::Column& it) { return it.__isset.qualifier; });
  if (!options.filter.empty()) read.__set_filter(options.filter);
  if (options.versions != 1) read.__set_max_versions(options.versions);
  if (options.time_range) {
    read.time_range.min = options.time_range->min;
    read.time_range.max = options.time_range->max;
    read.__isset.time_range = true;
  }
  if (!options.authorizations.empty()) {
    read.authorizations.__set_labels(options.authorizations);
    read.__isset.authorizations = true;
  }
  if (!options.attributes.empty()) read.__set_attributes(options.attributes);
}

/// The last key that the resumed scan returned; empty if there is none.
std::string ResumeKey(const ScanOptions& options) {
  if (options.resume_token.empty()) return "";
  if (options.unordered) {
    Fail(ErrorCode::kInvalidArgument, "an unordered scan can't take a resume token");
  }
  return FromResumeToken(options.resume_token, options.reverse);
}

}  // namespace

wire::Get ToGet(std::string_view key, const GetOptions& options) {
  wire::Get get;
  get.row = key;
  SetSelection(options, get);
  return get;
}

ScanRequest ToScanRequest(const RowRange& range, const ScanOptions& options,
                          Clock::duration page_timeout) {
  if (options.unordered && options.reverse) {
    Fail(ErrorCode::kInvalidArgument, "a scan can't be both unordered and reversed");
  }
  ScanRequest request{.range = range.Beyond(ResumeKey(options), options.reverse),
                      .limit = options.limit,
                      .unordered = options.unordered,
                      .allow_full_scan = options.allow_full_scan,
                      .keys_only = options.keys_only,
                      .page_rows = options.page_rows,
                      .page_timeout = page_timeout};
  SetSelection(options, request.scan);
  if (options.reverse) request.scan.__set_reversed(true);
  if (!options.cache_blocks) request.scan.__set_cache_blocks(false);
  return request;
}

std::string ToResumeToken(std::string_view last_key, bool reversed) {
  std::string token(TokenPrefix(reversed));
  boost::algorithm::hex_lower(last_key, std::back_inserter(token));
  return token;
}

std::string FromResumeToken(std::string_view token, bool reversed) {
  if (token.starts_with(TokenPrefix(!reversed))) {
    Fail(ErrorCode::kInvalidArgument, "the resume token is from a scan in the other direction");
  }
  const std::string_view prefix = TokenPrefix(reversed);
  const std::string_view hex = token.substr(std::min(prefix.size(), token.size()));
  if (!token.starts_with(prefix) || hex.size() % 2 != 0 ||
      hex.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
    Fail(ErrorCode::kInvalidArgument, keycodec::Quote(token) + " is not a resume token");
  }
  return boost::algorithm::unhex(std::string(hex));
}

}  // namespace hbase_client::internal
