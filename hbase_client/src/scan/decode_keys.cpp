#include "scan/decode_keys.h"

#include <keycodec/escape.h>
#include "base/errors.h"

namespace hbase_client::internal {

void FailAsMisplaced(const keycodec::Codec& codec, std::string_view stored) {
  Fail(ErrorCode::kMisplacedRow, "the stored row " + keycodec::Quote(stored) +
                                     " is not where the codec " + codec.spec() +
                                     " puts it: something wrote to the table without the codec. "
                                     "`hbsalt repair` lists and moves such rows");
}

void DecodeKeys(const keycodec::Codec& codec, Rows& rows) {
  if (codec.plain()) return;
  for (const Row& row : rows) {
    if (!row.key().empty() && !codec.Fits(row.key())) FailAsMisplaced(codec, row.key());
  }
  if (codec.keeps_key()) {
    const std::size_t prefix_size = codec.prefix_size();
    for (Row& row : rows) {
      if (!row.key().empty()) row.RemoveKeyPrefix(prefix_size);
    }
    return;
  }
  PageBuilder page;
  page.Reserve(rows.size());
  for (const Row& row : rows) {
    page.CopyRow(row.key().empty() ? "" : codec.Decode(row.key()), row.cells(), row.stale());
  }
  rows = page.Finish();
}

}  // namespace hbase_client::internal
