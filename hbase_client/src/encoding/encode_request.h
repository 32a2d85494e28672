#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <keycodec/codec.h>
#include "backend/backend.h"
#include "batching/bucket_meter.h"
#include "filter/filter_plan.h"

namespace hbase_client::internal {

/// Replaces a logical key with its stored form, and counts it in its bucket.
inline void EncodeKey(const keycodec::Codec& codec, std::string& key, BucketTally& tally,
                      std::uint64_t draw = 0) {
  tally.Count(codec.EncodeInPlace(key, draw));
}

/// The same for the key of `mutations`, wherever it is repeated.
void EncodeKeys(const keycodec::Codec& codec, wire::RowMutations& mutations, BucketTally& tally,
                std::uint64_t draw = 0);

/// Encodes the keys and filters of one call's gets, and decodes its answers.
class GetEncoder {
 public:
  /// With `keys_only`, HBase leaves out the values.
  explicit GetEncoder(const keycodec::Codec& codec, bool keys_only = false)
      : codec_(codec), keys_only_(keys_only) {}

  /// Get i uses the draw `first_draw + i`, which chooses its bucket under `salt`.
  void EncodeAll(std::vector<wire::Get>& gets, std::uint64_t first_draw = 0);

  /// Records the call in `meter`, and makes a miss of each answer whose key the get's filter
  /// rejects. The rows get their logical keys.
  void Finish(BucketMeter& meter, Rows& rows);
  void Finish(BucketMeter& meter, std::vector<bool>& found);

 private:
  /// Returns false if the get's filter rejects its key.
  bool Encode(wire::Get& get, std::uint64_t draw);
  template <typename Answers, typename Found>
  void Finish(BucketMeter& meter, Answers& answers, Found found);

  const keycodec::Codec& codec_;
  const bool keys_only_;
  BucketTally tally_;
  std::vector<std::uint32_t> buckets_;
  std::vector<std::size_t> rejected_;
  /// The gets of a call usually share a filter, so the last filter's plan is cached.
  std::string filter_;
  std::optional<FilterPlan> plan_;
};

}  // namespace hbase_client::internal
