#pragma once

#include <optional>
#include <string>
#include <vector>

#include "copy/cell_digest.h"
#include "copy/whole_rows.h"

namespace hbase_client::internal::tools {

/// Reads and updates the record of copies from one source, which is kept in the target's descriptor
/// (see docs/formats.md).
///
/// An unfinished run has a fence: a temporary family that stops other hbsalt clients from writing,
/// and whose cells show what the run wrote. A finished run leaves a digest of the whole target.
class CopyHistory {
 public:
  /// `target` must outlive this.
  CopyHistory(const WholeRows& source, const WholeRows& target);

  /// Whether the last run was from this source, and finished.
  bool finished() const { return finished_.has_value(); }
  /// Whether that run was exact. If so, applications may have switched to the target, and the
  /// source may be out of date.
  bool exact() const { return finished_ && finished_->exact; }
  /// The fences of the unfinished runs from this source.
  const std::vector<std::string>& fences() const { return fences_; }
  /// Whether there was any run from this source.
  bool is_copy() const { return finished() || !fences_.empty(); }
  /// Whether the source has since been disabled, truncated, altered or replaced. If so, a cell that
  /// is missing from the source was not necessarily deleted by an application.
  bool source_changed() const { return source_changed_; }
  /// The target's largest timestamp when the last run finished, or when the unfinished runs began.
  Timestamp newest() const { return newest_; }

  /// Add the target's cells to a NewDigest, and Matches tells whether they are unchanged since the
  /// last run.
  CellDigest NewDigest() const;
  bool Matches(const CellDigest& digest) const;

  /// Adds this run's fence, stops every earlier run, and returns the fence's name. Returns "" if
  /// the target's families can't be changed and `required` is false. `newest` is the largest
  /// timestamp in the target.
  std::string Begin(Timestamp newest, bool required);
  /// Throws if another client has dropped this run's fence.
  void CheckNotStopped() const;
  /// Records what the target now holds, and drops the fence.
  void Finish(const CellDigest& digest, bool exact);
  /// Drops the fence. Without Finish, this leaves a target that can be used but not copied to.
  void DropFence();

 private:
  struct Digest {
    Timestamp base = 0;
    CellDigest::Sums sums{};
    bool exact = false;
  };

  Deadline NewDeadline() const;
  std::vector<wire::FamilyDescriptor> FamiliesWithOwnFence() const;

  const WholeRows& target_;
  /// Identifies the source table. The value changes if the table is replaced.
  std::string source_;
  bool source_changed_ = false;
  std::optional<Digest> finished_;
  std::vector<std::string> fences_;
  Timestamp newest_ = -1;
  std::string own_fence_;
};

}  // namespace hbase_client::internal::tools
