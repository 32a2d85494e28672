#include "batching/put_splitter.h"

#include <algorithm>
#include <exception>
#include <map>
#include <string>
#include <utility>

#include "backend/regions.h"
#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr std::size_t kCellsPerPart = 1000;
constexpr std::size_t kMaxParts = 4;
/// One batch leaves most of the pool to other callers.
constexpr std::size_t kConnectionsPerPart = 4;

/// Whether every gateway accepts a put of this form. A batch with any other put is not split, so
/// that if it is refused, none of it has been applied.
bool MaySplit(const wire::Put& put) { return IsBatchable(put) && Thrift2OnlyFeature(put).empty(); }

bool MayHaveApplied(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const Error& error) {
    return error.may_have_applied();
  }
  return true;
}

/// Throws what a single write of all the parts would throw. An applied part's entry is null.
void CombineOutcomes(const std::vector<std::exception_ptr>& failures) {
  const auto failed = std::ranges::find_if(failures, [](const auto& one) { return bool(one); });
  if (failed == failures.end()) return;
  WritePart(/*first=*/std::ranges::none_of(failures, MayHaveApplied),
            [&] { std::rethrow_exception(*failed); });
}

}  // namespace

RegionMap::RegionMap(const std::vector<wire::RegionLocation>& locations) {
  using Server = std::pair<std::string, std::int32_t>;
  std::map<KeyHead, Server> holders{{0, Server()}};
  for (const wire::RegionLocation& location : PrimaryRegions(locations)) {
    holders[KeyHeadOf(location.region.start)] = {location.server.host, location.server.port};
  }
  std::map<Server, std::vector<std::size_t>> held;
  for (const auto& [start, server] : holders) {
    if (start != 0) splits_.push_back(start);
    held[server].push_back(splits_.size());
  }
  for (auto& [server, numbers] : held) servers_.push_back(std::move(numbers));
}

std::vector<RegionMap::Part> RegionMap::Cut(std::span<const wire::Put> puts,
                                            std::size_t most) const {
  std::vector<Part> by_region(regions());
  for (std::size_t position = 0; position < puts.size(); ++position) {
    const auto next = std::ranges::upper_bound(splits_, KeyHeadOf(puts[position].row));
    by_region[next - splits_.begin()].push_back(position);
  }

  // With the servers' rows laid end to end, a server joins the part in which its middle lies.
  std::vector<Part> parts(most);
  std::size_t before = 0;
  for (const std::vector<std::size_t>& held : servers_) {
    std::size_t rows = 0;
    for (const std::size_t region : held) rows += by_region[region].size();
    if (rows == 0) continue;
    Part& part = parts[(before + rows / 2) * most / puts.size()];
    for (const std::size_t region : held) {
      part.insert(part.end(), by_region[region].begin(), by_region[region].end());
    }
    before += rows;
  }
  std::erase(parts, Part());
  return parts;
}

PutSplitter::PutSplitter(std::string table, std::shared_ptr<Backend> backend, Executor& executor,
                         const Settings& settings)
    : table_(std::move(table)),
      backend_(std::move(backend)),
      executor_(executor),
      settings_(settings) {}

void PutSplitter::Put(std::vector<wire::Put>&& puts, const WriteContext& context) {
  // A batch on an executor thread comes from a Writer, which already sends batches in parallel.
  const bool large = !executor_.IsCallersThread() && PartsFor(puts) > 1;
  const std::shared_ptr<const RegionMap> region_map = large ? RegionMapForBatch() : nullptr;
  if (region_map && region_map->regions() > 1 && std::ranges::all_of(puts, MaySplit)) {
    SendInParts(puts, *region_map, context);
  } else {
    backend_->Put(table_, puts, context);
  }
}

std::size_t PutSplitter::PartsFor(std::span<const wire::Put> puts) const {
  std::size_t cells = 0;
  for (const wire::Put& put : puts) cells += put.cells.size();
  const std::size_t most = std::min(kMaxParts, settings_.connections / kConnectionsPerPart);
  if (cells < kLargeBatch || most < 2) return 1;
  return std::clamp<std::size_t>(cells / kCellsPerPart, 2, most);
}

void PutSplitter::SendInParts(std::span<wire::Put> batch, const RegionMap& region_map,
                              const WriteContext& context) {
  // If other callers are sending too, the calls already overlap and splitting only adds cost.
  const bool alone = sending_++ == 0;
  const std::vector<RegionMap::Part> parts = region_map.Cut(batch, alone ? PartsFor(batch) : 1);
  std::vector<std::exception_ptr> failures(parts.size());
  const auto send = [&](std::size_t number, const std::stop_token&) {
    try {
      std::vector<wire::Put> puts;
      puts.reserve(parts[number].size());
      for (const std::size_t position : parts[number]) puts.push_back(std::move(batch[position]));
      backend_->Put(table_, puts, context);
      // Move the puts back, so that the caller chooses when to free them.
      for (auto put = puts.begin(); const std::size_t position : parts[number]) {
        batch[position] = std::move(*put++);
      }
    } catch (...) {
      failures[number] = std::current_exception();
    }
  };
  InParallel(parts.size(), parts.size(), send, &executor_);
  --sending_;
  CombineOutcomes(failures);
}

std::shared_ptr<const RegionMap> PutSplitter::RegionMapForBatch() {
  const std::scoped_lock lock(mutex_);
  if (++large_batches_ % kLookupPeriod == kFirstLookup) {
    executor_.Post([weak = weak_from_this()] {
      if (const auto self = weak.lock()) self->LookUp();
    });
  }
  return region_map_;
}

void PutSplitter::LookUp() noexcept {
  std::shared_ptr<const RegionMap> found;
  try {
    found = std::make_shared<RegionMap>(backend_->Regions(table_, After(settings_.timeout)));
  } catch (const std::exception&) {
    found = nullptr;  // Whole batches are only a little slower.
  }
  const std::scoped_lock lock(mutex_);
  region_map_ = std::move(found);
}

}  // namespace hbase_client::internal
