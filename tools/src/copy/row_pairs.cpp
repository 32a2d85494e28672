#include "copy/row_pairs.h"

#include <deque>
#include <future>

#include "backend/requests.h"
#include "transfer/expiry.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kGetsInALookup = 2000;
constexpr std::size_t kLookupsInFlight = 4;

void Merge(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit) {
  Scanner left_rows = left.InOrder();
  Scanner right_rows = right.InOrder();
  const Row* a = left_rows.Next();
  const Row* b = right_rows.Next();
  while (a != nullptr || (b != nullptr && keys == Keys::kOfBoth)) {
    const bool takes_a = a != nullptr && (b == nullptr || a->key() <= b->key());
    const bool takes_b = b != nullptr && (a == nullptr || b->key() <= a->key());
    if (takes_a || keys == Keys::kOfBoth) visit(takes_a ? a : nullptr, takes_b ? b : nullptr);
    if (takes_a) a = left_rows.Next();
    if (takes_b) b = right_rows.Next();
  }
}

/// The next rows of a scan, few enough that their like in another table fit one reply.
Rows NextChunk(Scanner& scanner, std::size_t max_rows) {
  Rows rows;
  std::size_t bytes = 0;
  while (rows.size() < max_rows && bytes < kMaxBatchBytes) {
    const Row* row = scanner.Next();
    if (row == nullptr) break;
    for (const Cell& cell : row->cells()) bytes += WireSize(cell);
    rows.push_back(*row);
  }
  return rows;
}

struct Lookup {
  Rows rows;
  std::future<std::vector<std::optional<Row>>> partners;
};

Lookup StartLookup(Rows rows, const WholeRows& other) {
  std::vector<std::string> keys;
  keys.reserve(rows.size());
  for (const Row& row : rows) keys.emplace_back(row.key());
  return {std::move(rows),
          std::async(std::launch::async, &WholeRows::Find, &other, std::move(keys))};
}

/// Visits every row of `scanned`, with its partner in `other`.
void LookUp(const WholeRows& scanned, const WholeRows& other, const PairVisitor& visit) {
  const keycodec::Codec codec = other.table().codec();
  const std::size_t gets_a_key = codec.kind() == keycodec::Codec::Kind::kSalt ? codec.buckets() : 1;
  const std::size_t chunk_rows = std::max<std::size_t>(kGetsInALookup / gets_a_key, 1);
  Scanner scanner = scanned.InAnyOrder();
  std::deque<Lookup> lookups;
  while (true) {
    while (lookups.size() < kLookupsInFlight) {
      Rows rows = NextChunk(scanner, chunk_rows);
      if (rows.empty()) break;
      lookups.push_back(StartLookup(std::move(rows), other));
    }
    if (lookups.empty()) return;
    const std::vector<std::optional<Row>> partners = lookups.front().partners.get();
    for (std::size_t i = 0; i < partners.size(); ++i) {
      visit(&lookups.front().rows[i], partners[i] ? &*partners[i] : nullptr);
    }
    lookups.pop_front();
  }
}

}  // namespace

void PairRows(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit) {
  const Expiry expiry(left.families(), right.families(), [&] { return right.ClusterTime(); });
  const PairVisitor visit_living = [&](const Row* a, const Row* b) {
    if (!expiry.Explains(CellsOf(a), CellsOf(b))) {
      visit(a, b);
    } else if (a != nullptr) {
      visit(a, a);
    }
  };
  if (left.has_order() && right.has_order()) {
    Merge(left, right, keys, visit_living);
    return;
  }
  // The right table goes first, since a visitor may write to it the rows that it lacks.
  if (keys == Keys::kOfBoth) {
    LookUp(right, left, [&](const Row* row, const Row* partner) {
      if (partner == nullptr) visit_living(nullptr, row);
    });
  }
  LookUp(left, right, visit_living);
}

}  // namespace hbase_client::internal::tools
