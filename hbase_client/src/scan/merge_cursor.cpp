#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/big_endian.h"
#include "scan/page_fetcher.h"

namespace hbase_client::internal {
namespace {

/// Another thread wrote the page, so its rows are not in this core's cache. This prefetches each
/// Row a few steps before it prefetches the bytes that the Row points to.
void Prefetch(std::span<const Row> unread) {
  constexpr std::size_t kTurns = 3;
  if (unread.size() <= 2 * kTurns) return;
  __builtin_prefetch(&unread[2 * kTurns]);
  __builtin_prefetch(unread[kTurns].key().data());
  __builtin_prefetch(unread[kTurns].cells().data());
  if (!unread[1].cells().empty()) __builtin_prefetch(unread[1].cells().front().value.end());
}

/// Merges through a tree of losers, a heap that takes half the comparisons of the standard one.
/// Range r is the leaf N + r, node n has the parent n / 2, and each node above the leaves holds the
/// range that lost the match there. Node 0 holds the winner.
class MergeCursor final : public Cursor {
 public:
  MergeCursor(std::unique_ptr<PageFetcher> fetcher, bool reversed)
      : fetcher_(std::move(fetcher)),
        reversed_(reversed),
        pages_(fetcher_->ranges()),
        heads_(fetcher_->ranges()) {}

  const Row* Next() override {
    if (tree_.empty()) {
      Start();
    } else if (heads_[tree_[0]].row != nullptr) {
      Advance(tree_[0]);
      Update(tree_[0]);
    }
    return heads_[tree_[0]].row;
  }

 private:
  /// A range's first unread row; null at its end.
  struct Head {
    /// Lower comes first, in either direction.
    KeyHead rank = ~KeyHead{0};
    const Row* row = nullptr;
  };

  void Start() {
    for (std::size_t range = 1; range < heads_.size(); ++range) fetcher_->Start(range);
    for (std::size_t range = 0; range < heads_.size(); ++range) NextPage(range);
    tree_.resize(heads_.size());
    tree_[0] = Build(1);
  }

  /// Fills in the tree below `node`, and returns the winner there.
  std::size_t Build(std::size_t node) {
    if (node >= heads_.size()) return node - heads_.size();
    std::size_t winner = Build(2 * node);
    tree_[node] = Build(2 * node + 1);
    if (Precedes(tree_[node], winner)) std::swap(winner, tree_[node]);
    return winner;
  }

  /// Replays the matches on the last winner's path to the root, since its head has changed.
  void Update(std::size_t winner) {
    for (std::size_t node = (heads_.size() + winner) / 2; node > 0; node /= 2) {
      const std::size_t rival = tree_[node];
      const std::size_t swap = (rival ^ winner) * static_cast<std::size_t>(Precedes(rival, winner));
      tree_[node] ^= swap;
      winner ^= swap;
    }
    tree_[0] = winner;
  }

  bool Precedes(std::size_t one, std::size_t other) const {
    const Head& a = heads_[one];
    const Head& b = heads_[other];
    if (a.rank != b.rank) return a.rank < b.rank;
    if (a.row == nullptr || b.row == nullptr) return a.row != nullptr;
    const int order = a.row->key().compare(b.row->key());
    return reversed_ ? order > 0 : order < 0;
  }

  void Advance(std::size_t range) {
    if (heads_[range].row == &pages_[range].back()) {
      NextPage(range);
    } else {
      heads_[range] = HeadAt(heads_[range].row + 1);
      Prefetch(std::span(heads_[range].row, &std::as_const(pages_[range]).back() + 1));
    }
  }

  void NextPage(std::size_t range) {
    Rows& page = pages_[range];
    heads_[range] = {};
    page.clear();
    page = fetcher_->Take(range);
    if (!page.empty()) {
      ShortenCommonPrefix(page.front().key());
      ShortenCommonPrefix(page.back().key());
    }
    heads_[range] = page.empty() ? Head() : HeadAt(page.data());
  }

  /// Shortens the prefix to fit `key`. The heads are re-ranked but keep their order in the tree.
  void ShortenCommonPrefix(std::string_view key) {
    if (!common_prefix_) common_prefix_ = key;
    if (key.starts_with(*common_prefix_)) return;
    common_prefix_->erase(std::ranges::mismatch(*common_prefix_, key).in1, common_prefix_->end());
    for (Head& head : heads_) {
      if (head.row != nullptr) head = HeadAt(head.row);
    }
  }

  Head HeadAt(const Row* row) const {
    const KeyHead head = KeyHeadOf(row->key().substr(common_prefix_->size()));
    return {.rank = reversed_ ? ~head : head, .row = row};
  }

  const std::unique_ptr<PageFetcher> fetcher_;
  const bool reversed_;
  std::vector<Rows> pages_;
  std::vector<Head> heads_;
  std::vector<std::size_t> tree_;
  /// The prefix of every key so far. A page is sorted, so only its first and last keys are checked.
  std::optional<std::string> common_prefix_;
};

}  // namespace

std::unique_ptr<Cursor> MergeRanges(std::unique_ptr<PageFetcher> fetcher, bool reversed) {
  return std::make_unique<MergeCursor>(std::move(fetcher), reversed);
}

}  // namespace hbase_client::internal
