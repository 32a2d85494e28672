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

  /// The fields before the first sequential one, or all but the last if there is none. They say
  /// whose row it is, and readers scan by them.
  std::vector<keycodec::Span> owner{};
  /// Whether the owner is more than a constant, and whether it is a phone number alone.
  bool owner_varies = false;
  bool owner_is_phone_number = false;
  /// The fields after the time that repeat, as the tags of a series do.
  std::vector<keycodec::Span> tags{};
  /// Many keys share each time, and only their tags tell one owner's rows apart.
  bool is_series = false;

  /// The first field that varies was written in order, or is or follows a date.
  bool leads_with_sequence = false;
  /// It looks like a time or a counter, so it is no wonder if the keys are sorted.
  bool leads_with_clock = false;
  /// If the keys are spread now, new ones will be too.
  bool may_stay_spread = false;
  /// One key's owner, or else its beginning.
  std::string prefix{};
};

/// `keys` are in write order.
KeyShape FindShape(const std::vector<std::string>& keys);

}  // namespace hbase_client::internal::tools
