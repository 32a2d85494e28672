#include <array>

#include "backend/requests.h"
#include "copy/whole_rows.h"
#include "transfer/compare_rows.h"

namespace hbase_client::internal::tools {
namespace {

constexpr std::size_t kGetsInALookup = 2000;
constexpr std::size_t kLookupsAtOnce = 8;

void Merge(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit) {
  Scanner left_rows = left.InOrder();
  Scanner right_rows = right.InOrder();
  for (RowPairs pairs(left_rows, right_rows); pairs.Next();) {
    if (keys == Keys::kOfLeft && pairs.left_ended()) return;
    if (keys == Keys::kOfBoth || pairs.left() != nullptr) visit(pairs.left(), pairs.right());
  }
}

/// Returns the next rows of a scan, few enough that the other table's rows fit in one reply.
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

/// Visits every row of `scanned`, with its partner in `other`.
void LookUp(const WholeRows& scanned, const WholeRows& other, const PairVisitor& visit) {
  const keycodec::Codec codec = other.table().codec();
  const std::size_t gets_a_key = codec.kind() == keycodec::Codec::Kind::kSalt ? codec.buckets() : 1;
  const std::size_t chunk_rows = std::max<std::size_t>(kGetsInALookup / gets_a_key, 1);
  Scanner scanner = scanned.InAnyOrder();
  std::array<Rows, kLookupsAtOnce> chunks;
  std::array<std::vector<std::optional<Row>>, kLookupsAtOnce> partners;
  do {
    for (Rows& chunk : chunks) chunk = NextChunk(scanner, chunk_rows);
    InParallel(chunks.size(), chunks.size(),
               [&](std::size_t i, const std::stop_token&) { partners[i] = other.Find(chunks[i]); });
    for (std::size_t i = 0; i < chunks.size(); ++i) {
      for (auto partner = partners[i].begin(); const Row& row : chunks[i]) {
        visit(&row, *partner ? &**partner : nullptr);
        ++partner;
      }
    }
  } while (!chunks.back().empty());
}

}  // namespace

void PairRows(const WholeRows& left, const WholeRows& right, Keys keys, const PairVisitor& visit) {
  const Expiry expiry(left.families(), right.families(), [&] { return right.ClusterTime(); });
  const PairVisitor visit_unexpired = [&](const Row* a, const Row* b) {
    if (!expiry.Explains(CellsOf(a), CellsOf(b))) {
      visit(a, b);
    } else if (a != nullptr) {
      visit(a, a);
    }
  };
  if (left.has_order() && right.has_order()) {
    Merge(left, right, keys, visit_unexpired);
    return;
  }
  // The right table goes first, since a visitor may write to it the rows that it lacks.
  if (keys == Keys::kOfBoth) {
    LookUp(right, left, [&](const Row* row, const Row* partner) {
      if (partner == nullptr) visit_unexpired(nullptr, row);
    });
  }
  LookUp(left, right, visit_unexpired);
}

}  // namespace hbase_client::internal::tools
