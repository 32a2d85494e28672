#include "writer/batch_writer.h"

#include <algorithm>

#include "base/errors.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;

/// With more lanes, batches would be too small to benefit from going to a single region.
constexpr std::size_t kMaxLanes = 64;
/// About 200 small rows. Below this size, the fixed cost of a call dominates.
constexpr std::size_t kMaxSharedCallBytes = 128 << 10;

Codec LaneCodec(const std::shared_ptr<const Route>& route) {
  const Codec codec = route ? route->layout().codec : Codec();
  const bool key_decides_bucket =
      codec.kind() != Codec::Kind::kSalt && codec.kind() != Codec::Kind::kDirectory;
  return key_decides_bucket && codec.buckets() > 1 ? codec : Codec();
}

WriterOptions Checked(WriterOptions options) {
  if (options.memory == 0 || options.batch_rows == 0 || options.parallelism == 0) {
    Fail(ErrorCode::kInvalidArgument, "a writer's memory, batch_rows and parallelism can't be 0");
  }
  return options;
}

}  // namespace

BatchWriter::BatchWriter(std::shared_ptr<WriteTarget> table, Clock::duration timeout,
                         WriterOptions options)
    : table_(std::move(table)),
      timeout_(timeout),
      options_(Checked(std::move(options))),
      lane_codec_(LaneCodec(table_->route())),
      sender_(table_, timeout, options_.client_timestamps),
      route_(table_->route()),
      lanes_(std::min(kMaxLanes,
                      lane_codec_.buckets() > 1 ? lane_codec_.buckets() : options_.parallelism)) {}

BatchWriter::~BatchWriter() {
  try {
    FlushFor(/*thread=*/0);  // Reports only the failures that no thread has been told of.
  } catch (const BatchError& error) {
    if (options_.on_unclosed_error) options_.on_unclosed_error(error);
  }
  std::unique_lock lock(mutex_);
  batch_ended_.wait(lock, [this] { return senders_ == 0; });
}

template <typename Write>
void BatchWriter::Add(Write&& write) {
  fork_guard().Check();
  if (sender_.stopped()) Flush();
  const WriteCost cost = CostOf(write);

  std::unique_lock lock(mutex_);
  if (route_) Verify(lock, write);
  Lane& lane = LaneOf(write.row, cost.key_hash);
  WaitForMemory(lock, cost.memory);
  if (closed_) Fail(ErrorCode::kInvalidArgument, "the writer is closed");

  while (!lane.open.HasRoomFor(cost)) Enqueue(lane);
  lane.open.Add(std::forward<Write>(write), cost);
  lane.open.AddThread(ThisThreadId());
  open_memory_ += cost.memory;
  while (lane.open.rows() >= options_.batch_rows) Enqueue(lane);
  // Half of the memory is for batches in flight, so that sending and filling overlap.
  if (open_memory_ > options_.memory / 2) EnqueueLargest();
}

template void BatchWriter::Add(wire::Put&&);
template void BatchWriter::Add(wire::Delete&&);
template void BatchWriter::Add(wire::RowMutations&&);

/// Checks against the cached route, and fetches a newer one only before refusing the write.
template <typename Write>
void BatchWriter::Verify(std::unique_lock<std::mutex>& lock, const Write& write) {
  try {
    route_->rules.Verify(write);
  } catch (const Error&) {
    lock.unlock();
    Lease lease =
        table_->Verified([&](const RequestRules& rules) { rules.Verify(write); }, After(timeout_));
    lock.lock();
    route_ = std::move(lease.route);
  }
}

BatchWriter::Lane& BatchWriter::LaneOf(std::string_view key, std::size_t key_hash) {
  const std::size_t buckets = lane_codec_.buckets();
  if (buckets == 1) return lanes_[key_hash % lanes_.size()];
  return lanes_[lane_codec_.Bucket(key) * lanes_.size() / buckets];
}

/// A write larger than the memory limit is admitted once nothing else is buffered.
void BatchWriter::WaitForMemory(std::unique_lock<std::mutex>& lock, std::size_t memory) {
  std::optional<Deadline> frozen_deadline;
  while (open_memory_ + queued_memory_ + held_memory_ + memory > options_.memory) {
    if (queued_memory_ == 0 && open_memory_ > 0) {
      EnqueueLargest();
    } else if (queued_memory_ + held_memory_ > 0) {
      if (!frozen_deadline) frozen_deadline = After(timeout_);
      WaitForBatch(lock, *frozen_deadline);
    } else {
      return;
    }
  }
}

/// May return early. The writer has no timer, so the waiting caller schedules the lanes with held
/// writes to check the map again, and fails those writes at `frozen_deadline`.
void BatchWriter::WaitForBatch(std::unique_lock<std::mutex>& lock, Deadline frozen_deadline) {
  if (held_memory_ == 0) {
    batch_ended_.wait(lock);
  } else if (Clock::now() >= frozen_deadline) {
    GiveUpHeld();
  } else if (Clock::now() < next_poll_) {
    Time().WaitUntil(batch_ended_, lock, next_poll_);
  } else {
    next_poll_ = After(kFrozenPollPeriod);
    for (Lane& lane : lanes_) {
      if (!lane.held.empty()) Schedule(lane);
    }
  }
}

