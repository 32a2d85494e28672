#pragma once

#include <optional>
#include <string>
#include <vector>

#include <hbase_client/advise.h>

namespace hbase_client::internal::tools {

/// What the fields of some keys are, and the part that each plays.
struct KeyShape {
  std::optional<char> delimiter{};
  std::vector<KeyField> fields{};

  /// The fields before the first sequential one, or all but the last if none is sequential. They
  /// identify the entity that a row belongs to, such as a user, and readers scan by them.
  std::vector<keycodec::Span> owner{};
  /// Whether any owner field varies, and whether the owner is just a phone number.
  bool owner_varies = false;
  bool owner_is_phone_number = false;
  /// The fields after the time that repeat, as the tags of a series do.
  std::vector<keycodec::Span> tags{};
  /// The keys form time series: many share each time, and only the tags tell the series apart.
  bool is_series = false;

  /// The first field that varies was written in order, or is or follows a date.
  bool leads_with_sequence = false;
  /// The first varying field looks like a time or a counter, which would explain sorted input.
  bool leads_with_clock = false;
  /// If the keys are spread now, new ones will be too.
  bool may_stay_spread = false;
  /// A sample prefix to scan: the owner fields of one key, or else the start of that key.
  std::string prefix{};
};

/// `keys` are in write order.
KeyShape FindShape(const std::vector<std::string>& keys);

}  // namespace hbase_client::internal::tools
