#include "table/layout_watcher.h"

#include "base/errors.h"
#include "base/one.h"
#include "table/layout_age.h"

namespace hbase_client::internal {
namespace {

using namespace std::chrono_literals;

/// Descriptors come from the master, which reads and writes don't need. If it is this slow, it is
/// left alone for a while and the marker is checked at a region server.
constexpr auto kMasterPatience = 2s;
constexpr auto kMasterRest = 5s;

}  // namespace

LayoutWatcher::LayoutWatcher(std::shared_ptr<StoredTable> stored,
                             std::optional<keycodec::Codec> given, Deadline deadline)
    : stored_(std::move(stored)), given_(std::move(given)), latest_(Read(nullptr, deadline)) {}

std::shared_ptr<const Layout> LayoutWatcher::last() const {
  const std::scoped_lock lock(mutex_);
  return latest_.layout;
}

std::shared_ptr<const Layout> LayoutWatcher::Current(Deadline deadline) {
  const Clock::time_point asked = Clock::now();
  const std::uint64_t epoch = stored_->schema_epoch();
  std::unique_lock lock(mutex_);
  while (true) {
    if (latest_.enabled && latest_.epoch >= epoch &&
        asked < latest_.taken + (reading_ ? kStaleLayout : kFreshLayout)) {
      return latest_.layout;
    }
    if (!latest_.enabled && latest_.taken >= asked) {
      Fail(ErrorCode::kTableDisabled, "the table is disabled");
    }
    if (reading_) {
      if (read_.wait_until(lock, deadline) == std::cv_status::timeout) {
        Fail(ErrorCode::kTimeout, "the table's codec could not be checked within the deadline");
      }
      continue;
    }

    reading_ = true;
    const std::shared_ptr<const Layout> known = latest_.layout;
    lock.unlock();
    const auto finish = [&] {
      lock.lock();
      reading_ = false;
      read_.notify_all();
    };
    try {
      Reading reading = Read(known, deadline);
      finish();
      latest_ = std::move(reading);
    } catch (...) {
      finish();
      latest_.taken = {};
      throw;
    }
  }
}

LayoutWatcher::Reading LayoutWatcher::Read(std::shared_ptr<const Layout> known, Deadline deadline) {
  Reading reading{
      .layout = std::move(known), .taken = Clock::now(), .epoch = stored_->schema_epoch()};
  std::optional<wire::TableDescriptor> descriptor = AskMaster(reading, deadline);
  if (!descriptor) ProbeMarker(reading.layout ? reading.layout->rules.codec() : *given_, deadline);
  if (!reading.layout || (descriptor && descriptor != reading.layout->descriptor)) {
    reading.layout = MakeLayout(stored_, std::move(descriptor), given_, deadline);
  }
  return reading;
}

/// Returns nullopt, rather than throw, where the table can be used without the master's answer.
std::optional<wire::TableDescriptor> LayoutWatcher::AskMaster(Reading& reading, Deadline deadline) {
  const bool suspected = reading.epoch != epoch_last_asked_;
  epoch_last_asked_ = reading.epoch;
  if (reading.taken < spare_master_until_ && !suspected) return std::nullopt;
  // However short the deadline, half of it is kept for the call that does not need the master.
  const Deadline patience =
      reading.layout
          ? After(std::min<Clock::duration>(kMasterPatience, (deadline - Clock::now()) / 2))
          : deadline;
  const auto ask = [&](Deadline limit) {
    wire::TableDescriptor descriptor = stored_->gateway().Describe(stored_->name(), limit);
    reading.enabled = stored_->gateway().IsEnabled(stored_->name(), limit);
    return descriptor;
  };
  try {
    try {
      return ask(patience);
    } catch (const ConnectionError&) {
      if (patience == deadline) throw;
    }
    return ask(deadline);  // No gateway answers, and the call itself would wait for one.
  } catch (const Error& error) {
    const bool denied = error.code() == ErrorCode::kPermissionDenied;
    const bool out_of_reach =
        error.code() == ErrorCode::kTimeout || error.code() == ErrorCode::kUnavailable;
    if (denied && !reading.layout && !given_) {
      ErrorDetails details = error.details();
      details.reason += "; without the right to read the table's descriptor, give its codec";
      Fail(std::move(details));
    }
    if (!denied && !(out_of_reach && reading.layout)) throw;
    spare_master_until_ = After(kMasterRest);
    return std::nullopt;
  }
}

/// A get that names a family fails if the table lacks it.
void LayoutWatcher::ProbeMarker(const keycodec::Codec& codec, Deadline deadline) const {
  const std::optional<std::string> marker = codec.Marker();
  if (!marker) return;
  wire::Get get;
  get.row = "marker";
  get.columns.emplace_back().family = *marker;
  get.__isset.columns = true;
  try {
    stored_->gateway().Exists(stored_->name(), One(std::move(get)), deadline);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kFamilyNotFound) throw;
    Fail(ErrorCode::kCodecMismatch, "the table does not record the codec " + codec.spec() +
                                        ", and its descriptor can't be read to find out which");
  }
}

}  // namespace hbase_client::internal