/// Queues the lane's open batch. If repeats need further batches, the last stays open to fill up.
void BatchWriter::Enqueue(Lane& lane) {
  if (lane.open.rows() == 0) return;
  open_memory_ -= lane.open.memory();
  static const Layout kUnknown;
  const std::shared_ptr<const Route> route = table_->route();
  std::vector<Batch> later = lane.open.TakeRepeats((route ? route->layout() : kUnknown).families);
  if (later.empty()) later.emplace_back().Reserve(lane.open.rows());
  for (Batch& next : later) {
    queued_memory_ += lane.open.memory();
    pending_.insert(next_number_);
    lane.queued.push_back({next_number_++, std::exchange(lane.open, std::move(next))});
  }
  open_memory_ += lane.open.memory();
  Schedule(lane);
}

void BatchWriter::Schedule(Lane& lane) {
  if (std::exchange(lane.scheduled, true)) return;
  ready_.push_back(&lane);
  StartSender();
}

/// Starts one sender at a time, since that sender may take every lane that is ready.
void BatchWriter::StartSender() {
  if (ready_.empty() || sender_starting_ || senders_ == options_.parallelism) return;
  sender_starting_ = true;
  ++senders_;
  table_->stored()->executor().Post([this] { SendNext(); });
}

void BatchWriter::EnqueueLargest() {
  Enqueue(
      *std::ranges::max_element(lanes_, {}, [](const Lane& lane) { return lane.open.memory(); }));
}

/// Sends only once for each task, so that scans get their turn on the executor.
void BatchWriter::SendNext() {
  std::unique_lock lock(mutex_);
  const std::vector<Lane*> lanes = TakeReady();
  sender_starting_ = false;
  StartSender();
  SendFrom(lock, lanes);
  for (Lane* lane : lanes) {
    lane->scheduled = !lane->queued.empty();
    if (lane->scheduled) ready_.push_back(lane);
  }
  --senders_;
  StartSender();
  batch_ended_.notify_all();
}

/// The first ready lane, and those after it whose next batches can share its call.
std::vector<BatchWriter::Lane*> BatchWriter::TakeReady() {
  std::size_t rows = 0;
  std::size_t memory = 0;
  auto end = std::ranges::find_if(ready_, [&](const Lane* lane) {
    if (!lane->held.empty() || lane->queued.empty()) return true;
    rows += lane->queued.front().batch.rows();
    memory += lane->queued.front().batch.memory();
    return rows > options_.batch_rows || memory > kMaxSharedCallBytes;
  });
  if (end == ready_.begin()) ++end;
  std::vector<Lane*> lanes(ready_.begin(), end);
  ready_.erase(ready_.begin(), end);
  return lanes;
}

void BatchWriter::SendFrom(std::unique_lock<std::mutex>& lock, const std::vector<Lane*>& lanes) {
  lock.unlock();
  const std::shared_ptr<const Route> route = sender_.DirectoryRoute();
  lock.lock();
  using Taken = std::pair<Lane*, Queued>;
  std::vector<Taken> taken;
  std::size_t memory = 0;
  for (Lane* lane : lanes) {
    if (!route || route != lane->held_under) ReleaseHeld(*lane);
    if (lane->queued.empty()) continue;
    memory += lane->queued.front().batch.memory();
    taken.emplace_back(lane, std::move(lane->queued.front()));
    lane->queued.pop_front();
  }
  if (taken.empty()) return;

  lock.unlock();
  bool just_frozen = false;
  {
    Batch call;
    for (auto& [lane, queued] : taken) {
      Batch frozen = route ? queued.batch.TakeFrozen(*route) : Batch();
      call.Absorb(std::exchange(queued.batch, std::move(frozen)));
    }
    Batch unsent = sender_.Send(call);
    just_frozen = unsent.rows() != 0;
    std::move(unsent).Distribute([&](std::string_view key) -> Batch& {
      return std::ranges::find(taken, &LaneOf(key, KeyHash(key)), &Taken::first)->second.batch;
    });
  }
  lock.lock();
  queued_memory_ -= memory;
  for (auto& [lane, frozen] : taken) {
    if (frozen.batch.rows() == 0) {
      pending_.erase(frozen.number);
    } else {
      held_memory_ += frozen.batch.memory();
      lane->held.push_back(std::move(frozen));
      lane->held_under = route;
      // The route was out of date, so requeue the writes to be checked against the newer one.
      if (just_frozen) ReleaseHeld(*lane);
    }
  }
}

void BatchWriter::ReleaseHeld(Lane& lane) {
  for (; !lane.held.empty(); lane.held.pop_back()) {
    held_memory_ -= lane.held.back().batch.memory();
    queued_memory_ += lane.held.back().batch.memory();
    lane.queued.push_front(std::move(lane.held.back()));
  }
}

void BatchWriter::GiveUpHeld() {
  for (Lane& lane : lanes_) {
    for (auto& [number, batch] : std::exchange(lane.held, {})) {
      sender_.GiveUpFrozen(batch);
      pending_.erase(number);
    }
  }
  held_memory_ = 0;
  batch_ended_.notify_all();
}

void BatchWriter::Flush() { FlushFor(ThisThreadId()); }

void BatchWriter::FlushFor(ThreadId thread) {
  fork_guard().Check();
  std::unique_lock lock(mutex_);
  for (Lane& lane : lanes_) {
    while (lane.open.rows() != 0) Enqueue(lane);
  }
  const std::uint64_t later = next_number_;
  const Deadline frozen_deadline = After(timeout_);
  while (!pending_.empty() && *pending_.begin() < later) WaitForBatch(lock, frozen_deadline);
  sender_.Report(thread);
}

void BatchWriter::Close() {
  fork_guard().Check();
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  Flush();
}

}  // namespace hbase_client::internal
