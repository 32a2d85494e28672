#include "advise/key_shape.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include <boost/container_hash/hash.hpp>

#include "advise/key_fields.h"
#include "sample/trend.h"

namespace hbase_client::internal::tools {
namespace {

using Kind = KeyField::Kind;

constexpr std::size_t kFewValues = 64;

/// Whether the values steadily rise or fall within each group. Each is compared with a random
/// earlier value, not its neighbour, since writers that take turns also make neighbours rise.
bool KeepsDirection(const Values& values, const std::vector<std::size_t>& groups) {
  std::unordered_map<std::size_t, Values> seen;
  Trend as_bytes;
  Trend as_numbers;
  SeededRandom random;
  for (std::size_t i = 0; i < values.size(); ++i) {
    Values& earlier = seen[groups[i]];
    if (!earlier.empty()) {
      const std::string_view other = earlier[random() % earlier.size()];
      as_bytes.Add(other <=> values[i]);
      as_numbers.Add(AsNumbers(other, values[i]));
    }
    earlier.push_back(values[i]);
  }
  return as_bytes.steady() || as_numbers.steady();
}

/// `owners` tells apart the keys that differ in the fields before this one.
Kind KindOf(const Values& values, std::size_t distinct, const std::vector<std::size_t>& owners,
            bool leads) {
  if (distinct == 1) return Kind::kConstant;
  if (KeepsDirection(values, std::vector<std::size_t>(values.size()))) return Kind::kSequential;
  if (!leads && (LooksLikeTime(values) || KeepsDirection(values, owners))) return Kind::kSequential;
  if (2 * distinct > values.size()) return Kind::kUnique;
  return distinct <= kFewValues ? Kind::kFewValues : Kind::kRepeated;
}

std::vector<KeyField> Classify(const std::vector<Column>& columns) {
  std::vector<KeyField> fields;
  std::vector<std::size_t> owners(columns.front().values.size());
  bool leads = true;
  for (const auto& [position, values] : columns) {
    const std::size_t distinct = DistinctValues(values).size();
    const Kind kind = KindOf(values, distinct, owners, leads);
    fields.push_back({kind, position, distinct, std::string(values[values.size() / 2])});
    leads = leads && kind == Kind::kConstant;
    if (kind == Kind::kSequential) continue;
    for (std::size_t i = 0; i < owners.size(); ++i) boost::hash_combine(owners[i], values[i]);
  }
  return fields;
}

/// Finds the time or counter field. A constant time counts, since a log may cover a single hour.
std::size_t SequenceFieldOf(const std::vector<KeyField>& fields,
                            const std::vector<Column>& columns) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].kind == Kind::kSequential) return i;
    if (i > 0 && fields[i].kind == Kind::kConstant && LooksLikeTime(columns[i].values)) return i;
  }
  return fields.size();
}

std::string PrefixOf(const KeyShape& shape) {
  const std::string& first = shape.fields.front().example;
  if (shape.fields.size() == 1) return first.substr(0, (first.size() + 1) / 2);
  std::string prefix;
  for (std::size_t i = 0; i < std::max<std::size_t>(shape.owner.size(), 1); ++i) {
    prefix += shape.fields[i].example;
    if (shape.delimiter) prefix += *shape.delimiter;
  }
  return prefix;
}

void JudgeLead(const std::vector<Column>& columns, bool has_clock, KeyShape& shape) {
  std::size_t lead = 0;
  while (lead + 1 < columns.size() && shape.fields[lead].kind == Kind::kConstant) ++lead;
  const Kind kind = shape.fields[lead].kind;
  // A constant date still counts as a sequence, since tomorrow's keys will sort after today's.
  const bool dated =
      std::ranges::any_of(std::span(columns).first(lead + 1), LooksLikeTime, &Column::values);
  shape.leads_with_sequence = dated || kind == Kind::kSequential;
  shape.leads_with_clock = dated || LooksLikeCounter(columns[lead].values);
  const bool is_own_id = kind == Kind::kUnique && shape.owner.size() <= lead + 1;
  shape.may_stay_spread =
      !shape.leads_with_sequence && (!has_clock || is_own_id || LooksRandom(columns[lead].values));
}

}  // namespace

KeyShape FindShape(const std::vector<std::string>& keys) {
  const auto [delimiter, columns] = SplitKeys(keys);
  KeyShape shape{.delimiter = delimiter, .fields = Classify(columns)};
  const std::vector<KeyField>& fields = shape.fields;
  const std::size_t clock = SequenceFieldOf(fields, columns);
  const bool has_clock = clock < fields.size();

  std::size_t varying = 0;
  for (std::size_t i = 0; i < std::min(clock, fields.size() - 1); ++i) {
    shape.owner.push_back(fields[i].position);
    if (fields[i].kind != Kind::kConstant) ++varying;
  }
  for (std::size_t i = clock + 1; i < fields.size(); ++i) {
    const bool repeats = fields[i].kind == Kind::kFewValues || fields[i].kind == Kind::kRepeated;
    if (repeats) shape.tags.push_back(fields[i].position);
  }
  shape.owner_varies = varying > 0;
  shape.owner_is_phone_number =
      clock == 1 && has_clock && shape.owner_varies && LooksLikePhoneNumber(columns.front().values);
  shape.is_series =
      clock > 0 && varying <= 1 && !shape.tags.empty() && 10 * fields[clock].values <= keys.size();

  JudgeLead(columns, has_clock, shape);
  shape.prefix = PrefixOf(shape);
  return shape;
}

}  // namespace hbase_client::internal::tools

namespace hbase_client::inline tools {

std::string_view ToString(KeyField::Kind kind) {
  constexpr std::array kNames = {"constant", "sequential", "few values", "repeated", "unique"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string ToString(const keycodec::Span& position) {
  const std::string first = std::to_string(position.first);
  return position.last == position.first ? first : first + "-" + std::to_string(position.last);
}

}  // namespace hbase_client::inline tools
