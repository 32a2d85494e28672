#include "tests/support/differential/oracle.h"

#include <keycodec/escape.h>
#include "api/access.h"
#include "backend/backend.h"
#include "table/cluster.h"
#include "tests/support/differential/dice.h"

namespace hbase_client::test {
namespace {

using keycodec::Escape;

constexpr int kMoreThanAnyTableHas = 100'000;

internal::Deadline Soon() { return internal::After(std::chrono::minutes(1)); }

template <typename Request, typename Options>
Request Selecting(const Options& options) {
  Request request;
  for (const std::string& name : options.columns) {
    const std::size_t colon = name.find(':');
    wire::Column& column = request.columns.emplace_back();
    column.family = name.substr(0, colon);
    if (colon != std::string::npos) column.__set_qualifier(name.substr(colon + 1));
    request.__isset.columns = true;
  }
  if (!options.filter.empty()) request.__set_filter(options.filter);
  request.__set_max_versions(options.versions);
  if (options.time_range) {
    request.time_range.min = options.time_range->min;
    request.time_range.max = options.time_range->max;
    request.__isset.time_range = true;
  }
  return request;
}

/// A bound below `key` with no short key between them; "" if no key is below it.
std::string JustBelow(std::string key) {
  if (key.empty() || key.back() == '\0') return key.substr(0, key.size() - 1);
  key.back() = static_cast<char>(key.back() - 1);
  return key.append(32, '\xFF');
}

}  // namespace

std::string Render(const std::optional<Row>& row) {
  if (!row) return "no row";
  std::string text = Escape(row->key());
  for (const Cell& cell : row->cells()) {
    text += ' ' + Escape(cell.family) + ':' + Escape(cell.qualifier) + '@';
    text += cell.timestamp < World::kDatedLimit ? std::to_string(cell.timestamp) : "now";
    text += '=' + Escape(cell.value);
  }
  return text;
}

internal::Backend& BackendOf(const Client& client) {
  return internal::Access::ClusterOf(client)->backend();
}

std::optional<Row> Oracle::Get(const std::string& key, const GetOptions& options) const {
  auto get = Selecting<wire::Get>(options);
  get.row = key;
  Row row = BackendOf(client_).Get(table_, {get}, Soon()).front();
  if (row.cells().empty()) return std::nullopt;
  return row;
}

std::vector<Row> Oracle::Scan(const keycodec::RowRange& range, const ScanOptions& options) const {
  if (range.empty() || (range.stop() && JustBelow(*range.stop()).empty())) return {};
  auto scan = Selecting<wire::Scan>(options);
  const std::string stop = range.stop().value_or("");
  scan.__set_start(options.reverse ? JustBelow(stop) : range.start());
  scan.__set_stop(options.reverse ? JustBelow(range.start()) : stop);
  scan.__set_reversed(options.reverse);
  scan.__set_limit(kMoreThanAnyTableHas);
  scan.__set_caching(kMoreThanAnyTableHas);
  return BackendOf(client_).ReadPage(table_, {scan, kMoreThanAnyTableHas}, Soon()).rows;
}

}  // namespace hbase_client::test
