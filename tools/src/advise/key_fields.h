#pragma once

#include <optional>
#include <string>
#include <vector>

#include <keycodec/codec_options.h>
#include "advise/field_values.h"

namespace hbase_client::internal::tools {

struct Column {
  /// As KeyField::position.
  keycodec::Span position{};
  /// Views into the keys. Empty for a key that lacks the field.
  Values values{};
};

struct KeyFields {
  std::optional<char> delimiter{};
  /// At least one.
  std::vector<Column> columns{};
};

/// Finds the fields of keys that are in write order. A date or a UUID stays one field, even if it
/// holds the delimiter. Keys with no delimiter are cut around the bytes that rise with time.
KeyFields SplitKeys(const std::vector<std::string>& keys);

}  // namespace hbase_client::internal::tools
