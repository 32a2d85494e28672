#pragma once

#include <optional>
#include <string>
#include <vector>

#include "copy/cell_digest.h"
#include "copy/whole_rows.h"

namespace hbase_client::internal::tools {

/// What a target's descriptor tells of the copies from one source into it, as docs/formats.md
/// specifies it; and this run's part in that.
///
/// While a run is unfinished, its fence keeps hbsalt's other clients from writing, and its cells in
/// the fence show what it wrote. A run that finishes leaves a digest of all that the target holds.
class CopyHistory {
 public:
  /// `target` must outlive this.
  CopyHistory(const WholeRows& source, const WholeRows& target);

  /// Whether the last run was from this source, and finished.
  bool finished() const { return finished_.has_value(); }
  /// Whether that run was exact. From then on the target may be the table in use, and the source on
  /// its way out.
  bool exact() const { return finished_ && finished_->exact; }
  /// The fences of the unfinished runs from this source.
  const std::vector<std::string>& fences() const { return fences_; }
  /// Whether there was any run from this source.
  bool is_copy() const { return finished() || !fences_.empty(); }
  /// Whether the source has since been disabled, truncated, altered or replaced. What it lacks may
  /// then be missing for that reason, and not because its applications deleted it.
  bool source_changed() const { return source_changed_; }
  /// The largest timestamp that the target held when the last run finished, or those began.
  Timestamp newest() const { return newest_; }

  /// A digest to add the target's cells to. Matches tells whether they are as the last run left
  /// them.
  CellDigest NewDigest() const;
  bool Matches(const CellDigest& digest) const;

  /// Adds this run's fence, and stops every earlier run. Returns the fence's name, or nothing where
  /// the target's families can't be changed and `required` is false. The target holds nothing newer
  /// than `newest`.
  std::string Begin(Timestamp newest, bool required);
  /// Throws if another client has dropped this run's fence.
  void CheckNotStopped() const;
  /// Records what the target now holds, and drops the fence.
  void Finish(const CellDigest& digest, bool exact);
  /// Without Finish, this leaves a target that can be used but not copied to.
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
  /// Tells the source from any other table, and from one that replaces it.
  std::string source_;
  bool source_changed_ = false;
  std::optional<Digest> finished_;
  std::vector<std::string> fences_;
  Timestamp newest_ = -1;
  std::string own_fence_;
};

}  // namespace hbase_client::internal::tools
