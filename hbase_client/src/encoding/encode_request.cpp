#include "encoding/encode_request.h"

#include "scan/range_reader.h"

namespace hbase_client::internal {

void EncodeKeys(const keycodec::Codec& codec, wire::RowMutations& mutations, BucketTally& tally,
                std::uint64_t draw) {
  EncodeKey(codec, mutations.row, tally, draw);
  for (wire::Mutation& mutation : mutations.mutations) {
    (mutation.__isset.put ? mutation.put.row : mutation.deletion.row) = mutations.row;
  }
}

void GetEncoder::EncodeAll(std::vector<wire::Get>& gets, std::uint64_t first_draw) {
  for (std::size_t i = 0; i < gets.size(); ++i) {
    if (!Encode(gets[i], first_draw + i)) rejected_.push_back(i);
  }
}

bool GetEncoder::Encode(wire::Get& get, std::uint64_t draw) {
  bool wanted = true;
  const bool filtered = get.__isset.filter || keys_only_;
  if (filtered) {
    if (!plan_ || get.filter != filter_) {
      plan_.emplace(get.filter, codec_, FilterPlan::Use::kGet);
      filter_ = get.filter;
    }
    wanted = plan_->range().Contains(get.row) && plan_->Keeps(get.row) && plan_->limit() != 0;
  }
  buckets_.push_back(codec_.EncodeInPlace(get.row, draw));
  if (filtered) {
    get.filter =
        plan_->ForServer(std::string_view(get.row).substr(0, codec_.prefix_size()), keys_only_);
    get.__isset.filter = !get.filter.empty();
  }
  return wanted;
}

template <typename Answers, typename Found>
void GetEncoder::Finish(BucketMeter& meter, Answers& answers, Found found) {
  for (std::size_t i = 0; i < buckets_.size(); ++i) {
    tally_.Count(buckets_[i], found(answers[i]) ? 1 : 0);
  }
  meter.RecordRead(std::move(tally_));
  for (const std::size_t i : rejected_) answers[i] = typename Answers::value_type();
}

void GetEncoder::Finish(BucketMeter& meter, Rows& rows) {
  Finish(meter, rows, [](const Row& row) { return !row.key().empty(); });
  DecodeKeys(codec_, rows);
}

void GetEncoder::Finish(BucketMeter& meter, std::vector<bool>& found) {
  Finish(meter, found, [](bool exists) { return exists; });
}

}  // namespace hbase_client::internal
