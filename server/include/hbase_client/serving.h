#pragma once

// What SaltedTransport and Proxy have in common: both answer HBase's Thrift calls in logical keys.

#include <map>
#include <string>
#include <vector>

#include <keycodec/codec.h>

namespace hbase_client::inline server {

enum class ThriftApi {
  kThrift1,  ///< The service `Hbase`, which happybase speaks.
  kThrift2,  ///< The service `THBaseService`.
};

struct CodecRule {
  /// A glob, such as "events_*", for "table" or "namespace:table".
  std::string pattern{};
  keycodec::Codec codec{};
};

/// A table that exists needs no rule: it records its own codec.
struct TableRules {
  /// The first matching rule gives the codec of a table that a caller creates. The default is none.
  std::vector<CodecRule> codecs{};
  /// From the name that callers use to the table that serves it. Rows can be read and written under
  /// an alias; a call that would alter, disable, truncate or delete its table is refused.
  std::map<std::string, std::string> aliases{};
};

}  // namespace hbase_client::inline server
