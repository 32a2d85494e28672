#include "routing/layout_reader.h"

#include <algorithm>

#include "base/errors.h"
#include "routing/codec_check.h"
#include "salt/salt_rules.h"
#include "schema/descriptor_text.h"
#include "schema/descriptors.h"

namespace hbase_client::internal {
namespace {

using keycodec::Codec;
using namespace std::chrono_literals;

/// Descriptors come from the master, which reads and writes don't otherwise need. If the master
/// times out, a region server is asked instead until the backoff ends.
constexpr auto kMasterTimeout = 2s;
constexpr auto kMasterBackoff = 5s;
/// Completing a descriptor makes HBase log a stack trace, so it is done seldom.
constexpr auto kCompletionPeriod = 1min;

/// Whether a delete marker with a future timestamp hides the family's later writes from reads.
bool HidesBehindMarkers(const wire::FamilyDescriptor& family) {
  return !HasNewVersionBehavior(family) && family.keep_deleted_cells == wire::KeepDeletedCells::kNo;
}

/// Settles a table's codec from its marker and the one `given` by the caller, if any.
Layout MakeLayout(StoredTable& stored, std::optional<wire::TableDescriptor> descriptor,
                  const std::optional<Codec>& given, Deadline deadline) {
  const std::optional<Codec> recorded = descriptor ? RecordedCodec(*descriptor, given) : given;

  Layout layout{.codec = given.value_or(recorded.value_or(Codec())),
                .marker = recorded.value_or(Codec()).Marker().value_or("")};
  if (descriptor) {
    layout.families = UserFamilies(*descriptor);
    layout.fences = FencesOf(*descriptor);
    layout.may_resend = std::ranges::none_of(layout.families, HasNewVersionBehavior);
    if (IsSealed(*descriptor)) layout.read_only_reason = "the table is read-only";
  }
  if (recorded && recorded->kind() == Codec::Kind::kDirectory) {
    // The stored map is the only one that counts, whichever the caller's codec may carry.
    layout.codec = Codec::Directory(recorded->buckets());
  } else if (!recorded && !layout.codec.plain()) {
    CheckRowsFit(stored, layout.codec, deadline);
    layout.read_only_reason =
        "the table records no codec, so under " + layout.codec.spec() +
        " it can only be read. If its keys are encoded so, `hbsalt attach` records the codec; to "
        "encode a plain table, create a new one and `hbsalt copy` the rows";
  } else if (!layout.codec.writable()) {
    layout.read_only_reason =
        "a raw write to a Phoenix table bypasses its indexes and row markers; to write anyway, "
        "open it with the codec " +
        layout.codec.spec() + ",write=raw";
  }
  const bool directory = layout.codec.kind() == Codec::Kind::kDirectory;
  if (!layout.codec.complete() && !(directory && recorded)) {
    Fail(ErrorCode::kCodecMismatch,
         directory ? "the table records no codec, so it is not a directory"
                   : "the table's codec, " + layout.codec.spec() +
                         ", is a program's own bucket function: open it with that Codec::Custom");
  }
  if (layout.codec.kind() == Codec::Kind::kSalt) {
    for (const wire::FamilyDescriptor& family : layout.families) CheckUnderSalt(family);
  }
  if (layout.read_only_reason.empty()) {
    const auto fit = std::ranges::find_if(layout.families, HidesBehindMarkers);
    layout.clock_family =
        layout.marker.empty() && fit != layout.families.end() ? fit->name : layout.marker;
  }
  layout.descriptor = std::move(descriptor);
  return layout;
}

}  // namespace

LayoutReader::Reading LayoutReader::Read(bool suspected, Deadline deadline) {
  Reading reading;
  std::optional<wire::TableDescriptor> descriptor;
  if (suspected || Clock::now() >= skip_master_until_) descriptor = AskMaster(reading, deadline);
  if (!descriptor) {
    reading.sent = Clock::now();
    descriptor = AskRegion(deadline);
  } else if (reading.enabled && IsPartial(*descriptor)) {
    descriptor = Completed(*std::move(descriptor), suspected, deadline);
  }
  if (!layout_ || (descriptor && descriptor != layout_->descriptor)) {
    layout_ = std::make_shared<const Layout>(
        MakeLayout(*stored_, std::move(descriptor), given_, deadline));
  }
  reading.layout = layout_;
  return reading;
}

/// Returns nullopt, rather than throw, where the table can be used without the master's answer.
std::optional<wire::TableDescriptor> LayoutReader::AskMaster(Reading& reading, Deadline deadline) {
  const Deadline first_limit = layout_ ? HalfwayTo(deadline, kMasterTimeout) : deadline;
  const auto ask = [&](Deadline limit) {
    reading.sent = Clock::now();
    wire::TableDescriptor descriptor = stored_->backend().Describe(stored_->name(), limit);
    reading.enabled = stored_->backend().IsEnabled(stored_->name(), limit);
    return descriptor;
  };
  try {
    try {
      return ask(first_limit);
    } catch (const ConnectionError&) {
      if (first_limit == deadline) throw;
    }
    return ask(deadline);  // No gateway answered; the caller's request needs one anyway.
  } catch (const Error& error) {
    const bool out_of_reach =
        error.code() == ErrorCode::kTimeout || error.code() == ErrorCode::kUnavailable;
    if (error.code() != ErrorCode::kPermissionDenied && !(out_of_reach && layout_)) throw;
    masters_failure_ = error.details();
    skip_master_until_ = After(kMasterBackoff);
    return std::nullopt;
  }
}

/// Returns nullopt if it gets no descriptor and can only confirm the expected marker family.
std::optional<wire::TableDescriptor> LayoutReader::AskRegion(Deadline deadline) const {
  if (auto told = DescribeAtRegion(stored_->backend(), stored_->name(), deadline)) return told;
  if (!layout_ && !given_) {
    ErrorDetails details = masters_failure_;
    details.reason += "; without the right to read the table's descriptor, give its codec";
    Fail(std::move(details));
  }
  const std::string marker = layout_ ? layout_->marker : given_->Marker().value_or("");
  if (!marker.empty() && !HasFamily(stored_->backend(), stored_->name(), marker, deadline)) {
    Fail(ErrorCode::kCodecMismatch, "the table does not record the codec " +
                                        (layout_ ? layout_->codec : *given_).spec() +
                                        ", and its descriptor can't be read to find out which");
  }
  return std::nullopt;
}

wire::TableDescriptor LayoutReader::Completed(wire::TableDescriptor descriptor, bool suspected,
                                              Deadline deadline) {
  if (!suspected && descriptor == partial_ && Clock::now() < complete_again_at_) return completed_;
  if (descriptor != partial_) completed_ = partial_ = descriptor;
  try {
    CompleteDescriptor(stored_->backend(), descriptor, HalfwayTo(deadline, kMasterTimeout));
    completed_ = std::move(descriptor);
    complete_again_at_ = After(kCompletionPeriod);
  } catch (const Error& error) {
    // One region that is offline must not keep the others from being used.
    if (!IsTransient(error.code()) && error.code() != ErrorCode::kPermissionDenied) throw;
    complete_again_at_ = After(kMasterBackoff);
  }
  return completed_;
}

}  // namespace hbase_client::internal
