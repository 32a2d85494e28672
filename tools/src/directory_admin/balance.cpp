#include "directory_admin/balance.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace hbase_client::internal::tools {
namespace {

using keycodec::DirectoryMap;

/// A shard or a zone within this factor of an even share is left alone.
constexpr double kTolerance = 1.05;
/// A move must lower the higher of its two shards' loads by 1/kMinGain of the load it moves.
constexpr std::uint64_t kMinGain = 4;

/// Keys that move as one: an entry of the map, or a subzone that would become one.
struct Piece {
  std::string prefix;
  std::uint64_t load;
  std::uint64_t rows;
  std::uint32_t from;
  std::uint32_t to = from;
  bool is_new = false;
};

class Balancer {
 public:
  Balancer(const DirectoryMap& map, const std::vector<ZoneCount>& counts,
           std::uint64_t RowCount::* load)
      : loads_(map.shards()), room_(DirectoryMap::kMaxEntries - map.entries().size()) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      loads_[map.entries()[i].shard - 1] += counts[i].all.*load;
    }
    const auto total = static_cast<double>(std::reduce(loads_.begin(), loads_.end()));
    most_ = static_cast<std::uint64_t>(kTolerance * total / map.shards());
    for (std::size_t i = 0; i < counts.size(); ++i) AddZone(map.entries()[i], counts[i], load);
  }

  const std::vector<std::uint64_t>& loads() const { return loads_; }
  const std::vector<Piece>& pieces() const { return pieces_; }

  /// Moves each piece at most once. A shard that has no piece to give is skipped from then on.
  void Run() {
    std::set<std::pair<std::uint64_t, std::uint32_t>> shards;
    for (std::uint32_t shard = 1; shard <= loads_.size(); ++shard)
      shards.emplace(LoadOf(shard), shard);
    while (shards.size() > 1 && shards.rbegin()->first > most_) {
      const std::uint32_t fullest = shards.extract(std::prev(shards.end())).value().second;
      const std::uint32_t emptiest = shards.begin()->second;
      if (!MoveOne(fullest, emptiest)) continue;
      shards.erase(shards.begin());
      shards.emplace(LoadOf(fullest), fullest);
      shards.emplace(LoadOf(emptiest), emptiest);
    }
  }

 private:
  std::uint64_t& LoadOf(std::uint32_t shard) { return loads_[shard - 1]; }

  /// What is left of a zone that is split stays where it is, so only the subzones that move need
  /// entries.
  void AddZone(const DirectoryMap::Entry& entry, const ZoneCount& count,
               std::uint64_t RowCount::* load) {
    const bool split = count.all.*load > most_ && count.subzones.size() > 1;
    Add({entry.prefix, split ? 0 : count.all.*load, count.all.rows, entry.shard});
    if (!split) return;
    for (const auto& [prefix, subzone] : count.subzones) {
      Add({.prefix = prefix,
           .load = subzone.*load,
           .rows = subzone.rows,
           .from = entry.shard,
           .is_new = true});
    }
  }

  void Add(Piece piece) {
    if (piece.load != 0) movable_[piece.from].emplace(piece.load, pieces_.size());
    pieces_.push_back(std::move(piece));
  }

  bool MoveOne(std::uint32_t from, std::uint32_t to) {
    auto& movable = movable_[from];
    if (room_ == 0)
      std::erase_if(movable, [&](const auto& at) { return pieces_[at.second].is_new; });
    if (movable.empty()) return false;

    const std::uint64_t gap = LoadOf(from) - LoadOf(to);
    const auto gain = [gap](std::uint64_t load) {
      return load < gap ? std::min(load, gap - load) : 0;
    };
    auto best = movable.upper_bound(gap / 2);
    if (best == movable.end() ||
        (best != movable.begin() && gain(std::prev(best)->first) >= gain(best->first))) {
      --best;
    }
    Piece& piece = pieces_[best->second];
    if (gain(piece.load) * kMinGain < piece.load) return false;

    movable.erase(best);
    piece.to = to;
    LoadOf(from) -= piece.load;
    LoadOf(to) += piece.load;
    if (piece.is_new) --room_;
    return true;
  }

  std::vector<std::uint64_t> loads_;
  /// How many more entries the map can take.
  std::size_t room_;
  std::uint64_t most_ = 0;
  std::vector<Piece> pieces_;
  /// For each shard, the pieces that may still leave it, by load.
  std::map<std::uint32_t, std::multimap<std::uint64_t, std::size_t>> movable_;
};

}  // namespace

BalanceProposal ProposeBalance(const DirectoryMap& map, const std::vector<ZoneCount>& counts,
                               std::uint64_t RowCount::* load) {
  Balancer balancer(map, counts, load);
  BalanceProposal proposal{.map = map, .before = balancer.loads()};
  balancer.Run();
  proposal.after = balancer.loads();

  std::vector<DirectoryMap::Entry> entries;
  for (const Piece& piece : balancer.pieces()) {
    const bool moves = piece.to != piece.from;
    if (moves || !piece.is_new) entries.push_back({.prefix = piece.prefix, .shard = piece.to});
    if (!moves) continue;
    proposal.moves.push_back({.prefix = piece.prefix, .from = piece.from, .to = piece.to});
    proposal.rows_moved += piece.rows;
  }
  proposal.map = DirectoryMap(map.shards(), std::move(entries));
  return proposal;
}

}  // namespace hbase_client::internal::tools
