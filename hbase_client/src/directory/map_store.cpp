#include "directory/map_store.h"

#include "backend/requests.h"
#include "base/errors.h"

namespace hbase_client::internal {
namespace {

constexpr const char* kQualifier = "map";

std::string RowOf(std::uint32_t map_row) { return Place{.shard = map_row + 1}.prefix(); }

}  // namespace

bool MapStore::HoldsMap(std::string_view stored) {
  if (stored.size() != keycodec::DirectoryMap::kStoredPrefixSize) return false;
  for (std::uint32_t map_row = 0; map_row < kMapRows; ++map_row) {
    if (stored == RowOf(map_row)) return true;
  }
  return false;
}

std::optional<std::string> MapStore::ReadMapRow(std::uint32_t map_row, Deadline deadline) const {
  wire::Get get;
  get.row = RowOf(map_row);
  get.columns.emplace_back().family = family_;
  get.columns.back().__set_qualifier(kQualifier);
  get.__isset.columns = true;
  const Rows rows = table_->backend().Get(table_->name(), One(std::move(get)), deadline);
  if (rows.front().cells().empty()) return std::nullopt;
  return std::string(rows.front().cells().front().value);
}

StoredMap MapStore::Parse(std::string_view bytes) const {
  StoredMap map = ParseStoredMap(bytes);
  if (map.shards != shards_) {
    Fail(ErrorCode::kCodecMismatch, "the table has " + std::to_string(shards_) +
                                        " shards, but its stored map is for " +
                                        std::to_string(map.shards));
  }
  return map;
}

StoredMap MapStore::Read(Deadline deadline) const {
  if (const std::optional<std::string> bytes = ReadMapRow(0, deadline)) return Parse(*bytes);
  if (!ReadMapRow(1, deadline) && !ReadMapRow(2, deadline)) FailWithoutMap();
  Fail(
      ErrorCode::kCodecMismatch,
      "the first copy of the table's map was deleted, so no zone can move; reads and writes go on, "
      "and `hbsalt copy` takes the rows to a sound table");
}

void MapStore::Create(const StoredMap& first, Deadline deadline) const try {
  if (!ReadMapRow(1, deadline) && !ReadMapRow(2, deadline)) CompareAndSet("", first, deadline);
  Publish(Read(deadline), deadline - Clock::now());
} catch (const Error& error) {
  ErrorDetails details = error.details();
  details.reason = Explain(details) + ". The table exists, but its map may not be stored";
  details.remedy = {.advice = "create it again with", .option = "if_not_exists"};
  Fail(std::move(details));
}

StoredMap MapStore::Swap(const StoredMap& expected, const StoredMap& next,
                         Deadline deadline) const {
  // An attempt that arrives late is harmless: it needs `expected`, whose revision never recurs.
  try {
    if (CompareAndSet(Serialize(expected), next, deadline)) return next;
  } catch (const OutcomeUnknownError&) {
    if (Clock::now() >= deadline) throw;
    if (CompareAndSet(Serialize(expected), next, deadline)) return next;
  }
  return Read(deadline);
}

void MapStore::Publish(const StoredMap& map, Clock::duration timeout) const {
  const auto descends_from_map = [&](const StoredMap& now) {
    return now.table_id == map.table_id && (now.revision > map.revision || now == map);
  };
  std::optional<ErrorDetails> failure;
  for (std::uint32_t map_row = 1; map_row < kMapRows; ++map_row) {
    wire::Put put = PutOf(map_row, map);
    put.__set_timestamp(static_cast<Timestamp>(map.revision));
    try {
      SendIf(descends_from_map, After(timeout), [&](const WriteContext& context) {
        table_->backend().Put(table_->name(), One(std::move(put)), context);
      });
    } catch (const CodecMismatchError&) {
      throw;
    } catch (const Error& error) {
      failure = error.details();
      if (error.may_have_applied()) failure->code = ErrorCode::kUnavailable;
      failure->reason.insert(
          0, "the copy of the map in shard " + std::to_string(map_row + 1) + " can't be written: ");
    }
  }
  if (failure) Fail(*std::move(failure));
}

void MapStore::SendIf(const std::function<bool(const StoredMap&)>& precondition,
                      WriteContext context,
                      const std::function<void(const WriteContext&)>& send) const {
  SendPermit permit({}, [&](Deadline deadline) {
    if (precondition(Read(deadline))) return Clock::now();
    Fail(ErrorCode::kCodecMismatch,
         "the table was replaced or restored after this move began, so the move has stopped");
  });
  permit.RenewIfExpired(context.deadline);
  context.permit = &permit;
  send(context);
}

void MapStore::FailWithoutMap() const {
  Fail(ErrorCode::kCodecMismatch,
       "the table has no map: its creation did not finish, or another client emptied it. To store "
       "the map, create the table again with if_not_exists: `hbsalt create " +
           table_->name() + " --like " + table_->name() +
           " --codec directory:" + std::to_string(shards_) + " --map FILE --if-not-exists`");
}

wire::Put MapStore::PutOf(std::uint32_t map_row, const StoredMap& map) const {
  wire::Put put;
  put.row = RowOf(map_row);
  AddCell(put.cells, family_, kQualifier, Serialize(map));
  return put;
}

/// The put has no timestamp: with an old one, the check would pass but the map would not change.
bool MapStore::CompareAndSet(std::string expected, const StoredMap& next, Deadline deadline) const {
  wire::RowMutations mutations;
  mutations.row = RowOf(0);
  mutations.mutations.emplace_back().__set_put(PutOf(0, next));
  const Check check{.family = family_, .qualifier = kQualifier, .value = std::move(expected)};
  return table_->backend().Mutate(table_->name(), mutations, check, deadline);
}

}  // namespace hbase_client::internal
