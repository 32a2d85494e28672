#include "table/directory_cursor.h"

#include <algorithm>
#include <map>

#include "scan/open_scan.h"

namespace hbase_client::internal {
namespace {

using keycodec::DirectoryMap;
using keycodec::RowRange;

/// Thrown to discard a page that was fetched under an outdated route.
class Rerouted : public std::exception {};

class DirectoryCursor final : public Cursor {
 public:
  DirectoryCursor(CurrentRoute current, ScanRequest request)
      : current_(std::move(current)), request_(std::move(request)), pieces_{request_.range} {
    OpenNextPiece();
    remaining_ = LimitOf(route_->codec(), request_);
  }

  const Row* Next() override {
    while (remaining_ != 0 && (rows_ || OpenNextPiece())) {
      try {
        if (const Row* row = rows_->Next()) {
          last_key_ = row->key();
          if (remaining_) --*remaining_;
          return row;
        }
        ConfirmRoute();  // A zone may have been added where no page was read.
      } catch (const Rerouted&) {
        std::ranges::move(Unread(), std::back_inserter(pieces_));
      }
      rows_ = nullptr;
    }
    return nullptr;
  }

 private:
  bool OpenNextPiece() {
    if (pieces_.empty()) return false;
    piece_ = std::move(pieces_.back());
    pieces_.pop_back();
    last_key_.clear();
    reached_.clear();
    route_ = current_();
    if (request_.unordered) segments_ = route_->map->map().Flatten(piece_);

    ScanRequest request = request_;
    request.range = piece_;
    if (remaining_) request.limit = remaining_;
    request.after_page = [this] { ConfirmRoute(); };
    rows_ = route_->table->Scan(std::move(request));
    return true;
  }

  /// A zone never returns to an old place, so if its place is unchanged, the page is valid.
  void ConfirmRoute() {
    NoteProgress();
    std::shared_ptr<const Route> current = current_();
    if (current == route_) return;
    const RowRange ahead =
        request_.unordered ? piece_ : piece_.Beyond(last_key_, request_.scan.reversed);
    if (!current->map->ReadsLike(*route_->map, ahead)) throw Rerouted();
    route_ = std::move(current);
  }

  /// An unordered scan takes the segments' pages in turn, so it has a position in each segment.
  void NoteProgress() {
    if (!request_.unordered || last_key_.empty()) return;
    const auto segment = std::ranges::partition_point(segments_, [&](const auto& candidate) {
      return candidate.keys.stop() && *candidate.keys.stop() <= last_key_;
    });
    reached_[segment - segments_.begin()] = last_key_;
  }

  /// The parts of the current piece that may hold rows which have not been returned.
  std::vector<RowRange> Unread() const {
    if (!request_.unordered) return {piece_.Beyond(last_key_, request_.scan.reversed)};
    std::vector<RowRange> unread;
    RowRange rest = piece_;
    for (const auto& [index, key] : reached_) {
      const RowRange& segment = segments_[index].keys;
      unread.push_back(rest.Intersect(RowRange::Below(segment.start())));
      unread.push_back(segment.Beyond(key, request_.scan.reversed));
      rest =
          segment.stop() ? rest.Intersect(RowRange::AtLeast(*segment.stop())) : RowRange::Empty();
    }
    unread.push_back(std::move(rest));
    std::erase(unread, RowRange::Empty());
    return unread;
  }

  const CurrentRoute current_;
  const ScanRequest request_;
  std::optional<std::size_t> remaining_;
  /// The ranges that have yet to be opened.
  std::vector<RowRange> pieces_;

  // The range that is being read, and how.
  RowRange piece_ = RowRange::Empty();
  std::shared_ptr<const Route> route_;
  std::unique_ptr<Cursor> rows_;
  std::string last_key_;
  std::vector<DirectoryMap::Segment> segments_;
  /// The last key returned from each of `segments_` that has returned any.
  std::map<std::size_t, std::string> reached_;
};

}  // namespace

std::unique_ptr<Cursor> OpenDirectoryScan(CurrentRoute current, ScanRequest request) {
  return std::make_unique<DirectoryCursor>(std::move(current), std::move(request));
}

}  // namespace hbase_client::internal
