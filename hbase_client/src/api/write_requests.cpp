#include "api/write_requests.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include <keycodec/escape.h>
#include "base/errors.h"
#include "base/names.h"

namespace hbase_client::internal {
namespace {

using Change = Mutation::Change;
using Kind = Change::Kind;

/// Spare capacity for a codec's prefix, so that encoding the key does not reallocate it.
constexpr std::size_t kPrefixRoom = 8;

template <typename Addressed>
void SetColumn(Addressed& addressed, std::string_view column) {
  const ColumnName name(column);
  if (!name.qualifier) {
    Fail(ErrorCode::kInvalidArgument,
         "the column " + keycodec::Quote(column) + " must be written as family:qualifier");
  }
  addressed.family = name.family;
  addressed.qualifier = *name.qualifier;
}

template <typename Write>
void Address(Write& write, std::string_view key, const WriteOptions& options) {
  write.__isset = {};
  write.attributes.clear();
  write.row.reserve(key.size() + kPrefixRoom);
  write.row = key;
  if (options.durability != Durability::kTableDefault) {
    // The two enums list the same levels in the same order.
    write.__set_durability(static_cast<wire::Durability::type>(options.durability));
  }
  if (!options.attributes.empty()) write.__set_attributes(options.attributes);

  if constexpr (requires { write.timestamp; }) {
    if (options.timestamp) write.__set_timestamp(*options.timestamp);
  } else if (options.timestamp) {
    Fail(ErrorCode::kInvalidArgument, "increments and appends can't be given a timestamp");
  }

  if (options.visibility.empty()) return;
  if constexpr (requires { write.visibility; }) {
    write.visibility.__set_expression(options.visibility);
    write.__isset.visibility = true;
  } else {
    Fail(ErrorCode::kUnsupported, "Thrift can't carry a visibility label on a delete");
  }
}

template <typename Write>
Write NewWrite(std::string_view key, const WriteOptions& options) {
  Write write;
  Address(write, key, options);
  return write;
}

void SetCells(std::vector<wire::Cell>& cells, ListView<ColumnValue> values) {
  cells.resize(values.size());
  for (auto cell = cells.begin(); const ColumnValue& value : values) {
    SetColumn(*cell, value.column);
    (cell++)->value = value.value;
  }
}

/// HBase keeps only one of two increments or appends to a column in one call.
template <typename Item>
void RefuseRepeats(ListView<Item> items) {
  std::set<std::string_view> columns;
  for (const Item& item : items) {
    if (columns.insert(item.column).second) continue;
    Fail(ErrorCode::kInvalidArgument,
         "the column " + keycodec::Quote(item.column) + " is named twice");
  }
}

wire::DeleteType::type DeleteTypeOf(Kind kind) {
  if (kind == Kind::kDeleteFamily) return wire::DeleteType::kFamily;
  if (kind == Kind::kDeleteFamilyVersion) return wire::DeleteType::kFamilyVersion;
  return kind == Kind::kDeleteColumn ? wire::DeleteType::kColumn : wire::DeleteType::kVersion;
}

wire::Column DeletedColumn(const Change& change) {
  wire::Column column;
  if (change.kind == Kind::kDeleteFamily || change.kind == Kind::kDeleteFamilyVersion) {
    column.family = change.column;
  } else {
    SetColumn(column, change.column);
    column.__isset.qualifier = true;
  }
  return column;
}

Timestamp DeleteTimestamp(const wire::Column& column) {
  return column.__isset.timestamp ? column.timestamp : std::numeric_limits<Timestamp>::max();
}

/// Whether `deletion` would hide `put`, where both are to be stamped "now".
bool Hides(const Change& deletion, const Change& put) {
  if (deletion.timestamp || put.timestamp || put.kind != Kind::kPut) return false;
  return deletion.kind == Kind::kDeleteRow ||
         (deletion.kind == Kind::kDeleteFamily &&
          deletion.column == ColumnName(put.column).family) ||
         (deletion.kind == Kind::kDeleteColumn && deletion.column == put.column);
}

void RefuseHiddenPuts(const std::vector<Change>& changes) {
  for (auto deletion = changes.begin(); deletion != changes.end(); ++deletion) {
    if (deletion->kind == Kind::kPut) continue;
    const auto hidden = std::find_if(deletion, changes.end(),
                                     [&](const Change& put) { return Hides(*deletion, put); });
    if (hidden == changes.end()) continue;
    Fail(ErrorCode::kInvalidArgument,
         "the mutation's delete would hide its own put of " + keycodec::Quote(hidden->column) +
             ", since both get one timestamp; delete first, in a call of its own");
  }
}

void AddPart(wire::RowMutations& mutations, wire::Delete deletion) {
  wire::Mutation& part = mutations.mutations.emplace_back();
  part.deletion = std::move(deletion);
  part.__isset.deletion = true;
}

}  // namespace

wire::Put ToPut(std::string_view key, ListView<ColumnValue> values, const WriteOptions& options) {
  wire::Put put;
  Refill(put, key, values, options);
  return put;
}

void Refill(wire::Put& put, std::string_view key, ListView<ColumnValue> values,
            const WriteOptions& options) {
  Address(put, key, options);
  SetCells(put.cells, values);
}

wire::Delete ToRowDelete(std::string_view key, const WriteOptions& options) {
  return NewWrite<wire::Delete>(key, options);
}

wire::Increment ToIncrement(std::string_view key, ListView<ColumnAmount> amounts,
                            const WriteOptions& options) {
  RefuseRepeats(amounts);
  auto increment = NewWrite<wire::Increment>(key, options);
  for (const ColumnAmount& amount : amounts) {
    wire::ColumnIncrement& column = increment.columns.emplace_back();
    SetColumn(column, amount.column);
    column.__set_amount(amount.amount);
  }
  return increment;
}

wire::Append ToAppend(std::string_view key, ListView<ColumnValue> values,
                      const WriteOptions& options) {
  RefuseRepeats(values);
  auto append = NewWrite<wire::Append>(key, options);
  SetCells(append.cells, values);
  return append;
}

wire::RowMutations ToMutations(const Mutation& mutation) {
  RefuseHiddenPuts(mutation.changes());
  const WriteOptions& options = mutation.options();
  wire::RowMutations mutations;
  mutations.row = mutation.key();
  auto put = NewWrite<wire::Put>(mutation.key(), options);
  std::map<Kind, std::vector<wire::Column>> deleted;

  for (const Change& change : mutation.changes()) {
    const std::optional<Timestamp> timestamp =
        change.timestamp ? change.timestamp : options.timestamp;
    const auto stamp = [&](auto& stamped) {
      if (timestamp) stamped.__set_timestamp(*timestamp);
    };
    if (change.kind == Kind::kPut) {
      wire::Cell& cell = put.cells.emplace_back();
      SetColumn(cell, change.column);
      cell.value = change.value;
      if (change.timestamp) stamp(cell);
    } else if (change.kind == Kind::kDeleteRow) {
      wire::Delete deletion = ToRowDelete(mutation.key(), options);
      stamp(deletion);
      AddPart(mutations, std::move(deletion));
    } else {
      stamp(deleted[change.kind].emplace_back(DeletedColumn(change)));
    }
  }

  for (auto& [kind, columns] : deleted) {
    // HBase keeps only the last of two deletes of one family, so the newest timestamp goes last.
    if (kind == Kind::kDeleteFamily) std::ranges::sort(columns, {}, DeleteTimestamp);
    wire::Delete deletion = ToRowDelete(mutation.key(), options);
    deletion.__isset.timestamp = false;
    deletion.__set_type(DeleteTypeOf(kind));
    deletion.__set_columns(columns);
    AddPart(mutations, std::move(deletion));
  }
  if (!put.cells.empty()) {
    wire::Mutation& part = mutations.mutations.emplace_back();
    part.put = std::move(put);
    part.__isset.put = true;
  }
  return mutations;
}

Check ToCheck(const Condition& condition) {
  using Is = Condition::Is;
  using Op = wire::CompareOp;
  if (condition.value.empty() && condition.is != Is::kEqual) {
    Fail(ErrorCode::kInvalidArgument, "HBase can test an empty value only for equality");
  }
  // HBase puts the given value on the left and the stored one on the right.
  static const std::map<Is, Op::type> kMirrored = {
      {Is::kLess, Op::kGreater}, {Is::kLessOrEqual, Op::kGreaterOrEqual},
      {Is::kEqual, Op::kEqual},  {Is::kNotEqual, Op::kNotEqual},
      {Is::kGreater, Op::kLess}, {Is::kGreaterOrEqual, Op::kLessOrEqual}};
  Check check{.op = kMirrored.at(condition.is), .value = condition.value};
  SetColumn(check, condition.column);
  return check;
}

}  // namespace hbase_client::internal
